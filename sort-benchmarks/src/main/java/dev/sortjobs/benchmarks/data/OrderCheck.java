package dev.sortjobs.benchmarks.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.ibm.icu.text.Collator;
import com.ibm.icu.text.RawCollationKey;
import com.ibm.icu.util.ULocale;
import java.util.Arrays;
import java.util.List;

/** Throws at the first record whose keys come before those of the record ahead of it. */
final class OrderCheck implements Records.Visitor {
  private final Dataset dataset;
  private final List<Workload.Key> keys;
  private final KeyColumn[] columns;
  private boolean started;

  /** Remembers one key of the previous record. */
  private interface KeyColumn {
    /** Compares this value with the previous one, and keeps it. */
    int advance(byte[] bytes, int start, int end);
  }

  OrderCheck(Workload workload) {
    dataset = workload.dataset();
    keys = workload.keys();
    columns = keys.stream().map(key -> column(workload.typeOf(key))).toArray(KeyColumn[]::new);
  }

  @Override
  public void visit(byte[] bytes, int start, int end) {
    int order = 0;
    for (int index = 0; index < columns.length; index++) {
      Workload.Key key = keys.get(index);
      int from = dataset.columnStart(bytes, start, end, key.column());
      int step = columns[index].advance(bytes, from, dataset.columnEnd(bytes, from, end));
      if (order == 0) {
        order = key.descending() ? -step : step;
      }
    }
    if (started && order < 0) {
      String shown = new String(bytes, start, Math.min(end - start, 80), UTF_8);
      throw new WrongOutputException("a row is out of order: " + shown);
    }
    started = true;
  }

  private static KeyColumn column(ColumnType type) {
    return switch (type) {
      case TEXT -> new ByteOrder();
      case GERMAN -> new GermanOrder();
      default -> new NumberOrder(type);
    };
  }

  private static final class NumberOrder implements KeyColumn {
    private final ColumnType type;
    private long previous;

    NumberOrder(ColumnType type) {
      this.type = type;
    }

    @Override
    public int advance(byte[] bytes, int start, int end) {
      long value = type.parse(bytes, start, end);
      int order = Long.compare(value, previous);
      previous = value;
      return order;
    }
  }

  private static final class ByteOrder implements KeyColumn {
    private byte[] previous = {};

    @Override
    public int advance(byte[] bytes, int start, int end) {
      int order = Arrays.compareUnsigned(bytes, start, end, previous, 0, previous.length);
      previous = Arrays.copyOfRange(bytes, start, end);
      return order;
    }
  }

  private static final class GermanOrder implements KeyColumn {
    private final Collator collator = Collator.getInstance(ULocale.GERMAN);
    private final RawCollationKey key = new RawCollationKey();
    private final ByteOrder keys = new ByteOrder();

    @Override
    public int advance(byte[] bytes, int start, int end) {
      collator.getRawCollationKey(new String(bytes, start, end - start, UTF_8), key);
      return keys.advance(key.bytes, 0, key.size);
    }
  }
}
