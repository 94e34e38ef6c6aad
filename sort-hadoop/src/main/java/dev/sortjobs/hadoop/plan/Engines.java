package dev.sortjobs.hadoop.plan;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import dev.sortjobs.api.Grouping;
import dev.sortjobs.api.Groupings;
import dev.sortjobs.api.Partitioning;
import dev.sortjobs.api.Partitionings;
import dev.sortjobs.api.Samplers;
import dev.sortjobs.hadoop.keys.CompositeKey;
import dev.sortjobs.hadoop.spec.JobOrder;
import dev.sortjobs.hadoop.spec.KeyCodecs;
import dev.sortjobs.hadoop.spec.SortSpec;
import dev.sortjobs.hadoop.spec.UserCode;
import dev.sortjobs.hadoop.spec.ValueCodec;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.lib.partition.HashPartitioner;
import org.jspecify.annotations.Nullable;

/** Settles, once the key class is known, whether keys are encoded or compared by Hadoop's sort. */
public final class Engines {
  private Engines() {}

  /** Returns the spec in the form that its engine runs, or refuses what that engine cannot do. */
  public static SortSpec choose(SortSpec declared, Configuration conf) throws IOException {
    SortSpec spec =
        declared.records() != null ? declared : withoutNeedlessComparators(declared, conf);
    UserCode code = spec.code();
    Partitioning partitioning = spec.partitioning();
    if (!spec.hasEncodedKeys()) {
      String lacksFields =
          "needs the fields of "
              + requireNonNull(code.keyClass()).getName()
              + ", and no comparator: declare them with keyFields(...), or use CompositeKey";
      checkArgument(spec.grouping() == null, "groupBy(...) %s", lacksFields);
      checkArgument(spec.selection().keepsAll(), "unique() or a limit %s", lacksFields);
      // A hashCode may differ between JVMs or within a group. Ranges cannot disagree with the
      // order.
      boolean isHash =
          partitioning != null && partitioning.getClass() == Partitionings.hash().getClass();
      partitioning = isHash ? Partitionings.sampled(Samplers.auto()) : partitioning;
      checkArgument(
          !(partitioning instanceof Partitioning.ByKey), "Partitioning.ByKey %s", lacksFields);
    } else if (partitioning == null
        && spec.grouping() != null
        && (declared.grouping() != null
            || code.partitioner() == CompositeKey.GroupPartitioner.class)) {
      // A Partitioner sees the whole key and the value, so it could divide a declared group.
      partitioning = spec.ordered() ? Partitionings.sampled(Samplers.auto()) : Partitionings.hash();
      code = code.withPartitioner(null);
    } else if (hashesAsHadoopDoes(spec)) {
      partitioning = null;
      code = code.withPartitioner(HashPartitioner.class);
    }
    spec = spec.with(code, spec.grouping(), partitioning);
    // A comparator may ask its configuration for the job's classes, which are not wired yet.
    Configuration shown = new JobConf(conf);
    code.showIn(shown);
    Planner.dictatedPartitions(spec, JobOrder.of(spec, shown), conf);
    if (spec.records() == null) {
      ValueCodec.of(requireNonNull(code.keyClass()), conf);
      ValueCodec.of(requireNonNull(code.valueClass()), conf);
    }
    return spec;
  }

  /** Standard keys land in the same parts as in a plain job, so such outputs can be joined. */
  private static boolean hashesAsHadoopDoes(SortSpec spec) {
    return spec.records() == null
        && spec.grouping() == null
        && spec.code().keyFields() == null
        && spec.partitioning() != null
        && spec.partitioning().getClass() == Partitionings.hash().getClass();
  }

  private static SortSpec withoutNeedlessComparators(SortSpec spec, Configuration conf) {
    UserCode code = spec.code();
    Class<?> keyClass = requireNonNull(code.keyClass());
    Class<?> sort = code.sortComparator();
    Class<?> group = code.groupingComparator();
    Grouping grouping = spec.grouping();
    if (code.keyFields() != null || (sort != null && sort == naturalComparator(keyClass))) {
      sort = null;
    }
    boolean descending = code.descending();
    if (sort == LongWritable.DecreasingComparator.class && keyClass == LongWritable.class) {
      sort = null;
      descending = !descending;
    }
    if (grouping != null) {
      group = null;
    } else if (group == CompositeKey.GroupComparator.class && sort == null) {
      grouping = Groupings.leadingFields(conf.getInt(CompositeKey.GROUP_FIELDS, 1));
      group = null;
    }
    checkArgument(
        group == null || code.keyFields() == null,
        "keyFields(...) replaces the grouping comparator %s: declare the group with groupBy(...)",
        group);
    return spec.with(
        code.withOrdering(code.partitioner(), sort, group, descending),
        grouping,
        spec.partitioning());
  }

  private static @Nullable Class<?> naturalComparator(Class<?> keyClass) {
    return KeyCodecs.isStandard(keyClass)
        ? WritableComparator.get(keyClass.asSubclass(WritableComparable.class)).getClass()
        : null;
  }
}
