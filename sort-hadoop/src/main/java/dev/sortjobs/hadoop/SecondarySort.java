package dev.sortjobs.hadoop;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import dev.sortjobs.api.Grouping;
import dev.sortjobs.api.Groupings;
import dev.sortjobs.api.Key;
import java.util.List;
import org.apache.hadoop.io.RawComparator;

/**
 * Builds a sort that orders records within groups. A group is never split, and groups are in order
 * across the parts unless {@link #hashed()}. Start with {@link SortJobs#secondary()}.
 */
public final class SecondarySort extends OrderedSort<SecondarySort> {
  SecondarySort() {
    declared.grouped = true;
  }

  /** Groups records by these keys. Those of {@link #orderBy} then order each group. */
  public SecondarySort groupBy(Key... keys) {
    checkArgument(keys.length > 0, "groupBy(...) needs at least one key");
    declared.groupKeys = List.of(keys);
    declared.grouping = Groupings.leadingFields(keys.length);
    return this;
  }

  /** Groups by the Mapper's key, or by the keys of {@link #orderBy}: see {@link Groupings}. */
  public SecondarySort groupBy(Grouping grouping) {
    declared.groupKeys = List.of();
    declared.grouping = requireNonNull(grouping);
    return this;
  }

  /** Groups the Mapper's keys by a comparator. Hadoop's own sort then runs, at its own speed. */
  @SuppressWarnings("rawtypes") // Hadoop's comparators implement the raw type.
  public SecondarySort groupingComparator(Class<? extends RawComparator> type) {
    declared.groupingComparator = creatable(type);
    return this;
  }

  /**
   * Leaves the parts in no order among themselves, and spreads groups by a hash with no sampling.
   */
  public SecondarySort hashed() {
    declared.ordered = false;
    return this;
  }

  /** Keeps only the first records of each group, before any Reducer sees them. */
  public SecondarySort limitPerGroup(long records) {
    checkArgument(records >= 1, "A limit per group must be at least 1, but got %s", records);
    declared.limitPerGroup = records;
    return this;
  }
}
