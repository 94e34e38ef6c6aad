package dev.sortjobs.api.internal;

import dev.sortjobs.api.Key;
import dev.sortjobs.api.RecordFormat;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The part of a file above its records.
 *
 * @param layout how to read the records
 * @param preamble the BOM, title and header as they stand in the file, with a line end; or nothing
 */
public record FileTop(Layout layout, byte[] preamble) {
  private static final int HEADERLESS_BYTES = 16 << 10;
  private static final int HEADER_SEARCH_BYTES = 1 << 20;
  private static final int HEADER_SEARCH_ROWS = 50;

  /**
   * Reads the top of a file.
   *
   * @param format not of the kind {@code BY_EXTENSION}
   */
  public static FileTop read(InputStream file, RecordFormat format, List<Key> keys)
      throws IOException {
    boolean hasHeader = expectsHeader(format, keys);
    byte[] top = file.readNBytes(hasHeader ? HEADER_SEARCH_BYTES : HEADERLESS_BYTES);
    if (format.kind() == RecordFormat.Kind.FIXED_LENGTH) {
      return headerless(new Dialect(format, "\n"), 0, keys, true);
    }
    int start = afterByteOrderMark(top);
    Dialect dialect = new Dialect(format, lineEnd(top));
    List<Row> rows = rows(top, start, dialect);
    if (!hasHeader || rows.isEmpty()) {
      boolean singleColumn = rows.stream().allMatch(row -> row.cells().size() == 1);
      return headerless(dialect, start, keys, singleColumn && !(hasHeader && rows.isEmpty()));
    }
    List<Dialect> candidates = new ArrayList<>(List.of(dialect));
    if (dialect.hasColumns() && format.declaredSeparator().isEmpty()) {
      Separators.USUAL.forEach(separator -> candidates.add(dialect.withSeparator(separator)));
    }
    Header best = new Header(dialect, rows, keys);
    for (Dialect candidate : candidates) {
      Header header = new Header(candidate, rows(top, start, candidate), keys);
      best = header.isBetterThan(best) ? header : best;
    }
    Row row = best.row();
    int end = (int) Math.min(row.end(), top.length);
    byte[] preamble = Arrays.copyOf(top, (int) row.end());
    byte[] lineEnd = dialect.lineEnd().getBytes(format.spelling().charset());
    int missing = preamble.length - end;
    System.arraycopy(lineEnd, lineEnd.length - missing, preamble, end, missing);
    Layout layout =
        new Layout(best.dialect(), end, row.cells(), best.keyColumns(), row.cells().size() == 1);
    return new FileTop(layout, preamble);
  }

  /** Returns whether a header is declared, or implied by a key's name. */
  public static boolean expectsHeader(RecordFormat format, List<Key> keys) {
    boolean expected = format.hasHeader();
    for (Key key : keys) {
      expected |= key.place() instanceof KeyPlace.Named;
    }
    return expected;
  }

  private static FileTop headerless(
      Dialect dialect, int start, List<Key> keys, boolean singleColumn) {
    int[] keyColumns = new int[keys.size()];
    for (int index = 0; index < keyColumns.length; index++) {
      keyColumns[index] =
          keys.get(index).place() instanceof KeyPlace.Column column ? column.number() - 1 : -1;
    }
    boolean keepsBlankLines = singleColumn && Arrays.stream(keyColumns).allMatch(at -> at < 1);
    return new FileTop(
        new Layout(dialect, start, List.of(), keyColumns, keepsBlankLines), new byte[0]);
  }

  private static int afterByteOrderMark(byte[] top) throws MalformedFileException {
    if (startsWith(top, 0xFF, 0xFE) || startsWith(top, 0xFE, 0xFF)) {
      throw new MalformedFileException(
          0, "the file is UTF-16, which is not supported. Save or convert it as UTF-8");
    }
    return startsWith(top, 0xEF, 0xBB, 0xBF) ? 3 : 0;
  }

  private static boolean startsWith(byte[] bytes, int... prefix) {
    for (int at = 0; at < prefix.length; at++) {
      if (at >= bytes.length || (bytes[at] & 0xFF) != prefix[at]) {
        return false;
      }
    }
    return true;
  }

  private static String lineEnd(byte[] top) {
    boolean sawReturn = false;
    for (int at = 0; at < top.length; at++) {
      if (top[at] == '\n') {
        return at > 0 && top[at - 1] == '\r' ? "\r\n" : "\n";
      }
      sawReturn |= top[at] == '\r' && at < top.length - 1;
    }
    return sawReturn ? "\r" : "\n";
  }

  /** Returns the first rows that are not blank. */
  private static List<Row> rows(byte[] top, int start, Dialect dialect) throws IOException {
    Charset charset = dialect.format().spelling().charset();
    RecordScanner scanner = new RecordScanner(dialect, Integer.MAX_VALUE);
    scanner.open(new ByteArrayInputStream(top, start, top.length - start), start);
    List<Row> rows = new ArrayList<>();
    try {
      while (rows.size() < HEADER_SEARCH_ROWS && scanner.next()) {
        if (!scanner.isBlankLine()) {
          List<String> cells = new ArrayList<>();
          for (int column = 0; column < scanner.columnCount(); column++) {
            scanner.selectColumn(column);
            int length = scanner.valueEnd() - scanner.valueStart();
            cells.add(new String(scanner.valueBytes(), scanner.valueStart(), length, charset));
          }
          rows.add(new Row(List.copyOf(cells), scanner.nextOffset()));
        }
      }
    } catch (MalformedFileException cutOff) {
      // The bytes end anywhere, so an open quote means nothing yet; a task reports a real one.
    }
    return rows;
  }

  /** A row's cells, and the offset after it. */
  record Row(List<String> cells, long end) {}
}
