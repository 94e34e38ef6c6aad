package dev.sortjobs.api.internal;

import dev.sortjobs.api.Key;
import dev.sortjobs.api.internal.FileTop.Row;
import java.util.ArrayList;
import java.util.List;

/** The header among a file's first rows, as one dialect reads them. */
final class Header {
  private final Dialect dialect;
  private final List<Key> keys;
  private final Row row;
  private final boolean namesAllKeys;

  Header(Dialect dialect, List<Row> rows, List<Key> keys) {
    this.dialect = dialect;
    this.keys = keys;
    boolean isTable = rows.stream().anyMatch(each -> !isTitle(each));
    List<Row> candidates = rows.stream().filter(each -> !isTable || !isTitle(each)).toList();
    Row named = candidates.stream().filter(this::namesAllKeys).findFirst().orElse(null);
    this.namesAllKeys = named != null;
    this.row =
        named != null ? named : candidates.isEmpty() ? new Row(List.of(), 0) : candidates.get(0);
  }

  Dialect dialect() {
    return dialect;
  }

  Row row() {
    return row;
  }

  boolean isBetterThan(Header other) {
    return namesAllKeys != other.namesAllKeys
        ? namesAllKeys
        : row.cells().size() > 1 && other.row.cells().size() == 1;
  }

  int[] keyColumns() throws MalformedFileException {
    int[] columns = new int[keys.size()];
    for (int index = 0; index < columns.length; index++) {
      KeyPlace place = keys.get(index).place();
      if (place instanceof KeyPlace.Named named) {
        List<Integer> matches = matches(row, named.name());
        if (matches.size() != 1) {
          throw new MalformedFileException(
              Math.max(0, row.end() - 1),
              (matches.isEmpty() ? "no column is" : "several columns are")
                  + " named '"
                  + named.name()
                  + "'. The header has: "
                  + String.join(", ", row.cells()));
        }
        columns[index] = matches.get(0);
      } else {
        columns[index] = place instanceof KeyPlace.Column column ? column.number() - 1 : -1;
      }
    }
    return columns;
  }

  private static boolean isTitle(Row row) {
    return row.cells().stream().skip(1).allMatch(String::isBlank);
  }

  private boolean namesAllKeys(Row candidate) {
    return keys.stream()
        .allMatch(
            key ->
                !(key.place() instanceof KeyPlace.Named named)
                    || !matches(candidate, named.name()).isEmpty());
  }

  /** Returns the columns with exactly this name, or else with it in any case and spacing. */
  private static List<Integer> matches(Row row, String name) {
    List<Integer> exact = new ArrayList<>();
    List<Integer> loose = new ArrayList<>();
    for (int column = 0; column < row.cells().size(); column++) {
      String cell = row.cells().get(column);
      if (cell.equals(name)) {
        exact.add(column);
      } else if (cell.strip().equalsIgnoreCase(name.strip())) {
        loose.add(column);
      }
    }
    return exact.isEmpty() ? loose : exact;
  }
}
