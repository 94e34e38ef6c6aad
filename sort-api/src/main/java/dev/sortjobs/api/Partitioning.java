package dev.sortjobs.api;

import java.io.IOException;
import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;

/**
 * Decides which part each record goes to. Implement {@link ByKey} or {@link ByRange}, or take one
 * from {@link Partitionings}. Neither kind can split a group. It travels by Java serialization.
 */
public sealed interface Partitioning extends Serializable {
  /** Computes each record's part in the map tasks. */
  @FunctionalInterface
  non-sealed interface ByKey extends Partitioning {
    /**
     * Returns a part from 0 to {@code partitions - 1}: for equal fields, the same in every JVM.
     *
     * @param group the fields of the record's group, or of its whole key if there are no groups
     */
    int partition(KeyReader group, int partitions);
  }

  /** Chooses bounds once, at submission. */
  @FunctionalInterface
  non-sealed interface ByRange extends Partitioning {
    /** Returns at most {@code partitions - 1} bounds in order; fewer leave the last parts empty. */
    List<Bound> bounds(Planning planning) throws IOException;

    /**
     * Returns the number of parts if this partitioning dictates it; by default, nothing. Called in
     * {@code build()}, so it is also the place to refuse a mistake.
     */
    default OptionalInt partitions(Order order) {
      return OptionalInt.empty();
    }
  }

  /** A job's order. */
  interface Order extends Comparator<SortKey> {
    /**
     * Encodes an ordinary value of the first key, or a {@code List} of values of the leading keys.
     *
     * @throws IllegalArgumentException if a value does not suit its key
     */
    SortKey key(Object value);
  }

  /** What a {@link ByRange} may ask at submission. */
  interface Planning {
    /** Returns the number of parts. */
    int partitions();

    /** Returns the job's order. */
    Order order();

    /**
     * Runs a sampler and returns its keys in order. Records that must stay in one part, such as
     * those of a group, come as one key with their weights added up.
     */
    List<SampledKey> sample(Sampler sampler) throws IOException;
  }
}
