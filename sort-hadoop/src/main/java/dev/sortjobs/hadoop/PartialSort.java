package dev.sortjobs.hadoop;

import org.apache.hadoop.mapreduce.Partitioner;

/** Builds a sort whose parts are each in order. Start with {@link SortJobs#partial()}. */
public final class PartialSort extends SortBuilder<PartialSort> {
  PartialSort() {}

  /** Divides the Mapper's output among the parts with a Hadoop Partitioner, instead of by hash. */
  @SuppressWarnings("rawtypes") // The class literal of a generic Partitioner is raw.
  public PartialSort partitioner(Class<? extends Partitioner> type) {
    declared.partitionBy("partitioner(...)", null, creatable(type));
    return this;
  }
}
