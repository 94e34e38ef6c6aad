package dev.sortjobs.hadoop;

import org.apache.hadoop.mapreduce.Partitioner;

/** Builds a sort whose parts are one sorted file. Start with {@link SortJobs#total()}. */
public final class TotalSort extends OrderedSort<TotalSort> {
  TotalSort() {}

  /**
   * Divides the Mapper's output with a Hadoop Partitioner. If it breaks the order, the job fails.
   */
  @SuppressWarnings("rawtypes") // The class literal of a generic Partitioner is raw.
  public TotalSort partitioner(Class<? extends Partitioner> type) {
    declared.partitionBy("partitioner(...)", null, creatable(type));
    return this;
  }
}
