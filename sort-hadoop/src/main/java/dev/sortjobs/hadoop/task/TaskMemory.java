package dev.sortjobs.hadoop.task;

import dev.sortjobs.hadoop.spec.Settings;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** Divides a task's heap. In a local run, the tasks that run at once share one. */
public final class TaskMemory {
  /** Larger runs miss the cache more than they save in merging, and local maps are cheap. */
  private static final int MAX_LOCAL_RUN_BYTES = 128 << 20;

  private static final int MAX_RUN_BYTES = 1 << 30;

  private TaskMemory() {}

  /** Returns the bytes that a map task sorts at a time. */
  public static int runBufferBytes(Configuration conf) {
    // With the half that it grows from, a buffer must fit an old generation: two thirds of a heap.
    long fitting = heapShare(conf, Settings.LOCAL_MAPS) * 2 / 5;
    if (Settings.isLocal(conf)) {
      fitting = Math.min(MAX_LOCAL_RUN_BYTES, fitting);
    }
    return (int) Math.min(MAX_RUN_BYTES, conf.getLongBytes(Settings.RUN_BUFFER_BYTES, fitting));
  }

  /** Returns the bytes that the open runs of a merge may hold. */
  static long mergeBytes(Configuration conf) {
    return Math.min(heapShare(conf, Settings.LOCAL_MAPS), heapShare(conf, Settings.LOCAL_REDUCES))
        / 4;
  }

  /** Returns the bytes of fetched runs that a reducer keeps in memory. */
  static long fetchBytes(Configuration conf) {
    return conf.getLong(MRJobConfig.REDUCE_MEMORY_TOTAL_BYTES, Runtime.getRuntime().maxMemory())
        * 2
        / 5;
  }

  public static long heapShare(Configuration conf, String tasksAtOnce) {
    int tasks = Settings.isLocal(conf) ? conf.getInt(tasksAtOnce, 1) : 1;
    return Runtime.getRuntime().maxMemory() / Math.max(1, tasks);
  }
}
