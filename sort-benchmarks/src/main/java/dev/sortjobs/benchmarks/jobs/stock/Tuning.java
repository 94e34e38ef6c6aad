package dev.sortjobs.benchmarks.jobs.stock;

import com.google.common.math.LongMath;
import dev.sortjobs.benchmarks.data.ColumnType;
import dev.sortjobs.benchmarks.data.Layout;
import dev.sortjobs.benchmarks.data.Records;
import dev.sortjobs.benchmarks.data.Workload;
import java.io.IOException;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;

/** The settings of tuned stock Hadoop. */
final class Tuning {
  private static final long MAX_SORT_BUFFER_BYTES = 256L << 20;

  /** Hadoop's 16 bytes of index for each record, plus lengths. */
  private static final int RECORD_OVERHEAD_BYTES = 20;

  private Tuning() {}

  /** Tunes a job on an input of this many rows and uncompressed bytes. */
  static void apply(Configuration conf, Workload workload, Path input, long rows, long bytes)
      throws IOException {
    int cores = Runtime.getRuntime().availableProcessors();
    long heap = Runtime.getRuntime().maxMemory();
    conf.setInt("mapreduce.local.map.tasks.maximum", cores);
    conf.setInt("mapreduce.local.reduce.tasks.maximum", cores);
    conf.setInt("mapreduce.task.io.sort.factor", 100);
    conf.setInt("io.file.buffer.size", 128 << 10);
    conf.setInt("mapreduce.client.completion.pollinterval", 10);
    conf.setInt("mapreduce.client.progressmonitor.pollinterval", 10);

    // Each parallel reduce claims the whole of this budget, and keeps its input in memory.
    conf.setLong("mapreduce.reduce.memory.totalbytes", heap * 3 / 4 / cores);
    conf.setFloat("mapreduce.reduce.input.buffer.percent", 1);
    conf.setFloat("mapreduce.reduce.shuffle.merge.percent", 0.95f);

    // The largest splits that fill whole waves of maps and spill once, so that no map merges.
    long buffered = bufferedBytes(workload, rows, bytes) * 11 / 10 + 1;
    long buffer = Math.min(MAX_SORT_BUFFER_BYTES, heap / 4 / cores);
    long maps = cores * LongMath.divide(buffered, buffer * cores, RoundingMode.UP);
    long stored = 0;
    for (Path file : Records.files(input)) {
      stored += Files.size(file);
    }
    conf.setLong("mapreduce.input.fileinputformat.split.minsize", stored / maps + 1);
    conf.setLong("mapreduce.input.fileinputformat.split.maxsize", stored / maps + 1);
    long needed =
        buffered / (workload.layout() == Layout.GZIP ? Records.files(input).size() : maps);
    conf.setLong("mapreduce.task.io.sort.mb", Math.min(buffer >> 20, (needed >> 20) + 4));
    conf.setFloat("mapreduce.map.sort.spill.percent", 0.99f);

    // Tasks share this cached instance.
    FileSystem local = FileSystem.getLocal(conf);
    local.setWriteChecksum(false);
    local.setVerifyChecksum(false);
  }

  /** Estimates what all maps together put into their sort buffers. */
  private static long bufferedBytes(Workload workload, long rows, long bytes) {
    if (workload.task() == Workload.Task.TOP || workload.task() == Workload.Task.VERIFY) {
      return 0;
    }
    ColumnType type = workload.typeOf(workload.keys().get(0));
    int addedKeyBytes = type.isNumeric() ? Long.BYTES : type == ColumnType.GERMAN ? 24 : 0;
    return bytes + rows * (RECORD_OVERHEAD_BYTES + addedKeyBytes);
  }
}
