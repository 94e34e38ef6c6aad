package dev.sortjobs.hadoop;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import dev.sortjobs.api.Numbering;
import dev.sortjobs.api.Partitionings;
import dev.sortjobs.api.Sampler;
import dev.sortjobs.api.Samplers;
import dev.sortjobs.hadoop.plan.HadoopSampler;
import org.apache.hadoop.mapreduce.lib.partition.InputSampler;

/**
 * What the sorts take whose parts can be in order among themselves.
 *
 * @param <B> the kind of sort
 */
public abstract sealed class OrderedSort<B extends OrderedSort<B>> extends SortBuilder<B>
    permits TotalSort, SecondarySort {
  OrderedSort() {
    declared.ordered = true;
  }

  /**
   * Sets the sampler from whose keys the bounds are chosen. By default, {@link Samplers#auto()}.
   */
  public B sampler(Sampler sampler) {
    declared.partitionBy("sampler(...)", Partitionings.sampled(sampler), null);
    return self();
  }

  /**
   * Sets one of Hadoop's samplers. It reads the Mapper's output, or with no Mapper each record's
   * keys as a {@code CompositeKey}. Submit the job from the JVM that built it.
   */
  public B sampler(InputSampler.Sampler<?, ?> sampler) {
    HadoopSampler adapted = new HadoopSampler(sampler);
    declared.hadoopSampler = adapted;
    return sampler(adapted);
  }

  /** Ends each part but the last with a value, inclusive: see {@link Partitionings#upperBounds}. */
  public B upperBounds(Object... values) {
    declared.partitionBy("upperBounds(...)", Partitionings.upperBounds(values), null);
    return self();
  }

  /** Starts each part but the first with a value: see {@link Partitionings#lowerBounds}. */
  public B lowerBounds(Object... values) {
    declared.partitionBy("lowerBounds(...)", Partitionings.lowerBounds(values), null);
    return self();
  }

  /** Keeps only the first records of the whole order, before any Reducer sees them. */
  public B limit(long records) {
    checkArgument(records >= 0, "A limit must not be negative, but got %s", records);
    declared.limit = records;
    return self();
  }

  /** Adds a number to each record as its last column: within its group if there are groups. */
  public B numbering(Numbering numbering) {
    declared.numbering = requireNonNull(numbering);
    return self();
  }

  /**
   * Makes the output one file instead of a folder, while still sorting in parallel. A name such as
   * {@code sorted.gz} compresses it.
   */
  public B singleFile() {
    declared.singleFile = true;
    return self();
  }
}
