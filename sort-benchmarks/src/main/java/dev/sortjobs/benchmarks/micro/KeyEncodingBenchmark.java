package dev.sortjobs.benchmarks.micro;

import dev.sortjobs.api.KeyType;
import dev.sortjobs.api.KeyTypes;
import dev.sortjobs.api.KeyWriter;
import dev.sortjobs.api.internal.Bytes;
import dev.sortjobs.benchmarks.data.Dataset;
import dev.sortjobs.benchmarks.data.RowBuffer;
import dev.sortjobs.benchmarks.data.Workload;
import java.util.SplittableRandom;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Turns a field's bytes into an encoded key, per field. */
@OperationsPerInvocation(KeyEncodingBenchmark.FIELDS)
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class KeyEncodingBenchmark extends PerRecordBenchmark {
  static final int FIELDS = 1 << 14;

  @Param({
    "text",
    "caseless",
    "natural",
    "collate(de)",
    "long",
    "double",
    "decimal",
    "date",
    "date(dd.MM.yyyy)"
  })
  public String type;

  private final KeyWriter key = new KeyWriter();
  private final int[] starts = new int[FIELDS];
  private final int[] ends = new int[FIELDS];
  private byte[] rows;
  private KeyType keyType;

  @Setup
  public void generate() {
    keyType = KeyTypes.named(type).forSpelling(Rows.SPELLING);
    Workload workload =
        switch (type) {
          case "collate(de)" -> Workload.COLLATED;
          case "long" -> Workload.PAIRS;
          case "double", "decimal" -> Workload.DECIMALS;
          case "date", "date(dd.MM.yyyy)" -> Workload.DATES;
          default -> Workload.URLS;
        };
    Dataset dataset = workload.dataset();
    int column = workload.keys().get(0).column();
    SplittableRandom random = new SplittableRandom(1);
    RowBuffer buffer = new RowBuffer();
    for (int field = 0; field < FIELDS; field++) {
      int rowStart = buffer.length();
      dataset.appendRow(buffer, random, 0);
      starts[field] = dataset.columnStart(buffer.bytes(), rowStart, buffer.length(), column);
      ends[field] = dataset.columnEnd(buffer.bytes(), starts[field], buffer.length());
      buffer.put('\n');
    }
    rows = Bytes.padded(buffer.bytes());
  }

  @Benchmark
  public int encode() {
    int bytes = 0;
    for (int field = 0; field < FIELDS; field++) {
      key.clear();
      keyType.encode(rows, starts[field], ends[field], key);
      bytes += key.length();
    }
    return bytes;
  }
}
