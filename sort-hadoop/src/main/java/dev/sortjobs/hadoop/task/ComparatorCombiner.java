package dev.sortjobs.hadoop.task;

import static java.util.Objects.requireNonNull;

import dev.sortjobs.hadoop.io.LocalRun;
import dev.sortjobs.hadoop.spec.SortSpec;
import dev.sortjobs.hadoop.spec.UserCode;
import java.io.IOException;
import org.apache.hadoop.mapreduce.Reducer;

/** Runs the user's Combiner inside Hadoop's sort, so that a local run hears why it failed. */
public final class ComparatorCombiner extends Reducer<Object, Object, Object, Object> {
  @Override
  public void run(Context context) throws IOException {
    SortSpec spec = SortSpec.of(context.getConfiguration());
    Reducer<Object, Object, Object, Object> combiner =
        UserCode.create(requireNonNull(spec.code().combiner()), context.getConfiguration());
    LocalRun.perform(spec, run -> combiner.run(context));
  }
}
