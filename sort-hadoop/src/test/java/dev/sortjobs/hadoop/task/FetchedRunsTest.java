package dev.sortjobs.hadoop.task;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.sortjobs.hadoop.TestFiles;
import dev.sortjobs.hadoop.engine.Heartbeat;
import dev.sortjobs.hadoop.engine.Merge;
import dev.sortjobs.hadoop.engine.RecordCursor;
import dev.sortjobs.hadoop.engine.RecordView;
import dev.sortjobs.hadoop.engine.Run;
import dev.sortjobs.hadoop.engine.RunBuffer;
import dev.sortjobs.hadoop.engine.RunHeader;
import dev.sortjobs.hadoop.engine.RunWriter;
import dev.sortjobs.hadoop.io.ScratchRuns;
import dev.sortjobs.hadoop.io.SegmentFiles;
import dev.sortjobs.hadoop.plan.LocalDefaults;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MROutputFiles;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.task.reduce.MapOutput;
import org.apache.hadoop.mapreduce.task.reduce.ShuffleClientMetrics;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Plays Hadoop's fetchers, because no test cluster can run as many maps as a reducer must take. */
class FetchedRunsTest {
  private static final Heartbeat SILENT = bytes -> {};
  private static final int VALUE_BYTES = 100;

  @TempDir Path folder;
  private final RunBuffer buffer = new RunBuffer(1 << 20);
  private final RunWriter writer = new RunWriter(SILENT);
  private JobConf conf;
  private ScratchRuns scratch;
  private FetchedRuns fetched;
  private ShuffleClientMetrics metrics;

  private void start(long memoryBytes) throws IOException {
    conf = new JobConf(TestFiles.conf(MRConfig.LOCAL_DIR, folder));
    conf.setLong(MRJobConfig.REDUCE_MEMORY_TOTAL_BYTES, memoryBytes);
    LocalDefaults.useNioFileSystem(conf);
    SegmentFiles segments = new SegmentFiles(conf);
    MROutputFiles names = new MROutputFiles();
    names.setConf(conf);
    scratch = new ScratchRuns(segments, names);
    fetched = new FetchedRuns(segments, scratch, conf, Reporter.NULL);
    metrics = ShuffleClientMetrics.create(new TaskAttemptID(), conf);
  }

  @Test
  void runsMergedEarlyComeOutOnceAndInOrder() throws IOException {
    start(200 << 10);
    fetchAndMerge(1000, 3);
  }

  @Test
  void runsTooLargeForMemoryDoToo() throws IOException {
    start(20 << 10);
    fetchAndMerge(20, 100);
  }

  @Test
  @Tag("long")
  void aHundredThousandRunsFitASmallHeap() throws IOException {
    int runs = 100_000;
    int records = 30;
    assertThat(Runtime.getRuntime().maxMemory())
        .isLessThan((long) runs * records * VALUE_BYTES / 2);
    start(Runtime.getRuntime().maxMemory());
    fetchAndMerge(runs, records);
  }

  @Test
  void aDamagedRunFailsItsFetch() throws IOException {
    start(1 << 20);
    byte[] run = run(0, 10);
    run[run.length / 2] ^= 1;

    assertThatThrownBy(() -> fetch(run))
        .isInstanceOf(IOException.class)
        .hasMessageContaining("corrupt");
  }

  /** Every map has the same keys, so the result lists the maps in input order for each key. */
  private void fetchAndMerge(int maps, int records) throws IOException {
    List<Integer> arrivals = new ArrayList<>(IntStream.range(0, maps).boxed().toList());
    Collections.shuffle(arrivals, new Random(1));
    for (int map : arrivals) {
      byte[] run = run(map, records);
      fetch(run).commit();
      if (map % 10 == 0) {
        // A duplicate attempt.
        fetch(run).abort();
      }
    }
    List<Run> runs = new ArrayList<>();
    fetched.handOver(runs);
    try (Merge merge = Merge.open(runs, TaskMemory.mergeBytes(conf), scratch, SILENT)) {
      RecordCursor merged = merge.records();
      long count = 0;
      for (RecordView record = merged.next(); record != null; record = merged.next(), count++) {
        assertEquals(count / maps, ByteBuffer.wrap(record.keyBytes).getInt(record.keyStart));
        assertEquals(count % maps, ByteBuffer.wrap(record.valueBytes).getInt(record.valueStart));
      }
      assertThat(count).isEqualTo((long) maps * records);
    }
    scratch.close();
    assertThat(folder.resolve("output")).isEmptyDirectory();
  }

  private MapOutput<Object, Object> fetch(byte[] run) throws IOException {
    MapOutput<Object, Object> fetch = fetched.reserve(new TaskAttemptID(), run.length, 0);
    // The connection goes on with another map's bytes, which must stay unread.
    InputStream connection = new ByteArrayInputStream(Arrays.copyOf(run, run.length + 7));
    fetch.shuffle(null, connection, run.length, run.length, metrics, Reporter.NULL);
    assertEquals(7, connection.available());
    return fetch;
  }

  private byte[] run(int map, int records) throws IOException {
    buffer.clear();
    byte[] value = ByteBuffer.allocate(2 * VALUE_BYTES).putInt(map).array();
    for (int key = 0; key < records; key++) {
      assertTrue(
          buffer.tryAdd(ByteBuffer.allocate(64).putInt(key).array(), 4, value, 0, VALUE_BYTES));
    }
    buffer.sort();
    ByteArrayOutputStream run = new ByteArrayOutputStream();
    writer.begin(run, new RunHeader(0, buffer.largestRecord()));
    writer.writeAll(buffer.cursor(0, records, 0, map), map);
    writer.finish();
    return run.toByteArray();
  }
}
