package dev.sortjobs.hadoop.task;

import dev.sortjobs.hadoop.io.LocalRun;
import dev.sortjobs.hadoop.io.OutputTarget;
import dev.sortjobs.hadoop.io.SortCommitter;
import dev.sortjobs.hadoop.spec.SortSpec;
import dev.sortjobs.hadoop.spec.UserCode;
import dev.sortjobs.hadoop.spec.ValueCodec;
import java.io.IOException;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormatCounter;

/** The job's Mapper: reads records, or runs the user's Mapper, and sorts the result. */
public final class MapStage extends Mapper<Object, Object, Object, Object> {
  @Override
  public void run(Context context) throws IOException {
    if (!(context.getOutputCommitter() instanceof SortCommitter committer)
        || !(context.getInputSplit() instanceof SortSplit split)) {
      throw new IOException(
          "The job's formats were replaced after build(): use inputFormat(...) and outputFormat(...)");
    }
    SortSpec spec = committer.spec();
    LocalRun.perform(
        spec,
        run -> {
          spec.code().showIn(context.getConfiguration());
          OutputTarget.redirect(spec, context.getJobID(), context.getConfiguration());
          map(spec, split, context, committer.delegate(), new MapProgress(context, split, run));
          context.getCounter(FileInputFormatCounter.BYTES_READ).increment(split.getLength());
        });
  }

  private static void map(
      SortSpec spec,
      SortSplit split,
      Context context,
      OutputCommitter committer,
      MapProgress progress)
      throws IOException, InterruptedException {
    if (!spec.hasEncodedKeys()) {
      runMapper(spec, split, context, committer, progress, context::write);
      return;
    }
    Combining combining =
        spec.code().combiner() == null ? null : new Combining(spec, context, committer);
    try (MapSorter sorter = new MapSorter(spec, split, context, combining, progress)) {
      if (spec.records() != null) {
        new RecordFeed(spec, context, committer, progress).feed(split, sorter);
      } else {
        TaskReporter reporter = new TaskReporter(context);
        reporter.showUnreported(TaskCounter.MAP_OUTPUT_RECORDS, sorter::records);
        runMapper(
            spec, split, reporter.context(), committer, progress, sinkInto(sorter, spec, context));
      }
      sorter.finish();
    }
  }

  private static PairSink sinkInto(MapSorter sorter, SortSpec spec, Context context)
      throws IOException {
    PairCodec codec = new PairCodec(spec, context.getConfiguration());
    Class<?> partitionerClass = spec.code().partitioner();
    if (partitionerClass == null || !sorter.partitionsByKey()) {
      return (key, value) -> {
        ValueCodec.Sink stored = codec.encodeValue(key, value);
        sorter.add(0, codec.encodeKey(key), stored.bytes, 0, stored.length);
      };
    }
    Partitioner<Object, Object> partitioner =
        UserCode.create(partitionerClass, context.getConfiguration());
    int parts = context.getNumReduceTasks();
    return (key, value) -> {
      ValueCodec.Sink stored = codec.encodeValue(key, value);
      int part =
          PartPrefixes.checked(partitioner.getPartition(key, value, parts), parts, partitioner);
      sorter.addTo(part, codec.encodeKey(key), stored.bytes, 0, stored.length);
    };
  }

  private static void runMapper(
      SortSpec spec,
      SortSplit split,
      TaskAttemptContext context,
      OutputCommitter committer,
      MapProgress progress,
      PairSink sink)
      throws IOException, InterruptedException {
    Counter inputRecords = context.getCounter(TaskCounter.MAP_INPUT_RECORDS);
    HostedMapper.run(
        spec.code(),
        split.hosted(),
        context,
        committer,
        new HostedMapper.Pace() {
          @Override
          public boolean goesOn(int records, float fraction) throws IOException {
            inputRecords.increment(records);
            progress.report(fraction);
            return true;
          }
        },
        sink);
  }
}
