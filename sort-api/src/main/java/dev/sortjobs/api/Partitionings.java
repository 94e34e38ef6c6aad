package dev.sortjobs.api;

import static com.google.common.base.Preconditions.checkArgument;

import dev.sortjobs.api.internal.Bytes;
import java.io.IOException;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;

/** The built-in partitionings. */
public final class Partitionings {
  private Partitionings() {}

  /** Spreads groups, or keys, by a hash of their encoded bytes. Parts are not ordered. */
  public static Partitioning.ByKey hash() {
    return new Hash();
  }

  /** Makes ranges with equal numbers of records, judged by a sample. */
  public static Partitioning.ByRange sampled(Sampler sampler) {
    return new SampledRanges(Objects.requireNonNull(sampler));
  }

  /**
   * Ends each part with a value, inclusive: 100 and 1000 make "to 100", "to 1000" and the rest. A
   * value belongs to the first key; a {@code List} holds values of several leading keys.
   */
  public static Partitioning.ByRange upperBounds(Object... values) {
    return new GivenBounds(spread(values), true);
  }

  /** Starts a new part with each value, as Hadoop's {@code TotalOrderPartitioner} does. */
  public static Partitioning.ByRange lowerBounds(Object... values) {
    return new GivenBounds(spread(values), false);
  }

  /** Java passes an array of numbers as one value. A {@code byte[]} is one. */
  private static Object[] spread(Object[] values) {
    Object only = values.length == 1 ? values[0] : values;
    if (only instanceof int[] || only instanceof long[] || only instanceof double[]) {
      Object[] numbers = new Object[Array.getLength(only)];
      Arrays.setAll(numbers, index -> Array.get(only, index));
      return numbers;
    }
    return values.clone();
  }

  private static final class Hash implements Partitioning.ByKey {
    private static final long serialVersionUID = 1L;

    @Override
    public int partition(KeyReader group, int partitions) {
      byte[] bytes = Bytes.withRoom(group.bytes(), group.end());
      return (int)
          (((Bytes.hash(bytes, group.position(), group.end()) >>> 32) * partitions) >>> 32);
    }
  }

  private static final class SampledRanges implements Partitioning.ByRange {
    private static final long serialVersionUID = 1L;

    private final Sampler sampler;

    SampledRanges(Sampler sampler) {
      this.sampler = sampler;
    }

    // Each part aims at an equal share of what is left, so a huge group costs only its own part.
    @Override
    public List<Bound> bounds(Partitioning.Planning planning) throws IOException {
      List<SampledKey> keys = planning.sample(sampler);
      double unassigned = 0;
      for (SampledKey key : keys) {
        unassigned += key.weight();
      }
      List<Bound> bounds = new ArrayList<>();
      double inPart = 0;
      for (SampledKey key : keys) {
        int partsLeft = planning.partitions() - bounds.size();
        if (partsLeft > 1 && inPart > 0 && inPart + key.weight() / 2 > unassigned / partsLeft) {
          bounds.add(Bound.at(key));
          unassigned -= inPart;
          inPart = 0;
        }
        inPart += key.weight();
      }
      return bounds;
    }
  }

  private static final class GivenBounds implements Partitioning.ByRange {
    private static final long serialVersionUID = 1L;

    private final Object[] values;
    private final boolean upper;

    GivenBounds(Object[] values, boolean upper) {
      for (Object value : values) {
        checkArgument(value != null, "A bound must not be null");
      }
      this.values = values;
      this.upper = upper;
    }

    @Override
    public OptionalInt partitions(Partitioning.Order order) {
      return OptionalInt.of(encode(order).size() + 1);
    }

    @Override
    public List<Bound> bounds(Partitioning.Planning planning) {
      return encode(planning.order());
    }

    private List<Bound> encode(Partitioning.Order order) {
      List<Bound> bounds = new ArrayList<>();
      for (int index = 0; index < values.length; index++) {
        SortKey key = order.key(values[index]);
        if (index > 0) {
          checkArgument(
              order.compare(bounds.get(index - 1).key(), key) < 0,
              "Bounds must be in the key's order, but '%s' does not come before '%s'",
              values[index - 1],
              values[index]);
        }
        bounds.add(upper ? Bound.after(key) : Bound.before(key));
      }
      return bounds;
    }
  }
}
