package dev.sortjobs.benchmarks.data;

import static dev.sortjobs.benchmarks.data.ColumnType.DATE;
import static dev.sortjobs.benchmarks.data.ColumnType.DECIMAL;
import static dev.sortjobs.benchmarks.data.ColumnType.GERMAN;
import static dev.sortjobs.benchmarks.data.ColumnType.LONG;
import static dev.sortjobs.benchmarks.data.ColumnType.TEXT;

import com.google.common.collect.ImmutableList;
import dev.sortjobs.benchmarks.data.Shapes.Shape;
import java.util.List;
import java.util.SplittableRandom;

/** The table of inputs: storage, row count at the design size, rows, and column types. */
@SuppressWarnings("ImmutableEnumChecker") // Shapes hold no state.
public enum Dataset {
  PAIRS(Layout.TSV, 30_000_000, Shapes::pairs, TEXT, LONG),
  WEATHER(Layout.TSV, 30_000_000, Shapes::weather, LONG, LONG, LONG),
  URLS(Layout.TSV, 10_000_000, Shapes::urls, TEXT),
  WIDE(Layout.TSV, 10_000_000, Shapes::wide, TEXT, TEXT),
  ORDERS_CSV(Layout.CSV, 10_000_000, Shapes.orders(true), LONG, TEXT, TEXT, LONG),
  ORDERS_TSV(Layout.TSV, 10_000_000, Shapes.orders(false), LONG, TEXT, TEXT, LONG),
  DATES(Layout.TSV, 30_000_000, Shapes::dates, TEXT, DATE),
  DECIMALS(Layout.TSV, 30_000_000, Shapes::decimals, TEXT, DECIMAL),
  GERMAN_WORDS(Layout.TSV, 20_000_000, Shapes::german, GERMAN, LONG),
  PRESORTED(Layout.TSV, 30_000_000, Shapes::presorted, TEXT, LONG),
  REVERSED(Layout.TSV, 30_000_000, Shapes::reversed, TEXT, LONG),
  ALL_EQUAL(Layout.TSV, 30_000_000, Shapes::allEqual, TEXT, LONG),
  ZIPF(Layout.TSV, 30_000_000, Shapes::zipf, TEXT, LONG),
  CLUSTERED(Layout.TSV, 30_000_000, Shapes::clustered, TEXT, LONG),
  LONG_KEYS(Layout.TSV, 500_000, Shapes::longKeys, TEXT, LONG),
  LARGE_RECORDS(Layout.TSV, 5_000, Shapes::largeRecords, LONG, TEXT),
  PAIRS_GZIP(Layout.GZIP, 30_000_000, Shapes::pairs, TEXT, LONG),
  PAIRS_SMALL_FILES(Layout.SMALL_FILES, 30_000_000, Shapes::pairs, TEXT, LONG),
  PAIRS_SEQUENCE(Layout.SEQUENCE, 30_000_000, Shapes::pairs, TEXT, LONG),
  TERAGEN(Layout.FIXED, 10_000_000, Shapes::teraGen, TEXT);

  private final Layout layout;
  private final long designRows;
  private final Shape shape;
  private final ImmutableList<ColumnType> columns;

  Dataset(Layout layout, long designRows, Shape shape, ColumnType... columns) {
    this.layout = layout;
    this.designRows = designRows;
    this.shape = shape;
    this.columns = ImmutableList.copyOf(columns);
  }

  public Layout layout() {
    return layout;
  }

  public long designRows() {
    return designRows;
  }

  public List<ColumnType> columns() {
    return columns;
  }

  /** Returns the row count that fills about this many bytes before compression. */
  public long rowsFor(long bytes) {
    // Both spellings of the orders must hold the same rows.
    Dataset measured = this == ORDERS_TSV ? ORDERS_CSV : this;
    return Math.max(1, Math.round(bytes / measured.meanRowBytes()));
  }

  /** Appends, without a line end, a row that lies at {@code progress}, from 0 to 1. */
  public void appendRow(RowBuffer row, SplittableRandom random, double progress) {
    shape.write(row, random, progress);
  }

  private double meanRowBytes() {
    SplittableRandom random = new SplittableRandom(0);
    RowBuffer row = new RowBuffer();
    long bytes = 0;
    int rows = 0;
    for (; bytes < 1_000_000; rows++) {
      appendRow(row.clear(), random, random.nextDouble());
      bytes += row.length() + (layout == Layout.FIXED ? 0 : 1);
    }
    return (double) bytes / rows;
  }

  /** Returns where a column, counted from 1, starts in the record from {@code start}. */
  public int columnStart(byte[] bytes, int start, int end, int column) {
    int position = start;
    for (int skipped = 1; skipped < column; skipped++) {
      position = Math.min(end, columnEnd(bytes, position, end) + 1);
    }
    return position;
  }

  /** Returns where the column that starts at {@code start} ends. */
  public int columnEnd(byte[] bytes, int start, int end) {
    if (layout == Layout.FIXED) {
      return start + Layout.FIXED_KEY_BYTES;
    }
    int position = start;
    if (layout == Layout.CSV) {
      for (boolean quoted = false; position < end && (quoted || bytes[position] != ','); ) {
        quoted ^= bytes[position++] == '"';
      }
    } else {
      while (position < end && bytes[position] != '\t') {
        position++;
      }
    }
    return position;
  }

  /** Parses a numeric column, counted from 1, of the record from {@code start}. */
  public long number(byte[] bytes, int start, int end, int column) {
    int from = columnStart(bytes, start, end, column);
    int to = column == columns.size() ? end : columnEnd(bytes, from, end);
    return columns.get(column - 1).parse(bytes, from, to);
  }
}
