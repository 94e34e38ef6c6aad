package dev.sortjobs.api;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.Serializable;

/**
 * Says which sort keys form one group: one reduce call, in one part. Partitioning sees the group
 * alone, so the two cannot disagree. Implement {@link Derived}, or take one from {@link Groupings}.
 */
public sealed interface Grouping extends Serializable {
  /** Returns the number of fields that identify a group. */
  int fields();

  /**
   * Keys whose first fields are equal form a group.
   *
   * @param fields how many
   */
  record Leading(int fields) implements Grouping {
    /** Checks that there is at least one field. */
    public Leading {
      checkArgument(fields >= 1, "A group needs at least 1 field, but got %s", fields);
    }
  }

  /**
   * Keys from which the same value is derived form a group. Groups are ordered by that value, in
   * the direction of the key's first field, and records within a group by the key.
   */
  @FunctionalInterface
  non-sealed interface Derived extends Grouping {
    /** Reads the sort key and writes {@link #fields()} fields, the same in every JVM. */
    void derive(KeyReader key, KeyWriter group);

    /** By default, one. */
    @Override
    default int fields() {
      return 1;
    }
  }
}
