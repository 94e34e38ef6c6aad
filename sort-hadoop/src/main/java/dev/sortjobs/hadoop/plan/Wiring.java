package dev.sortjobs.hadoop.plan;

import static com.google.common.base.Preconditions.checkState;

import dev.sortjobs.hadoop.spec.ComparatorOrder;
import dev.sortjobs.hadoop.spec.Settings;
import dev.sortjobs.hadoop.spec.SortSpec;
import dev.sortjobs.hadoop.spec.UserCode;
import dev.sortjobs.hadoop.task.ComparatorCombiner;
import dev.sortjobs.hadoop.task.ComparatorPartitioner;
import dev.sortjobs.hadoop.task.MapStage;
import dev.sortjobs.hadoop.task.ReduceStage;
import dev.sortjobs.hadoop.task.RunCollector;
import dev.sortjobs.hadoop.task.RunShuffle;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapred.MapTask;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.task.reduce.Shuffle;
import org.jspecify.annotations.Nullable;

/** Makes a plain Job run a sort, and refuses one whose wiring was changed afterwards. */
public final class Wiring {
  private Wiring() {}

  /** A setting, its class or null if it must be unset, and how users get what they want instead. */
  private record Wire(String setting, @Nullable Class<?> type, String remedy) {}

  /** Wires a job. Its types may be unknown still. */
  public static void apply(SortSpec spec, Configuration conf) throws IOException {
    spec.storeIn(conf);
    for (Wire wire : wires(spec)) {
      Settings.setClass(conf, wire.setting(), wire.type());
    }
  }

  /** Checks a job that is being submitted, and settles what only its input can tell. */
  public static SortSpec complete(JobContext job) throws IOException, InterruptedException {
    Configuration conf = job.getConfiguration();
    SortSpec spec = SortSpec.of(conf);
    checkUnchanged(spec, conf);
    if (spec.records() == null && !spec.code().knowsTypes()) {
      spec =
          Engines.choose(
              spec.with(
                  Types.withStoredTypes(spec.code(), job), spec.grouping(), spec.partitioning()),
              conf);
      apply(spec, conf);
    }
    Types.setOutputTypes(spec.code(), conf);
    if (Settings.isSetByUser(conf, MRJobConfig.IO_SORT_MB)) {
      Settings.setDefault(conf, Settings.RUN_BUFFER_BYTES, conf.get(MRJobConfig.IO_SORT_MB) + "m");
    }
    if (spec.local() && !spec.hasEncodedKeys()) {
      LocalDefaults.shareHeapForHadoopsSort(conf);
    }
    return spec;
  }

  static void checkUnchanged(SortSpec spec, Configuration conf) {
    checkState(
        spec.local() == Settings.isLocal(conf),
        "%s was changed after build(): give it to the builder through conf(...)",
        MRConfig.FRAMEWORK_NAME);
    for (Wire wire : wires(spec)) {
      String actual = conf.getTrimmed(wire.setting());
      boolean intact =
          wire.type() == null
              ? !Settings.isSetByUser(conf, wire.setting())
              : wire.type().getName().equals(actual);
      checkState(
          intact,
          "%s was set to %s after build(), which the sort cannot honour: %s",
          wire.setting(),
          actual,
          wire.remedy());
    }
  }

  private static List<Wire> wires(SortSpec spec) {
    UserCode code = spec.code();
    boolean ours = spec.hasEncodedKeys() || !code.knowsTypes();
    String adopt = ", or configure a job first and pass it to from(job)";
    Class<?> sortComparator =
        code.descending() ? ComparatorOrder.Reversed.class : code.sortComparator();
    return List.of(
        new Wire(
            MRJobConfig.INPUT_FORMAT_CLASS_ATTR,
            SortInputFormat.class,
            "use inputFormat(...)" + adopt),
        new Wire(MRJobConfig.MAP_CLASS_ATTR, MapStage.class, "use mapper(...)" + adopt),
        new Wire(
            MRJobConfig.COMBINE_CLASS_ATTR,
            ours || code.combiner() == null ? null : ComparatorCombiner.class,
            "use combiner(...)"),
        new Wire(MRJobConfig.REDUCE_CLASS_ATTR, ReduceStage.class, "use reducer(...)" + adopt),
        new Wire(
            MRJobConfig.OUTPUT_FORMAT_CLASS_ATTR,
            SortOutputFormat.class,
            "use outputFormat(...)" + adopt),
        new Wire(
            MRJobConfig.PARTITIONER_CLASS_ATTR,
            ours ? null : ComparatorPartitioner.class,
            "use partitioner(...) or partitioning(...)"),
        new Wire(
            MRJobConfig.KEY_COMPARATOR,
            ours ? null : sortComparator,
            "use sortComparator(...) or descending()"),
        new Wire(
            MRJobConfig.GROUP_COMPARATOR_CLASS,
            ours ? null : code.groupingComparator(),
            "use groupingComparator(...) or groupBy(...)"),
        new Wire(
            MRJobConfig.MAP_OUTPUT_KEY_CLASS,
            ours ? NullWritable.class : code.keyClass(),
            "use mapOutput(...)"),
        new Wire(
            MRJobConfig.MAP_OUTPUT_VALUE_CLASS,
            ours ? NullWritable.class : code.valueClass(),
            "use mapOutput(...)"),
        new Wire(
            MRJobConfig.MAP_OUTPUT_COLLECTOR_CLASS_ATTR,
            ours ? RunCollector.class : MapTask.MapOutputBuffer.class,
            "leave it as it is"),
        new Wire(
            MRConfig.SHUFFLE_CONSUMER_PLUGIN,
            ours ? RunShuffle.class : Shuffle.class,
            "leave it as it is"));
  }
}
