package dev.sortjobs.hadoop.task;

import static java.util.Objects.requireNonNull;

import dev.sortjobs.api.internal.Dialect;
import dev.sortjobs.hadoop.engine.Heartbeat;
import dev.sortjobs.hadoop.engine.Merge;
import dev.sortjobs.hadoop.engine.Selector;
import dev.sortjobs.hadoop.io.JobFiles;
import dev.sortjobs.hadoop.io.LocalRun;
import dev.sortjobs.hadoop.io.OutputTarget;
import dev.sortjobs.hadoop.io.PairOutput;
import dev.sortjobs.hadoop.io.PartSummary;
import dev.sortjobs.hadoop.io.PartWriter;
import dev.sortjobs.hadoop.io.ScratchRuns;
import dev.sortjobs.hadoop.io.SortCommitter;
import dev.sortjobs.hadoop.spec.Plan;
import dev.sortjobs.hadoop.spec.SortSpec;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormatCounter;

/**
 * The job's Reducer: merges a part's runs, and writes them or runs the user's Reducer over them.
 */
public final class ReduceStage extends Reducer<Object, Object, Object, Object> {
  @Override
  public void run(Context context) throws IOException {
    SortCommitter committer = (SortCommitter) context.getOutputCommitter();
    SortSpec spec = committer.spec();
    LocalRun.perform(
        spec,
        run -> {
          spec.code().showIn(context.getConfiguration());
          OutputTarget.redirect(spec, context.getJobID(), context.getConfiguration());
          PartSummary summary =
              spec.hasEncodedKeys()
                  ? merge(spec, context, committer.delegate(), run)
                  : ComparatorReduce.run(spec, context, committer.delegate(), run);
          context.getCounter(TaskCounter.REDUCE_OUTPUT_RECORDS).increment(summary.records());
          context.getCounter(FileOutputFormatCounter.BYTES_WRITTEN).increment(summary.bytes());
          committer.report(summary);
        });
  }

  private static PartSummary merge(
      SortSpec spec, Context context, OutputCommitter committer, LocalRun run)
      throws IOException, InterruptedException {
    RunShuffle.Shuffled input = RunShuffle.take();
    AtomicLong bytesRead = new AtomicLong();
    Heartbeat heartbeat =
        bytes -> {
          run.checkRunning();
          input.progress().accept(Math.min(1, bytesRead.addAndGet(bytes) / (input.bytes() + 1.0)));
        };
    long budget = TaskMemory.mergeBytes(context.getConfiguration());
    try (ScratchRuns scratch = input.scratch();
        Merge merge = Merge.open(input.runs(), budget, scratch, heartbeat)) {
      // Maps count duplicates that only the merge removes, but a limit then has one reducer.
      long before = merge.header().recordsInEarlierParts();
      Selector selector = new Selector(spec.selection(), spec.groupFields(), before);
      KeyRange records =
          new KeyRange(selector.filter(merge.records()), !spec.selection().keepsAll());
      PartSummary summary =
          spec.copiesRecords()
              ? copy(spec, records, before, context, committer)
              : reduce(spec, records, context, committer);
      return summary;
    }
  }

  private static PartSummary copy(
      SortSpec spec, KeyRange records, long before, Context context, OutputCommitter committer)
      throws IOException {
    Plan plan = JobFiles.readPlan(context.getConfiguration());
    Dialect dialect = requireNonNull(plan.dialect());
    int part = partOf(context);
    byte[] top = part == 0 || dialect.format().hasHeaderInEveryPart() ? plan.top() : new byte[0];
    PartWriter output = new PartWriter(context, committer);
    try (output) {
      if (spec.numbering() == null) {
        Lines.copy(records, dialect, top, output);
      } else {
        Lines.number(records, spec, plan, top, before, output);
      }
    }
    context.getCounter(TaskCounter.REDUCE_INPUT_RECORDS).increment(records.count());
    return records.summary(part, records.count(), List.of(output.stored()));
  }

  private static PartSummary reduce(
      SortSpec spec, KeyRange records, Context context, OutputCommitter committer)
      throws IOException, InterruptedException {
    PairCodec codec = new PairCodec(spec, context.getConfiguration());
    PairOutput output = new PairOutput(context, committer, spec.code());
    try (output) {
      TaskReporter reporter = new TaskReporter(context);
      GroupContext groups =
          new GroupContext(
              records, spec.groupFields(), codec, reporter.context(), committer, output);
      reporter.showUnreported(TaskCounter.REDUCE_INPUT_GROUPS, groups::groupsRead);
      reporter.showUnreported(TaskCounter.REDUCE_INPUT_RECORDS, groups::recordsRead);
      reporter.showUnreported(TaskCounter.REDUCE_OUTPUT_RECORDS, output::records);
      groups.run(spec.code().reducer());
      context.getCounter(TaskCounter.REDUCE_INPUT_GROUPS).increment(groups.groupsRead());
      context.getCounter(TaskCounter.REDUCE_INPUT_RECORDS).increment(groups.recordsRead());
    }
    return records.summary(partOf(context), output.records(), output.files());
  }

  static int partOf(TaskAttemptContext task) {
    return task.getTaskAttemptID().getTaskID().getId();
  }
}
