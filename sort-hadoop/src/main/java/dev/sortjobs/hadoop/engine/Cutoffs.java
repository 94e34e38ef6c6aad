package dev.sortjobs.hadoop.engine;

import dev.sortjobs.api.KeyReader;
import dev.sortjobs.api.internal.Bytes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Lets a map task drop most records of a top-N before storing them. Now and then the buffer is
 * sorted and pruned, and the last key that a limit admits is noted, overall and by group. A later
 * record with no smaller key cannot be in the result. Forgetting a cutoff is always safe.
 */
public final class Cutoffs {
  private static final int GROUP_SLOT_BITS = 14;
  private static final int GROUP_SLOTS = 1 << GROUP_SLOT_BITS;
  private static final int MAX_GROUP_CUTOFF_BYTES = 256;

  /** Few enough to be sorted in cache. */
  private static final int FIRST_PRUNING_SIZE = 1 << 13;

  private final Selection selection;
  private final int groupFields;
  private final KeyReader reader = new KeyReader();
  private final byte[] @Nullable [] byGroup = new byte[GROUP_SLOTS][];
  private final int[] groupLengths = new int[GROUP_SLOTS];
  private int likelyGroupLength = 1;
  private byte @Nullable [] overall;
  private long pruningSize = FIRST_PRUNING_SIZE;

  public Cutoffs(Selection selection, int groupFields) {
    this.selection = selection;
    this.groupFields = groupFields;
  }

  /** Returns whether a key, in an array with slack, is past a cutoff. */
  public boolean excludes(byte[] key, int length) {
    if (overall != null && reaches(key, length, overall, 0)) {
      return true;
    }
    if (selection.limitPerGroup() == Selection.UNLIMITED) {
      return false;
    }
    // Groups are mostly of one length, and a wrong guess at it only finds no cutoff.
    if (reachesGroupCutoff(key, length)) {
      return true;
    }
    int guess = likelyGroupLength;
    likelyGroupLength = groupEnd(key, 0, length);
    return likelyGroupLength != guess && reachesGroupCutoff(key, length);
  }

  private boolean reachesGroupCutoff(byte[] key, int length) {
    int slot = slot(key, 0, Math.min(length, likelyGroupLength));
    byte[] cutoff = byGroup[slot];
    return cutoff != null && reaches(key, length, cutoff, groupLengths[slot]);
  }

  /** Prunes the buffer if it has grown enough since the last time. */
  public void pruneIfDue(RunBuffer buffer, int prefixLength) {
    if (buffer.size() < pruningSize) {
      return;
    }
    Selector selector = new Selector(selection, groupFields, 0);
    buffer.sort();
    buffer.retain(
        prefixLength,
        record -> {
          boolean kept = selector.keeps(record);
          if (kept) {
            note(record, selector);
          }
          return kept;
        });
    pruningSize = Math.max(FIRST_PRUNING_SIZE, 4L * buffer.size());
  }

  private void note(RecordView record, Selector selector) {
    int from = record.keyStart;
    int to = from + record.keyLength;
    if (selector.isFull()) {
      overall = Bytes.padded(Arrays.copyOfRange(record.keyBytes, from, to));
    }
    if (selector.isGroupFull() && record.keyLength <= MAX_GROUP_CUTOFF_BYTES) {
      int groupEnd = groupEnd(record.keyBytes, from, to);
      // A key that ends with its group may lack fields, and so be the start of another group's.
      if (groupEnd < to) {
        int slot = slot(record.keyBytes, from, groupEnd);
        byGroup[slot] = Bytes.padded(Arrays.copyOfRange(record.keyBytes, from, to));
        groupLengths[slot] = groupEnd - from;
      }
    }
  }

  /** Returns whether the key starts as the cutoff does for some bytes, and is not smaller. */
  private static boolean reaches(byte[] key, int length, byte[] cutoff, int bytesInCommon) {
    int cutoffLength = cutoff.length - Bytes.SLACK;
    // Most keys differ from the cutoff in their first word. Zeros pad a cutoff as they do a window.
    long window = Bytes.window(key, 0, length);
    long cutoffWindow = Bytes.bigEndian(cutoff, 0);
    if (window != cutoffWindow) {
      return Long.numberOfLeadingZeros(window ^ cutoffWindow) >>> 3 >= bytesInCommon
          && Long.compareUnsigned(window, cutoffWindow) > 0;
    }
    int shared = Bytes.sharedLength(key, 0, cutoff, 0, Math.min(length, cutoffLength));
    return shared >= bytesInCommon
        && (shared == cutoffLength
            || (shared < length && (key[shared] & 0xFF) > (cutoff[shared] & 0xFF)));
  }

  private int groupEnd(byte[] key, int from, int to) {
    return reader.reset(key, from, to).skip(groupFields).position();
  }

  private static int slot(byte[] key, int from, int to) {
    long hash =
        to - from <= 8
            ? Bytes.window(key, from, to - from) * 0x9E3779B97F4A7C15L
            : Bytes.hash(key, from, to);
    return (int) (hash >>> (64 - GROUP_SLOT_BITS));
  }
}
