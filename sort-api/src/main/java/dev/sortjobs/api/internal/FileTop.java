package dev.sortjobs.api.internal;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.sortjobs.api.Key;
import dev.sortjobs.api.RecordFormat;
import dev.sortjobs.api.internal.TopRows.Row;
import java.io.IOException;
import java.io.InputStream;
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
  private static final int FIRST_READ_BYTES = 16 << 10;
  private static final int MOST_BYTES = 1 << 20;
  private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};
  private static final List<String> USUAL_SEPARATORS = List.of(",", ";", "\t", "|");

  /**
   * Reads the top of a file.
   *
   * @param format not of the kind {@code BY_EXTENSION}
   */
  public static FileTop read(InputStream file, RecordFormat format, List<Key> keys)
      throws IOException {
    return read(file, format, keys, 0);
  }

  /** Reads the top of a file whose header is known to end at an offset, unless that is 0. */
  public static FileTop read(InputStream file, RecordFormat format, List<Key> keys, long headerEnd)
      throws IOException {
    if (format.kind() == RecordFormat.Kind.FIXED_LENGTH) {
      return headerless(new Dialect(format, "\n"), 0, keys, true);
    }
    boolean hasHeader = expectsHeader(format, keys);
    byte[] top = file.readNBytes(FIRST_READ_BYTES);
    ForeignFiles.refuse(top);
    int asked = FIRST_READ_BYTES;
    while (top.length == asked
        && asked < MOST_BYTES
        && lineBreaks(top) <= (hasHeader ? 2 * TopRows.MOST : 2)) {
      top = com.google.common.primitives.Bytes.concat(top, file.readNBytes(asked));
      asked *= 2;
    }
    boolean wholeFile = top.length < asked;
    int start = Arrays.equals(Arrays.copyOf(top, 3), BYTE_ORDER_MARK) ? 3 : 0;
    Dialect dialect = new Dialect(format, lineEnd(top, format.kind() == RecordFormat.Kind.CSV));
    TopRows first = TopRows.read(top, start, wholeFile, dialect);
    if (!hasHeader) {
      checkSeparator(dialect, keys, top, start, wholeFile);
      return headerless(
          dialect, start, keys, first.rows().stream().allMatch(row -> row.width() == 1));
    }
    Header best = first.rows().isEmpty() ? null : new Header(first, keys, headerEnd);
    if (best == null || !best.isBeyondDoubt()) {
      for (Dialect other : otherReadings(dialect, keys)) {
        TopRows rows = TopRows.read(top, start, wholeFile, other);
        if (!rows.rows().isEmpty()) {
          Header header = new Header(rows, keys, headerEnd);
          best = header.isBetterThan(best) ? header : best;
        }
      }
    }
    if (best != null) {
      checkSeparator(best.dialect(), keys, top, (int) best.row().start(), wholeFile);
      return below(best, top);
    } else if (first.fault() != null) {
      throw first.fault();
    } else if (!wholeFile) {
      throw new MalformedFileException(start, "no header ends within the first 1 MiB");
    }
    return headerless(dialect, start, keys, false);
  }

  /** Returns whether a header is declared, or implied by a key's name. */
  public static boolean expectsHeader(RecordFormat format, List<Key> keys) {
    return format.hasHeader() || hasNames(keys);
  }

  static boolean hasNames(List<Key> keys) {
    return keys.stream().anyMatch(key -> key.place() instanceof KeyPlace.Named);
  }

  /** Names prove a separator; the numbers of columns fit any. */
  private static void checkSeparator(
      Dialect dialect, List<Key> keys, byte[] top, int start, boolean wholeFile)
      throws IOException {
    if (dialect.isQuoted()
        && dialect.format().declaredSeparator().isEmpty()
        && !hasNames(keys)
        && keys.stream().anyMatch(key -> key.place() instanceof KeyPlace.Column)) {
      List<Row> commas = TopRows.read(top, start, wholeFile, dialect).rows();
      for (String separator : USUAL_SEPARATORS) {
        if (!separator.equals(dialect.separator())) {
          TopRows other = TopRows.read(top, start, wholeFile, dialect.withSeparator(separator));
          OtherSeparator.refuse(commas, other.rows(), separator);
        }
      }
    }
  }

  private static List<Dialect> otherReadings(Dialect dialect, List<Key> keys) {
    List<Dialect> readings = new ArrayList<>();
    if (dialect.hasColumns() && !dialect.isQuoted() && hasNames(keys)) {
      readings.add(dialect.quoted());
    }
    if (dialect.hasColumns() && dialect.format().declaredSeparator().isEmpty()) {
      for (String separator : USUAL_SEPARATORS) {
        if (!separator.equals(dialect.separator())) {
          readings.add(dialect.quoted().withSeparator(separator));
        }
      }
    }
    return readings;
  }

  private static FileTop below(Header header, byte[] top) throws MalformedFileException {
    Row row = header.row();
    int end = (int) Math.min(row.end(), top.length);
    byte[] preamble = Arrays.copyOf(top, (int) row.end());
    byte[] lineEnd = header.dialect().lineEnd().getBytes(US_ASCII);
    int missing = preamble.length - end;
    System.arraycopy(lineEnd, lineEnd.length - missing, preamble, end, missing);
    return new FileTop(
        new Layout(header.dialect(), end, row.cells(), header.keyColumns(), row.width() == 1),
        preamble);
  }

  private static FileTop headerless(
      Dialect dialect, int start, List<Key> keys, boolean singleColumn) {
    int[] keyColumns = keys.stream().mapToInt(Header::columnByNumber).toArray();
    boolean keepsBlankLines =
        (singleColumn && Arrays.stream(keyColumns).allMatch(at -> at < 1))
            || keys.stream().allMatch(key -> key.place() instanceof KeyPlace.WholeRecord);
    return new FileTop(
        new Layout(dialect, start, List.of(), keyColumns, keepsBlankLines), new byte[0]);
  }

  private static int lineBreaks(byte[] top) {
    int count = 0;
    for (byte value : top) {
      count += value == '\n' || value == '\r' ? 1 : 0;
    }
    return count;
  }

  /** A line break inside quotes says nothing: spreadsheets write LF there on every system. */
  private static String lineEnd(byte[] top, boolean quoted) {
    boolean sawReturn = false;
    boolean inQuotes = false;
    for (int at = 0; at < top.length; at++) {
      inQuotes ^= quoted && top[at] == FieldSplitter.QUOTE;
      if (!inQuotes && top[at] == '\n') {
        return at > 0 && top[at - 1] == '\r' ? "\r\n" : "\n";
      }
      sawReturn |= !inQuotes && top[at] == '\r' && at < top.length - 1 && top[at + 1] != '\n';
    }
    return sawReturn ? "\r" : quoted ? lineEnd(top, false) : "\n";
  }
}
