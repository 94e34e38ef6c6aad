package dev.sortjobs.hadoop.task;

import static java.util.Objects.requireNonNullElse;

import dev.sortjobs.api.SortKey;
import dev.sortjobs.hadoop.io.LocalRun;
import dev.sortjobs.hadoop.io.PairOutput;
import dev.sortjobs.hadoop.io.PartSummary;
import dev.sortjobs.hadoop.spec.ComparatorOrder;
import dev.sortjobs.hadoop.spec.SortSpec;
import dev.sortjobs.hadoop.spec.UserCode;
import dev.sortjobs.hadoop.spec.ValueCodec;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.ReduceContext;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.reduce.WrappedReducer;
import org.jspecify.annotations.Nullable;

/** Runs the user's Reducer over records that Hadoop sorted, noting the first group and the last. */
final class ComparatorReduce extends WrappedReducer<Object, Object, Object, Object> {
  private final ComparatorOrder order;
  private @Nullable SortKey first;
  private ValueCodec.@Nullable Sink last;

  private ComparatorReduce(ComparatorOrder order) {
    this.order = order;
  }

  static PartSummary run(
      SortSpec spec,
      Reducer<Object, Object, Object, Object>.Context task,
      OutputCommitter committer,
      LocalRun run)
      throws IOException, InterruptedException {
    Configuration conf = task.getConfiguration();
    ComparatorReduce host = new ComparatorReduce(new ComparatorOrder(spec.code(), conf));
    PairOutput output = new PairOutput(task, committer, spec.code());
    try (output) {
      Reducer<Object, Object, Object, Object> reducer =
          UserCode.create(requireNonNullElse(spec.code().reducer(), Reducer.class), conf);
      reducer.run(host.new Hosted(task, committer, output, run));
    }
    SortKey last = host.last == null ? null : SortKey.copyOf(host.last.bytes, 0, host.last.length);
    return new PartSummary(
        ReduceStage.partOf(task), output.records(), host.first, last, output.files());
  }

  private final class Hosted extends WrappedReducer<Object, Object, Object, Object>.Context {
    private final OutputCommitter committer;
    private final PairOutput output;
    private final LocalRun run;
    private final TaskReporter reporter;

    Hosted(
        ReduceContext<Object, Object, Object, Object> task,
        OutputCommitter committer,
        PairOutput output,
        LocalRun run) {
      super(task);
      this.committer = committer;
      this.output = output;
      this.run = run;
      this.reporter = new TaskReporter(task);
      reporter.showUnreported(TaskCounter.REDUCE_OUTPUT_RECORDS, output::records);
    }

    @Override
    @SuppressWarnings("rawtypes") // Hadoop's signature
    public Counter getCounter(Enum name) {
      return reporter.getCounter(name);
    }

    @Override
    public Counter getCounter(String group, String name) {
      return reporter.getCounter(group, name);
    }

    @Override
    public boolean nextKey() throws IOException, InterruptedException {
      return super.nextKey() && noteKey();
    }

    @Override
    public boolean nextKeyValue() throws IOException, InterruptedException {
      return super.nextKeyValue() && noteKey();
    }

    private boolean noteKey() throws IOException, InterruptedException {
      run.checkRunning();
      last = order.serialize(getCurrentKey());
      if (first == null) {
        first = SortKey.copyOf(last.bytes, 0, last.length);
      }
      return true;
    }

    @Override
    public void write(Object key, Object value) throws IOException, InterruptedException {
      output.write(key, value);
    }

    @Override
    public OutputCommitter getOutputCommitter() {
      return committer;
    }
  }
}
