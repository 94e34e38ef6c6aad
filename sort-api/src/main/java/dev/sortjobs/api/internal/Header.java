package dev.sortjobs.api.internal;

import dev.sortjobs.api.Key;
import dev.sortjobs.api.internal.TopRows.Row;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The header among a file's first rows, as one dialect reads them. What is above it is a title. */
final class Header {
  private static final int NO_TABLE = Integer.MIN_VALUE;

  private final TopRows top;
  private final List<Row> rows;
  private final List<Key> keys;
  private final List<String> names = new ArrayList<>();
  private final Row row;
  private final boolean namesAllKeys;

  /** Finds the header. There must be at least one row. One that ends at {@code knownEnd} is it. */
  Header(TopRows top, List<Key> keys, long knownEnd) {
    this.top = top;
    this.rows = top.rows();
    this.keys = keys;
    for (Key key : keys) {
      if (key.place() instanceof KeyPlace.Named named) {
        names.add(named.name());
      }
    }
    Row found = rows.stream().filter(each -> each.end() == knownEnd).findFirst().orElse(null);
    if (found == null && !names.isEmpty()) {
      found = findByNames();
    }
    this.namesAllKeys = found != null && !names.isEmpty() && hasAllNames(found);
    this.row = found != null ? found : findByShape();
  }

  Dialect dialect() {
    return top.dialect();
  }

  Row row() {
    return row;
  }

  /** Returns whether this reading, with another separator or with quotes, replaces the other. */
  boolean isBetterThan(@Nullable Header other) {
    if (other == null) {
      return namesAllKeys;
    } else if (namesAllKeys != other.namesAllKeys) {
      return namesAllKeys;
    }
    // A column of addresses has commas in every row, but not in its header.
    boolean needsColumns =
        !names.isEmpty() || keys.stream().anyMatch(key -> columnByNumber(key) > 0);
    return (needsColumns || row.belowGap()) && fit() > other.fit();
  }

  /** Returns whether no other reading can be better. */
  boolean isBeyondDoubt() {
    return (namesAllKeys || names.isEmpty()) && fit() == rows.size();
  }

  int[] keyColumns() throws MalformedFileException {
    int[] columns = new int[keys.size()];
    for (int index = 0; index < columns.length; index++) {
      Key key = keys.get(index);
      columns[index] =
          key.place() instanceof KeyPlace.Named named ? column(named.name()) : numbered(key);
    }
    return columns;
  }

  /** Returns the column, counted from 0, of a key that gives its number, or -1. */
  static int columnByNumber(Key key) {
    return key.place() instanceof KeyPlace.Column column ? column.number() - 1 : -1;
  }

  /** A number past the header's end, such as a year, is the name of a column that has it. */
  private int numbered(Key key) {
    int column = columnByNumber(key);
    List<Integer> named = ColumnNames.find(row.cells(), Integer.toString(column + 1));
    return column >= row.width() && named.size() == 1 ? named.get(0) : column;
  }

  private int column(String name) throws MalformedFileException {
    List<Integer> matches = ColumnNames.find(row.cells(), name);
    if (matches.size() == 1) {
      return matches.get(0);
    }
    String problem =
        matches.isEmpty()
            ? "no column is named '" + name + "'"
            : "several columns are named '" + name + "', so give the key by its number";
    throw new MalformedFileException(
        row.start(),
        problem
            + ". The header has: "
            + ColumnNames.show(row.cells())
            + (matches.isEmpty() ? adviceOnMissingName() : ""));
  }

  private String adviceOnMissingName() {
    MalformedFileException fault = top.fault();
    if (row.cells().stream().anyMatch(cell -> cell.indexOf('\uFFFD') >= 0)) {
      return ". It is not valid "
          + dialect().format().spelling().charset()
          + ": set the file's charset with --charset or RecordFormat.charset()";
    } else if (rows.stream().anyMatch(this::hasAllNames)) {
      return ". A later row has that name: if it is the header, put a blank line above it";
    } else if (fault != null) {
      return ". Further down, " + fault.getMessage();
    }
    return row.width() == 1 ? Advice.onSeparator(dialect()) : "";
  }

  private @Nullable Row findByNames() {
    Row found = null;
    for (int index = 0; index < rows.size(); index++) {
      Row candidate = rows.get(index);
      // A wider row replaces a title that has a name, such as "Date,2024-03-09".
      if ((found == null || candidate.usedWidth() > found.usedWidth())
          && hasAllNames(candidate)
          && !continuesTable(index)) {
        found = candidate;
      }
    }
    return found;
  }

  private boolean hasAllNames(Row candidate) {
    return names.stream().noneMatch(name -> ColumnNames.find(candidate.cells(), name).isEmpty());
  }

  /** Returns whether a row is data, in which a mistaken name may happen to be a value. */
  private boolean continuesTable(int index) {
    Row candidate = rows.get(index);
    for (int below = index; !rows.get(below).belowGap(); below--) {
      Row above = rows.get(below - 1);
      boolean isComment = above.cells().get(0).startsWith("#") && above.width() == 1;
      if (!isComment
          && above.width() == candidate.width()
          && above.filledCells() >= candidate.filledCells()) {
        return true;
      }
    }
    return false;
  }

  /** Returns the first row that is about as wide as the table. */
  private Row findByShape() {
    int widestAbove = 0;
    int first = 0;
    int tableWidth =
        Math.min(typicalWidth(), rows.stream().mapToInt(Row::usedWidth).max().orElseThrow());
    for (int index = 0; index < rows.size(); index++) {
      Row candidate = rows.get(index);
      if (candidate.belowGap() && widestAbove < Math.min(tableWidth, candidate.usedWidth())) {
        first = index;
      }
      widestAbove = Math.max(widestAbove, candidate.usedWidth());
    }
    int titleWidth = tableWidth / 2;
    return rows.stream()
        .skip(first)
        .filter(candidate -> candidate.usedWidth() > titleWidth)
        .findFirst()
        .orElse(rows.get(first));
  }

  /** Returns the median of the lower half of the rows, where titles have ended. */
  private int typicalWidth() {
    int[] sorted = rows.stream().skip(rows.size() / 2).mapToInt(Row::width).sorted().toArray();
    return sorted[sorted.length / 2];
  }

  /** Returns how many more rows fill the header's columns than fall short of them. */
  private int fit() {
    if (row.width() == 1 || typicalWidth() == 1) {
      return NO_TABLE;
    }
    return rows.stream()
        .filter(each -> each.start() >= row.start())
        .mapToInt(each -> each.width() >= row.width() ? 1 : -1)
        .sum();
  }
}
