package dev.sortjobs.hadoop.engine;

import java.io.Serializable;

/**
 * Which of the sorted records are kept. The rules apply in the order given here. Applying them to
 * any part of the input first never changes the result, so map tasks do.
 *
 * @param unique whether only the first record of each key is kept
 * @param limitPerGroup how many are kept of each group
 * @param limit how many are kept in all
 */
public record Selection(boolean unique, long limitPerGroup, long limit) implements Serializable {
  public static final long UNLIMITED = Long.MAX_VALUE;

  public boolean keepsAll() {
    return !thinsOut() && limit == UNLIMITED;
  }

  /** Returns whether records may be dropped from the middle of the order. */
  public boolean thinsOut() {
    return unique || limitPerGroup != UNLIMITED;
  }

  public boolean hasLimit() {
    return limit != UNLIMITED || limitPerGroup != UNLIMITED;
  }
}
