package dev.sortjobs.api.internal;

import dev.sortjobs.api.internal.TopRows.Row;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Refuses to count columns by commas that separate nothing. In {@code x;12,5} the second column
 * would be 5, which is a good number and the wrong one.
 */
final class OtherSeparator {
  private static final Pattern NUMBER = Pattern.compile("[^\\p{L},]*\\d,\\d[^,]*+");
  private static final Pattern COMMA_OUTSIDE_PROSE = Pattern.compile(",(?! )");

  private OtherSeparator() {}

  /** Compares two readings of the same rows, of which {@code commas} is the undeclared default. */
  static void refuse(List<Row> commas, List<Row> other, String separator)
      throws MalformedFileException {
    if (isTable(other) && (!isTable(commas) || commasBelongToValues(other))) {
      throw new MalformedFileException(
          other.get(0).start(),
          "the columns seem to be separated by "
              + (separator.equals("\t") ? "tabs" : "'" + separator + "'")
              + ", not by commas. Say which with --separator or RecordFormat.separator()");
    }
  }

  private static boolean isTable(List<Row> rows) {
    return !rows.isEmpty()
        && rows.get(0).width() > 1
        && rows.stream().allMatch(row -> row.width() == rows.get(0).width());
  }

  private static boolean commasBelongToValues(List<Row> rows) {
    return rows.stream()
        .flatMap(row -> row.cells().stream())
        .allMatch(
            cell -> !COMMA_OUTSIDE_PROSE.matcher(cell).find() || NUMBER.matcher(cell).matches());
  }
}
