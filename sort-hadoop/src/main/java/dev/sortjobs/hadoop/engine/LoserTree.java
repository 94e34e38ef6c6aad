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
 */
final class LoserTree implements RecordCursor {
  private static final int COLUMN_BYTES = 5;
  private static final int VALUE_BITS = 8 * COLUMN_BYTES;

  /** More columns than the longest key has. */
  private static final long COLUMNS = (1L << (63 - VALUE_BITS)) - 2;

  private static final long SAME_KEY = 0;
  private static final long EXHAUSTED = Long.MAX_VALUE;

  private final RunReader[] runs;
  private final int[] losers;
  private final long[] loserCodes;
  private int winner;
  private long winnerCode;
  private boolean started;

  LoserTree(List<RunReader> runs) {
    this.runs = runs.toArray(new RunReader[0]);
    this.losers = new int[runs.size()];
    this.loserCodes = new long[runs.size()];
    this.winnerCode = EXHAUSTED;
  }

  @Override
  public @Nullable RecordView next() throws IOException {
    if (winnerCode == EXHAUSTED) {
      return start();
    }
    int candidate = winner;
    RunReader run = runs[candidate];
    RecordView record = run.record;
    int origin = record.origin;
    long code = EXHAUSTED;
    if (run.advance()) {
      if (run.shared < record.keyLength) {
        code = code(record, run.shared);
      } else if (record.origin == origin) {
        return record;
      } else {
        code = SAME_KEY;
      }
    }
    int[] losers = this.losers;
    long[] loserCodes = this.loserCodes;
    for (int node = (candidate + runs.length) >>> 1; node > 0; node >>>= 1) {
      long otherCode = loserCodes[node];
      if (otherCode == code) {
        candidate = breakTie(node, candidate, code);
      } else {
        long otherWins = (otherCode - code) >> 63;
        long codeSwap = (otherCode ^ code) & otherWins;
        int runSwap = (losers[node] ^ candidate) & (int) otherWins;
        loserCodes[node] = otherCode ^ codeSwap;
        losers[node] ^= runSwap;
        code ^= codeSwap;
        candidate ^= runSwap;
      }
    }
    winner = candidate;
    winnerCode = code;
    return code == EXHAUSTED ? null : runs[candidate].record;
  }

  private @Nullable RecordView start() throws IOException {
    if (!started && runs.length > 0) {
      started = true;
      playSubtree(1);
    }
    return winnerCode == EXHAUSTED ? null : runs[winner].record;
  }

  /** Plays the first matches under a node, leaving their winner in the fields. */
  private void playSubtree(int node) throws IOException {
    if (node >= runs.length) {
      winner = node - runs.length;
      winnerCode = runs[winner].advance() ? code(runs[winner].record, 0) : EXHAUSTED;
      return;
    }
    playSubtree(2 * node);
    int left = winner;
    long leftCode = winnerCode;
    playSubtree(2 * node + 1);
    losers[node] = leftCode < winnerCode ? winner : left;
    loserCodes[node] = Math.max(leftCode, winnerCode);
    if (leftCode == winnerCode) {
      winner = breakTie(node, winner, winnerCode);
    } else if (leftCode < winnerCode) {
      winner = left;
      winnerCode = leftCode;
    }
  }

  /** Decides between equal codes, leaves the loser in the node and returns the winner. */
  private int breakTie(int node, int candidate, long code) {
    if (code == EXHAUSTED) {
      return candidate;
    }
    int other = losers[node];
    RecordView mine = runs[candidate].record;
    RecordView theirs = runs[other].record;
    int shorter = Math.min(mine.keyLength, theirs.keyLength);
    int shared = shorter;
    if (code != SAME_KEY) {
      int known = Math.min(shorter, (int) (COLUMNS - (code >>> VALUE_BITS) + 1) * COLUMN_BYTES);
      shared =
          known + Bytes.sharedLength(mine.keyBytes, known, theirs.keyBytes, known, shorter - known);
    }
    int order =
        shared < shorter
            ? (mine.keyBytes[shared] & 0xFF) - (theirs.keyBytes[shared] & 0xFF)
            : mine.keyLength - theirs.keyLength;
    boolean otherWins = order == 0 ? theirs.origin < mine.origin : order > 0;
    loserCodes[node] = order == 0 ? SAME_KEY : code(otherWins ? mine : theirs, shared);
    losers[node] = otherWins ? candidate : other;
    return otherWins ? other : candidate;
  }

  private static long code(RecordView record, int firstDifference) {
    int column = firstDifference / COLUMN_BYTES;
    int start = column * COLUMN_BYTES;
    long value =
        Bytes.window(record.keyBytes, start, record.keyLength - start) >>> (64 - VALUE_BITS);
    return (COLUMNS - column) << VALUE_BITS | value;
  }
}
