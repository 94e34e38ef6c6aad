package dev.sortjobs.benchmarks.jobs.stock;

import dev.sortjobs.benchmarks.data.Workload;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.PriorityQueue;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;

/** The Mappers and Reducers that sort lines and leave them as they are. */
@SuppressWarnings("SameNameButDifferent") // Mapper and Reducer each have a Context.
final class LineTasks {
  private LineTasks() {}

  /** Emits a line as its own key. */
  static final class WholeLineMapper extends Mapper<LongWritable, Text, Text, NullWritable> {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      context.write(line, NullWritable.get());
    }
  }

  /** Emits (key, line). */
  static final class KeyedMapper extends Mapper<LongWritable, Text, Object, Text> {
    @Override
    public void run(Context context) throws IOException, InterruptedException {
      LineKeys keys = LineKeys.create(StockJobs.workload(context));
      while (context.nextKeyValue()) {
        Text line = context.getCurrentValue();
        context.write(keys.of(line), line);
      }
    }
  }

  /** Emits only its split's first lines of each group, which it keeps in heaps. */
  static final class TopMapper extends Mapper<LongWritable, Text, Object, Text> {
    private record Kept(long rank, Text line) {}

    private static final Comparator<Kept> WORST_FIRST =
        Comparator.comparingLong(Kept::rank).reversed();

    @Override
    public void run(Context context) throws IOException, InterruptedException {
      Workload workload = StockJobs.workload(context);
      Map<Long, PriorityQueue<Kept>> heaps = new HashMap<>();
      while (context.nextKeyValue()) {
        Text line = context.getCurrentValue();
        long rank = workload.rank(line.getBytes(), 0, line.getLength());
        PriorityQueue<Kept> heap =
            heaps.computeIfAbsent(
                workload.group(line.getBytes(), 0, line.getLength()),
                group -> new PriorityQueue<>(WORST_FIRST));
        if (heap.size() == workload.limit() && rank < heap.element().rank()) {
          heap.remove();
        }
        if (heap.size() < workload.limit()) {
          heap.add(new Kept(rank, new Text(line)));
        }
      }
      LineKeys keys = LineKeys.create(workload);
      for (PriorityQueue<Kept> heap : heaps.values()) {
        for (Kept kept : heap) {
          context.write(keys.of(kept.line()), kept.line());
        }
      }
    }
  }

  /** Drops the keys, and the lines past a top workload's limit. */
  static final class LineReducer extends Reducer<Object, Text, Text, NullWritable> {
    private boolean grouped;
    private long limit;
    private long written;

    @Override
    protected void setup(Context context) {
      Workload workload = StockJobs.workload(context);
      grouped = workload.isGrouped();
      limit = workload.task() == Workload.Task.TOP ? workload.limit() : Long.MAX_VALUE;
    }

    @Override
    protected void reduce(Object key, Iterable<Text> lines, Context context)
        throws IOException, InterruptedException {
      if (grouped) {
        written = 0;
      }
      for (Text line : lines) {
        if (written++ < limit) {
          context.write(line, NullWritable.get());
        }
      }
    }
  }
}
