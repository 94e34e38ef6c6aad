package dev.sortjobs.hadoop.plan;

import dev.sortjobs.hadoop.io.NioFileSystem;
import dev.sortjobs.hadoop.io.Scratch;
import dev.sortjobs.hadoop.spec.Settings;
import dev.sortjobs.hadoop.task.TaskMemory;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jspecify.annotations.Nullable;

/** The settings of a local run, each unless the user has made it. */
public final class LocalDefaults {
  private static final long MIN_TASK_HEAP_BYTES = 48 << 20;

  private LocalDefaults() {}

  public static void apply(Configuration conf, String id) {
    Runtime runtime = Runtime.getRuntime();
    long tasks =
        Math.max(
            1, Math.min(runtime.availableProcessors(), runtime.maxMemory() / MIN_TASK_HEAP_BYTES));
    Settings.setDefault(conf, Settings.LOCAL_MAPS, tasks);
    Settings.setDefault(conf, Settings.LOCAL_REDUCES, tasks);
    Settings.setDefault(conf, Job.COMPLETION_POLL_INTERVAL_KEY, 20);
    Settings.setDefault(conf, Job.PROGRESS_MONITOR_POLL_INTERVAL_KEY, 20);
    // Codecs pass their data in pieces of this size, by default 4 KB.
    Settings.setDefault(conf, "io.file.buffer.size", 32 << 10);
    useNioFileSystem(conf);
    Scratch.assign(conf, id);
  }

  /** Returns a copy of a configuration, or of the default one, with which a client reads files. */
  public static Configuration forClient(@Nullable Configuration given) {
    Configuration conf = given == null ? new Configuration() : new Configuration(given);
    if (Settings.isLocal(conf)) {
      useNioFileSystem(conf);
    }
    return conf;
  }

  public static void useNioFileSystem(Configuration conf) {
    if (!Settings.isSetByUser(conf, "fs.file.impl")) {
      conf.set("fs.file.impl", NioFileSystem.class.getName());
      // The JVM-wide cache would give us Hadoop's instance, or give ours to other code.
      conf.setBoolean("fs.file.impl.disable.cache", true);
    }
  }

  /** Each of Hadoop's tasks would otherwise plan with the whole heap. */
  public static void shareHeapForHadoopsSort(Configuration conf) {
    Settings.setDefault(
        conf, MRJobConfig.IO_SORT_MB, Math.max(1, TaskMemory.runBufferBytes(conf) >> 21));
    Settings.setDefault(conf, MRJobConfig.IO_SORT_FACTOR, 100);
    Settings.setDefault(
        conf,
        MRJobConfig.REDUCE_MEMORY_TOTAL_BYTES,
        TaskMemory.heapShare(conf, Settings.LOCAL_REDUCES) / 2);
    Settings.setDefault(conf, MRJobConfig.REDUCE_INPUT_BUFFER_PERCENT, 0.7);
  }
}
