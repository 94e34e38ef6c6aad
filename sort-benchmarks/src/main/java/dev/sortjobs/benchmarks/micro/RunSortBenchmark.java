package dev.sortjobs.benchmarks.micro;

import dev.sortjobs.benchmarks.data.RowBuffer;
import dev.sortjobs.hadoop.engine.RunBuffer;
import java.util.Arrays;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.util.IndexedSortable;
import org.apache.hadoop.util.QuickSort;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Sorts one run by the same encoded keys, per record. Filling the buffers is not timed. */
@OperationsPerInvocation(RunSortBenchmark.RECORDS)
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class RunSortBenchmark extends PerRecordBenchmark {
  static final int RECORDS = 1 << 18;

  @Param({"pairs", "weather", "urls"})
  public String workload;

  private final RunBuffer buffer = new RunBuffer(64 << 20);
  private final byte[][] keys = new byte[RECORDS][];
  private Rows rows;
  private IndexedRecords indexed;

  @Setup
  public void generate() {
    rows = new Rows(workload, RECORDS);
    indexed = new IndexedRecords(rows);
  }

  @Setup(Level.Invocation)
  public void unsort() {
    rows.fill(buffer, 0, RECORDS);
    System.arraycopy(rows.keys, 0, keys, 0, RECORDS);
    indexed.unsort();
  }

  @Benchmark
  public void sortJobs() {
    buffer.sort();
  }

  @Benchmark
  public void hadoopQuickSort() {
    new QuickSort().sort(indexed, 0, RECORDS);
  }

  @Benchmark
  public void arraysSort() {
    Arrays.sort(keys, Arrays::compareUnsigned);
  }

  /** Records in one array behind an index, as Hadoop's map buffer has them. */
  private static final class IndexedRecords implements IndexedSortable {
    private final RowBuffer records = new RowBuffer();

    /** For each record, where its key starts and, in the lower half, its length. */
    private final long[] inArrivalOrder = new long[RECORDS];

    private final long[] index = new long[RECORDS];

    IndexedRecords(Rows rows) {
      for (int record = 0; record < RECORDS; record++) {
        inArrivalOrder[record] = (long) records.length() << 32 | rows.keys[record].length;
        records.put(rows.keys[record]).put(rows.lines[record]);
      }
    }

    void unsort() {
      System.arraycopy(inArrivalOrder, 0, index, 0, RECORDS);
    }

    @Override
    public int compare(int left, int right) {
      byte[] bytes = records.bytes();
      return WritableComparator.compareBytes(
          bytes,
          (int) (index[left] >>> 32),
          (int) index[left],
          bytes,
          (int) (index[right] >>> 32),
          (int) index[right]);
    }

    @Override
    public void swap(int left, int right) {
      long entry = index[left];
      index[left] = index[right];
      index[right] = entry;
    }
  }
}
