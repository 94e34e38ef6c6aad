package dev.sortjobs.hadoop.engine;

import dev.sortjobs.api.internal.Bytes;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Merges runs by key, then origin, with offset-value codes. A key is seen as columns of five bytes.
 * Its code, relative to a key that is not larger, holds the first column in which they differ and
 * its value there, arranged so that codes relative to the same key compare as their keys do. Each
 * node keeps its loser's code relative to the winner, so most matches are one comparison of longs
 * with no branch, however long the keys' shared prefixes are.
 *
 * <p>An entry of the tree is a code followed by its run's index.
 */
final class LoserTree implements RecordCursor {
  private static final int RUN_BITS = 9;
  static final int MAX_RUNS = 1 << RUN_BITS;

  private static final int COLUMN_BYTES = 5;
  private static final int VALUE_BITS = 8 * COLUMN_BYTES;

  /** The columns that codes tell apart, which cover 80 KB of a key. */
  private static final int COLUMNS = (1 << (63 - VALUE_BITS - RUN_BITS)) - 2;

  private static final long SAME_KEY = 0;
  private static final long DIFFERS_PAST_COLUMNS = MAX_RUNS;
  private static final long EXHAUSTED = Long.MAX_VALUE & -MAX_RUNS;

  private final RunReader[] runs;

  /** A power of two in length, so that every path is as long and its loop is predicted. */
  private final long[] losers;

  private long winner = EXHAUSTED;
  private boolean started;

  LoserTree(List<RunReader> runs) {
    this.runs = runs.toArray(new RunReader[0]);
    this.losers = new long[Integer.highestOneBit(Math.max(1, 2 * runs.size() - 1))];
  }

  @Override
  public @Nullable RecordView next() throws IOException {
    if (winner >= EXHAUSTED) {
      return start();
    }
    int index = runOf(winner);
    RunReader run = runs[index];
    RecordView record = run.record;
    int origin = record.origin;
    long entry = EXHAUSTED | index;
    if (run.advance()) {
      if (run.shared < record.keyLength) {
        entry = code(record, run.shared) | index;
      } else if (record.origin == origin) {
        return record;
      } else {
        entry = SAME_KEY | index;
      }
    }
    long[] losers = this.losers;
    for (int node = (index + losers.length) >>> 1; node > 0; node >>>= 1) {
      entry = play(losers, node, entry);
    }
    winner = entry;
    return entry >= EXHAUSTED ? null : runs[runOf(entry)].record;
  }

  private @Nullable RecordView start() throws IOException {
    if (!started) {
      started = true;
      winner = playSubtree(1);
    }
    return winner >= EXHAUSTED ? null : runs[runOf(winner)].record;
  }

  /** Plays the first matches under a node, and returns their winner. */
  private long playSubtree(int node) throws IOException {
    int index = node - losers.length;
    if (index >= 0) {
      boolean hasRecord = index < runs.length && runs[index].advance();
      return (hasRecord ? code(runs[index].record, 0) : EXHAUSTED) | index;
    }
    losers[node] = playSubtree(2 * node);
    return play(losers, node, playSubtree(2 * node + 1));
  }

  /** Plays an entry against a node's, leaves the loser in the node and returns the winner. */
  private long play(long[] losers, int node, long entry) {
    long other = losers[node];
    if ((other ^ entry) < MAX_RUNS) {
      return breakTie(node, entry);
    }
    long difference = other - entry;
    long ifOtherWins = difference & (difference >> 63);
    losers[node] = other - ifOtherWins;
    return entry + ifOtherWins;
  }

  private long breakTie(int node, long entry) {
    if (entry >= EXHAUSTED) {
      return entry;
    }
    long other = losers[node];
    RecordView mine = runs[runOf(entry)].record;
    RecordView theirs = runs[runOf(other)].record;
    int shorter = Math.min(mine.keyLength, theirs.keyLength);
    int shared = shorter;
    if (entry >= DIFFERS_PAST_COLUMNS) {
      int equalColumns = COLUMNS - Math.max(0, (int) (entry >>> (VALUE_BITS + RUN_BITS)) - 1);
      int known = Math.min(shorter, equalColumns * COLUMN_BYTES);
      shared =
          known
              + Bytes.sharedLength(
                  mine.keyBytes,
                  mine.keyStart + known,
                  theirs.keyBytes,
                  theirs.keyStart + known,
                  shorter - known);
    }
    int order =
        shared < shorter
            ? (mine.keyBytes[mine.keyStart + shared] & 0xFF)
                - (theirs.keyBytes[theirs.keyStart + shared] & 0xFF)
            : mine.keyLength - theirs.keyLength;
    boolean otherWins = order == 0 ? theirs.origin < mine.origin : order > 0;
    long loserCode = order == 0 ? SAME_KEY : code(otherWins ? mine : theirs, shared);
    losers[node] = loserCode | runOf(otherWins ? entry : other);
    return otherWins ? other : entry;
  }

  private static int runOf(long entry) {
    return (int) entry & (MAX_RUNS - 1);
  }

  private static long code(RecordView record, int firstDifference) {
    int column = firstDifference / COLUMN_BYTES;
    if (column >= COLUMNS) {
      return DIFFERS_PAST_COLUMNS;
    }
    int start = column * COLUMN_BYTES;
    long window = Bytes.window(record.keyBytes, record.keyStart + start, record.keyLength - start);
    return ((long) (COLUMNS - column) << VALUE_BITS | window >>> (64 - VALUE_BITS)) << RUN_BITS;
  }
}
