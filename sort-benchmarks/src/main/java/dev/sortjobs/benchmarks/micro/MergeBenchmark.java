package dev.sortjobs.benchmarks.micro;

import static com.google.common.base.Preconditions.checkState;

import dev.sortjobs.hadoop.engine.Heartbeat;
import dev.sortjobs.hadoop.engine.Merge;
import dev.sortjobs.hadoop.engine.RecordCursor;
import dev.sortjobs.hadoop.engine.RecordView;
import dev.sortjobs.hadoop.engine.Run;
import dev.sortjobs.hadoop.engine.RunBuffer;
import dev.sortjobs.hadoop.engine.RunHeader;
import dev.sortjobs.hadoop.engine.RunStore;
import dev.sortjobs.hadoop.engine.RunWriter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapred.IFile;
import org.apache.hadoop.mapred.Merger;
import org.apache.hadoop.mapred.RawKeyValueIterator;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.task.reduce.InMemoryReader;
import org.apache.hadoop.util.Progress;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Merges runs from memory in one pass, per record. Each engine reads its own format. */
@OperationsPerInvocation(MergeBenchmark.RECORDS)
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class MergeBenchmark extends PerRecordBenchmark {
  static final int RECORDS = 1 << 19;
  private static final Heartbeat SILENT = bytes -> {};

  @Param({"pairs", "weather", "urls"})
  public String workload;

  @Param("16")
  public int runs;

  private final RunStore store = new MemoryStore();
  private final List<Run> ourRuns = new ArrayList<>();
  private final List<byte[]> segments = new ArrayList<>();
  private final Configuration conf = new Configuration(false);

  @Setup
  public void writeRuns() throws IOException {
    Rows rows = new Rows(workload, RECORDS);
    RunBuffer buffer = new RunBuffer(128 << 20);
    for (int run = 0; run < runs; run++) {
      int origin = run;
      rows.fill(buffer, (int) ((long) RECORDS * run / runs), (int) (RECORDS * (run + 1L) / runs))
          .sort();
      ourRuns.add(
          store.store(
              output -> {
                RunWriter writer = new RunWriter(SILENT);
                writer.begin(output, new RunHeader(0, buffer.largestRecord()));
                writer.writeAll(buffer.cursor(0, buffer.size(), 0, origin), origin);
                writer.finish();
              }));
      segments.add(segment(buffer.cursor(0, buffer.size(), 0, origin)));
    }
  }

  @Benchmark
  public long sortJobs() throws IOException {
    long bytes = 0;
    int count = 0;
    try (Merge merge = Merge.open(ourRuns, Long.MAX_VALUE, store, SILENT)) {
      RecordCursor records = merge.records();
      for (RecordView record = records.next(); record != null; record = records.next()) {
        bytes += record.valueLength;
        count++;
      }
    }
    checkState(count == RECORDS, "Merged %s records", count);
    return bytes;
  }

  @Benchmark
  public long hadoopMerger() throws IOException {
    List<Merger.Segment<Text, Text>> open = new ArrayList<>();
    for (byte[] segment : segments) {
      open.add(
          new Merger.Segment<>(
              new InMemoryReader<>(null, null, segment, 0, segment.length, conf), true));
    }
    @SuppressWarnings("unchecked") // Hadoop's comparators are raw types.
    RawKeyValueIterator records =
        Merger.<Text, Text>merge(
            conf,
            null,
            Text.class,
            Text.class,
            open,
            runs,
            new Path("unused"),
            new ByteOrder(),
            Reporter.NULL,
            null,
            null,
            new Progress());
    long bytes = 0;
    int count = 0;
    while (records.next()) {
      bytes += records.getValue().getLength();
      count++;
    }
    checkState(count == RECORDS, "Merged %s records", count);
    return bytes;
  }

  /** Returns records as Hadoop's shuffle holds them in memory. */
  private static byte[] segment(RecordCursor records) throws IOException {
    DataOutputBuffer output = new DataOutputBuffer();
    for (RecordView record = records.next(); record != null; record = records.next()) {
      WritableUtils.writeVInt(output, record.keyLength);
      WritableUtils.writeVInt(output, record.valueLength);
      output.write(record.keyBytes, record.keyStart, record.keyLength);
      output.write(record.valueBytes, record.valueStart, record.valueLength);
    }
    WritableUtils.writeVInt(output, IFile.EOF_MARKER);
    WritableUtils.writeVInt(output, IFile.EOF_MARKER);
    return Arrays.copyOf(output.getData(), output.getLength());
  }

  private static final class ByteOrder extends WritableComparator {
    @Override
    public int compare(
        byte[] left, int leftAt, int leftLength, byte[] right, int rightAt, int rightLength) {
      return compareBytes(left, leftAt, leftLength, right, rightAt, rightLength);
    }
  }

  private static final class MemoryStore implements RunStore {
    @Override
    public Run store(Content content) throws IOException {
      ByteArrayOutputStream output = new ByteArrayOutputStream();
      content.writeTo(output);
      byte[] run = output.toByteArray();
      return () -> new ByteArrayInputStream(run);
    }

    @Override
    public int streamBytes() {
      return 0;
    }
  }
}
