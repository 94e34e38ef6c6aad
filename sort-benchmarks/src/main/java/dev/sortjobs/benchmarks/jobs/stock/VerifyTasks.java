package dev.sortjobs.benchmarks.jobs.stock;

import dev.sortjobs.benchmarks.data.Workload;
import java.io.IOException;
import java.util.Locale;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;

/** An order check: each map checks its split, and one reducer checks where the splits meet. */
@SuppressWarnings("SameNameButDifferent") // Mapper and Reducer each have a Context.
final class VerifyTasks {
  private VerifyTasks() {}

  /** Emits its split's first and last key, under names that sort by position. */
  static final class SplitMapper extends Mapper<LongWritable, Text, Text, LongWritable> {
    @Override
    public void run(Context context) throws IOException, InterruptedException {
      Workload workload = StockJobs.workload(context);
      FileSplit split = (FileSplit) context.getInputSplit();
      String place =
          String.format(Locale.ROOT, "%s@%019d", split.getPath().getName(), split.getStart());
      boolean started = false;
      long previous = Long.MIN_VALUE;
      while (context.nextKeyValue()) {
        Text line = context.getCurrentValue();
        previous =
            requireOrder(previous, workload.rank(line.getBytes(), 0, line.getLength()), place);
        if (!started) {
          context.write(new Text(place + " first"), new LongWritable(previous));
          started = true;
        }
      }
      if (started) {
        context.write(new Text(place + " last"), new LongWritable(previous));
      }
    }
  }

  /** Checks that the splits' first and last keys never fall. */
  static final class EdgeReducer extends Reducer<Text, LongWritable, Text, LongWritable> {
    private long previous = Long.MIN_VALUE;

    @Override
    protected void reduce(Text place, Iterable<LongWritable> keys, Context context)
        throws IOException {
      for (LongWritable key : keys) {
        previous = requireOrder(previous, key.get(), place);
      }
    }
  }

  private static long requireOrder(long previous, long key, Object place) throws IOException {
    if (key < previous) {
      throw new IOException(key + " follows " + previous + " in " + place);
    }
    return key;
  }
}
