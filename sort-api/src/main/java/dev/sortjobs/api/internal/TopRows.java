package dev.sortjobs.api.internal;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A file's first rows that are not empty, as one dialect reads them.
 *
 * @param fault what stopped the reading early, if the rest of the file cannot mend it
 */
record TopRows(Dialect dialect, List<Row> rows, @Nullable MalformedFileException fault) {
  static final int MOST = 100;

  /** Reads from {@code start}. Unless the bytes are the whole file, a row cut off is left out. */
  static TopRows read(byte[] top, int start, boolean wholeFile, Dialect dialect)
      throws IOException {
    Charset charset = dialect.format().spelling().charset();
    RecordScanner scanner = new RecordScanner(dialect, Integer.MAX_VALUE);
    scanner.open(new ByteArrayInputStream(top, start, top.length - start), start);
    List<Row> rows = new ArrayList<>();
    boolean belowGap = true;
    try {
      while (rows.size() < MOST
          && scanner.next()
          && (wholeFile || scanner.nextOffset() <= top.length)) {
        boolean empty = scanner.isBlankLine() || scanner.isOnlySeparators();
        if (!empty) {
          rows.add(
              new Row(cells(scanner, charset), scanner.offset(), scanner.nextOffset(), belowGap));
        }
        belowGap = empty;
      }
    } catch (MalformedFileException fault) {
      return new TopRows(dialect, rows, wholeFile || rows.isEmpty() ? fault : null);
    }
    return new TopRows(dialect, rows, null);
  }

  private static List<String> cells(RecordScanner scanner, Charset charset) {
    List<String> cells = new ArrayList<>();
    for (int column = 0; column < scanner.columnCount(); column++) {
      scanner.selectColumn(column);
      int length = scanner.valueEnd() - scanner.valueStart();
      cells.add(new String(scanner.valueBytes(), scanner.valueStart(), length, charset));
    }
    return List.copyOf(cells);
  }

  /**
   * A row, from its offset up to that of the next.
   *
   * @param belowGap whether the top of the file or an empty row is right above it
   */
  record Row(List<String> cells, long start, long end, boolean belowGap) {
    int width() {
      return cells.size();
    }

    /** Returns the width without the empty cells with which spreadsheets pad a title. */
    int usedWidth() {
      int width = cells.size();
      while (width > 0 && cells.get(width - 1).isBlank()) {
        width--;
      }
      return width;
    }

    long filledCells() {
      return cells.stream().filter(cell -> !cell.isBlank()).count();
    }
  }
}
