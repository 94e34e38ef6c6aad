package dev.sortjobs.hadoop.plan;

import dev.sortjobs.hadoop.spec.Settings;
import dev.sortjobs.hadoop.task.TaskMemory;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;

/** Chooses the size of splits and the number of reducers. */
final class Sizing {
  /** A run's buffer holds keys and an index too: four times the input, for rows of 14 bytes. */
  private static final int BUFFER_BYTES_PER_INPUT_BYTE = 4;

  /** Each map finds its cutoffs anew, so fewer maps keep fewer records. */
  private static final int LIMITED_SPLIT_FACTOR = 8;

  /** A local task starts in about the time that it takes to sort this much. */
  private static final long MIN_LOCAL_TASK_BYTES = 4 << 20;

  /** LocalJobRunner holds a configuration for each map, and one merge pass should take them all. */
  private static final int MAX_LOCAL_MAPS = 384;

  private static final long LOCAL_PART_BYTES = 256 << 20;
  private static final long CLUSTER_PART_BYTES = 1 << 30;

  /** Every reducer fetches from every map, so very large inputs get larger tasks, not more. */
  private static final int MAX_CLUSTER_MAPS = 100_000;

  private static final int MAX_CLUSTER_REDUCERS = 10_000;

  private Sizing() {}

  /** Returns how much input a map task gets; more if a limit drops most of it unbuffered. */
  static long splitBytes(long inputBytes, long blockBytes, boolean limited, Configuration conf) {
    long bytes = blockBytes * (inputBytes / Math.max(1, blockBytes) / MAX_CLUSTER_MAPS + 1);
    if (Settings.isLocal(conf)) {
      long fitting = TaskMemory.runBufferBytes(conf) / BUFFER_BYTES_PER_INPUT_BYTE;
      fitting *= limited ? LIMITED_SPLIT_FACTOR : 1;
      long maps =
          localTasks(
              inputBytes, Math.max(MIN_LOCAL_TASK_BYTES, fitting), Settings.LOCAL_MAPS, conf);
      bytes = inputBytes / Math.min(maps, MAX_LOCAL_MAPS) + 1;
    }
    long max = conf.getLong(FileInputFormat.SPLIT_MAXSIZE, Long.MAX_VALUE);
    return Math.max(
        Math.max(1, conf.getLong(FileInputFormat.SPLIT_MINSIZE, 1)), Math.min(max, bytes));
  }

  static int reducers(long inputBytes, Configuration conf) {
    return Math.toIntExact(
        Settings.isLocal(conf)
            ? localTasks(inputBytes, LOCAL_PART_BYTES, Settings.LOCAL_REDUCES, conf)
            : Math.min(MAX_CLUSTER_REDUCERS, inputBytes / CLUSTER_PART_BYTES + 1));
  }

  /** Returns a number of tasks that fills whole rounds of the cores. */
  private static long localTasks(
      long bytes, long bytesEach, String atOnceSetting, Configuration conf) {
    long atOnce =
        Math.max(1, Math.min(conf.getInt(atOnceSetting, 1), bytes / MIN_LOCAL_TASK_BYTES));
    return (bytes / (bytesEach * atOnce) + 1) * atOnce;
  }
}
