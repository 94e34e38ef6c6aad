package dev.sortjobs.hadoop.task;

import dev.sortjobs.api.Bound;
import dev.sortjobs.hadoop.engine.RunBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * Finds a job's bounds in one map task's sorted buffers. A bound among equal keys lies at a
 * position in the input, so it is turned into a mark in the buffer as the task reads past that
 * position.
 */
public final class RangeCuts {
  private static final int ALL_AFTER = 0;
  private static final int ALL_BEFORE = Integer.MAX_VALUE;

  private final List<Bound> bounds;
  private final byte[][] keys;
  private final int[] marks;

  /** The bounds that lie in this task's input, by position. */
  private final List<Integer> own = new ArrayList<>();

  private int passed;

  RangeCuts(List<Bound> bounds, int split) {
    this.bounds = bounds;
    this.keys = new byte[bounds.size()][];
    this.marks = new int[bounds.size()];
    for (int index = 0; index < keys.length; index++) {
      Bound bound = bounds.get(index);
      keys[index] = keyOf(bound);
      marks[index] = bound.split() < split ? ALL_AFTER : ALL_BEFORE;
      if (bound.split() == split) {
        own.add(index);
      }
    }
    own.sort(Comparator.comparingLong(index -> bounds.get(index).position()));
  }

  /** Returns the bytes with which a bound compares to encoded keys. */
  public static byte[] keyOf(Bound bound) {
    byte[] key = bound.key().toByteArray();
    if (bound.isAfterKey()) {
      // No field starts with 0xFF, so this follows every key that starts with the bound's.
      key = Arrays.copyOf(key, key.length + 1);
      key[key.length - 1] = (byte) 0xFF;
    }
    return key;
  }

  /** Marks the bounds up to a position, and returns the position of the next. */
  long pass(long position, int mark) {
    for (; passed < own.size(); passed++) {
      long next = bounds.get(own.get(passed)).position();
      if (next > position) {
        return next;
      }
      marks[own.get(passed)] = mark;
    }
    return Long.MAX_VALUE;
  }

  /** Notes that the buffer was emptied, so all that it will hold follows the passed bounds. */
  void restart() {
    for (int index = 0; index < passed; index++) {
      marks[own.get(index)] = ALL_AFTER;
    }
  }

  /** Returns the rank at which a part ends in the sorted buffer. */
  int endOf(int part, RunBuffer buffer) {
    return part < keys.length ? buffer.rankOf(keys[part], marks[part]) : buffer.size();
  }
}
