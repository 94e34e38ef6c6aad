package dev.sortjobs.hadoop.engine;

import java.util.Arrays;

/**
 * Sorts signed 64-bit windows, and an offset with each, by most significant digits first. Stable.
 * Each pass takes its digit from the bits in which its range really varies, so shared leading bits
 * cost nothing, and at most 13 passes touch any element.
 */
final class RadixSorter {
  /** Below this, counting costs more than insertion's mispredicted branches. */
  private static final int INSERTION_LIMIT = 24;

  /** Scattering out of cache is fastest with about as many open targets as L2 has lines. */
  private static final int LARGE_DIGIT_BITS = 11;

  /** Ranges up to 2 to this power fit L2, and get a bucket per element to finish in one pass. */
  private static final int CACHED_DIGIT_BITS = 14;

  private final int[][] bucketEndsByLevel = new int[14][0];
  private long[] windows = new long[0];
  private int[] offsets = new int[0];
  private long[] spareWindows = new long[0];
  private int[] spareOffsets = new int[0];

  /** Sets the arrays that the following calls sort. */
  void attach(long[] windows, int[] offsets) {
    this.windows = windows;
    this.offsets = offsets;
    if (spareWindows.length != windows.length) {
      spareWindows = new long[0];
      spareOffsets = new int[windows.length];
      spareWindows = new long[windows.length];
    }
  }

  void sort(int from, int to) {
    if (to - from <= INSERTION_LIMIT) {
      insertionSort(from, to);
    } else {
      radixSort(from, to, 0);
    }
  }

  private void radixSort(int from, int to, int level) {
    long min = windows[from];
    long max = min;
    for (int index = from + 1; index < to; index++) {
      min = Math.min(min, windows[index]);
      max = Math.max(max, windows[index]);
    }
    if (min == max) {
      return;
    }
    int sizeBits = 32 - Integer.numberOfLeadingZeros(to - from - 1);
    int digitBits = sizeBits <= CACHED_DIGIT_BITS ? sizeBits : LARGE_DIGIT_BITS;
    int shift = Math.max(0, 64 - Long.numberOfLeadingZeros(max - min) - digitBits);
    int buckets = (int) ((max - min) >>> shift) + 1;
    if (bucketEndsByLevel[level].length < buckets) {
      bucketEndsByLevel[level] = new int[1 << digitBits];
    }
    int[] bucketEnds = bucketEndsByLevel[level];
    Arrays.fill(bucketEnds, 0, buckets, 0);
    count(from, to, min, shift, bucketEnds);
    int largest = startsFromCounts(from, bucketEnds, buckets);
    scatter(from, to, min, shift, bucketEnds);
    if (shift == 0) {
      return;
    }
    // Neighbouring small buckets share one insertion sort, which then moves few elements.
    int unsortedFrom = from;
    if (largest > INSERTION_LIMIT) {
      for (int bucket = 0, start = from; bucket < buckets; start = bucketEnds[bucket++]) {
        if (bucketEnds[bucket] - start > INSERTION_LIMIT) {
          insertionSort(unsortedFrom, start);
          radixSort(start, bucketEnds[bucket], level + 1);
          unsortedFrom = bucketEnds[bucket];
        }
      }
    }
    insertionSort(unsortedFrom, to);
  }

  private void count(int from, int to, long min, int shift, int[] counts) {
    long[] windows = this.windows;
    for (int index = from; index < to; index++) {
      counts[(int) ((windows[index] - min) >>> shift)]++;
    }
  }

  /** Replaces each count by its bucket's start, and returns the largest count. */
  private static int startsFromCounts(int from, int[] counts, int buckets) {
    int largest = 0;
    for (int bucket = 0, start = from; bucket < buckets; bucket++) {
      int count = counts[bucket];
      largest = Math.max(largest, count);
      counts[bucket] = start;
      start += count;
    }
    return largest;
  }

  private void scatter(int from, int to, long min, int shift, int[] nextSlots) {
    long[] windows = this.windows;
    int[] offsets = this.offsets;
    long[] spareWindows = this.spareWindows;
    int[] spareOffsets = this.spareOffsets;
    // Every range borrows the start of the spare arrays, which therefore stays in cache.
    System.arraycopy(windows, from, spareWindows, 0, to - from);
    System.arraycopy(offsets, from, spareOffsets, 0, to - from);
    for (int index = 0; index < to - from; index++) {
      long window = spareWindows[index];
      int slot = nextSlots[(int) ((window - min) >>> shift)]++;
      windows[slot] = window;
      offsets[slot] = spareOffsets[index];
    }
  }

  private void insertionSort(int from, int to) {
    long[] windows = this.windows;
    int[] offsets = this.offsets;
    for (int index = from + 1; index < to; index++) {
      long window = windows[index];
      if (windows[index - 1] > window) {
        int offset = offsets[index];
        int slot = index;
        do {
          windows[slot] = windows[slot - 1];
          offsets[slot] = offsets[slot - 1];
        } while (--slot > from && windows[slot - 1] > window);
        windows[slot] = window;
        offsets[slot] = offset;
      }
    }
  }
}
