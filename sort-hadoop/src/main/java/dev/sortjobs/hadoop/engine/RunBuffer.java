package dev.sortjobs.hadoop.engine;

import dev.sortjobs.api.internal.Bytes;
import java.util.Arrays;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Collects records in memory and sorts them by key, stably. Records lie in one array in order of
 * arrival, each as two lengths, key and value. The sort moves only offsets and 8-byte windows of
 * the keys, and goes back to the records only for those whose windows tie.
 *
 * <p>Keys must consist of whole encoded fields, after a prefix of fixed length. No field starts
 * with a zero byte, so padding a window with zeros keeps the order.
 */
public final class RunBuffer {
  /** Memory per record besides its key and value: lengths, and two windows and offsets. */
  public static final int OVERHEAD_BYTES = 32;

  private static final int LENGTHS_BYTES = 8;
  private static final int INDEX_BYTES = OVERHEAD_BYTES - LENGTHS_BYTES;
  private static final int FIRST_STEP_BYTES = 512 << 10;

  private static final int RECORDS_TO_JUDGE_BY = 4;

  /** Records touched together, so that their cache misses overlap. */
  private static final int PREFETCH_BATCH = 32;

  private final int budgetBytes;
  private final RadixSorter radixSorter = new RadixSorter();
  private byte[] records = new byte[Bytes.SLACK];
  private long[] windows = new long[0];
  private int[] offsets = new int[0];
  private long expectedValueBytes;
  private int used;
  private int count;
  private int largestRecord;

  /** For each range whose ties are being broken: its next index, its end and its windows' depth. */
  private int[] openRanges = new int[3 * 16];

  /** Creates a buffer that grows to about this size, and beyond only for one larger record. */
  public RunBuffer(int budgetBytes) {
    this.budgetBytes = budgetBytes;
  }

  /** Tells about how many bytes of values are to come, so that the buffer can grow in one step. */
  public void expect(long valueBytes) {
    expectedValueBytes = valueBytes;
  }

  public int budgetBytes() {
    return budgetBytes;
  }

  public int size() {
    return count;
  }

  /** Returns the most bytes that key and value of one record have. */
  public int largestRecord() {
    return largestRecord;
  }

  /** Returns a mark that tells the records added so far from later ones, for {@link #rankOf}. */
  public int mark() {
    return used;
  }

  public void clear() {
    used = 0;
    count = 0;
    largestRecord = 0;
  }

  /** Copies a record from arrays with slack, unless the buffer is full. It never is when empty. */
  public boolean tryAdd(byte[] key, int keyLength, byte[] value, int valueStart, int valueLength) {
    int size = LENGTHS_BYTES + keyLength + valueLength;
    if ((count == offsets.length || size > records.length - Bytes.SLACK - used) && !tryGrow(size)) {
      return false;
    }
    byte[] records = this.records;
    int offset = used;
    Bytes.putLittleEndian(records, offset, (long) valueLength << 32 | keyLength);
    if (keyLength <= 8) {
      Bytes.putLittleEndian(records, offset + LENGTHS_BYTES, Bytes.littleEndian(key, 0));
    } else {
      Bytes.copy(key, 0, records, offset + LENGTHS_BYTES, keyLength);
    }
    Bytes.copy(value, valueStart, records, offset + LENGTHS_BYTES + keyLength, valueLength);
    windows[count] = Bytes.window(key, 0, keyLength) ^ Long.MIN_VALUE;
    offsets[count++] = offset;
    used = offset + size;
    largestRecord = Math.max(largestRecord, keyLength + valueLength);
    return true;
  }

  /** Divides more of the budget between records and index, in the proportion seen so far. */
  private boolean tryGrow(int size) {
    long recordBytes = (long) used + size;
    long neededBytes = recordBytes + (count + 1L) * INDEX_BYTES;
    if (count > 0 && neededBytes > budgetBytes * 0.9) {
      return false;
    }
    long step = Math.max(FIRST_STEP_BYTES, 4 * neededBytes);
    if (count >= RECORDS_TO_JUDGE_BY) {
      // One copy of a small buffer, and room to spare for a later task with a little more input.
      step =
          Math.max(
              step, (long) (1.1 * expectedValueBytes / Math.max(1, valueBytes()) * neededBytes));
    }
    // While it is copied a buffer exists twice, so the last step starts from at most half.
    double growth =
        Math.max(1, (double) (2 * step > budgetBytes ? budgetBytes : step) / neededBytes);
    records = Arrays.copyOf(records, (int) (recordBytes * growth) + Bytes.SLACK);
    offsets = Arrays.copyOf(offsets, (int) ((count + 1) * growth));
    windows = Arrays.copyOf(windows, offsets.length);
    return true;
  }

  private long valueBytes() {
    long bytes = 0;
    for (int index = 0; index < count; index++) {
      bytes += Bytes.littleEndian(records, offsets[index]) >>> 32;
    }
    return bytes;
  }

  /** Sorts the records. Add no more before {@link #clear} or {@link #retain}. */
  public void sort() {
    radixSorter.attach(windows, offsets);
    radixSorter.sort(0, count);
    // A stack instead of recursion, because keys of megabytes can nest ties thousands deep.
    int top = 0;
    int next = 0;
    int end = count;
    int depth = 0;
    while (true) {
      int tieStart = firstTie(next, end);
      if (tieStart < end) {
        next = endOfTie(tieStart, end);
        int deeper = sortTie(tieStart, next, depth + 8);
        if (deeper >= 0) {
          if (top == openRanges.length) {
            openRanges = Arrays.copyOf(openRanges, 2 * top);
          }
          openRanges[top++] = next;
          openRanges[top++] = end;
          openRanges[top++] = depth;
          end = next;
          next = tieStart;
          depth = deeper;
        }
      } else if (top > 0) {
        depth = openRanges[--top];
        end = openRanges[--top];
        next = openRanges[--top];
      } else {
        return;
      }
    }
  }

  private int firstTie(int from, int to) {
    for (int index = from + 1; index < to; index++) {
      if (windows[index] == windows[index - 1]) {
        return index - 1;
      }
    }
    return to;
  }

  private int endOfTie(int from, int to) {
    int end = from + 2;
    while (end < to && windows[end] == windows[from]) {
      end++;
    }
    return end;
  }

  /** Sorts records that agree up to a depth by their next windows; returns their depth, or -1. */
  private int sortTie(int from, int to, int tiedDepth) {
    if (keyLength(offsets[from]) < tiedDepth) {
      return -1;
    }
    int depth = tiedDepth;
    if (!loadWindows(from, to, depth)) {
      if (keyLength(offsets[from]) < depth + 8) {
        return -1;
      }
      depth = sharedDepth(from, to, depth + 8);
      if (!loadWindows(from, to, depth)) {
        return -1;
      }
    }
    radixSorter.sort(from, to);
    return depth;
  }

  /** Loads the windows at a depth that no key ends before, and returns whether any two differ. */
  private boolean loadWindows(int from, int to, int depth) {
    long anyBits = 0;
    long allBits = -1;
    for (int index = from; index < to; index++) {
      int offset = offsets[index];
      int available = keyLength(offset) - depth;
      long window =
          available == 0 ? 0 : Bytes.window(records, offset + LENGTHS_BYTES + depth, available);
      windows[index] = window ^ Long.MIN_VALUE;
      anyBits |= window;
      allBits &= window;
    }
    return anyBits != allBits;
  }

  private int sharedDepth(int from, int to, int depth) {
    int first = offsets[from] + LENGTHS_BYTES + depth;
    int shared = keyLength(offsets[from]) - depth;
    for (int index = from + 1; index < to && shared > 0; index++) {
      int offset = offsets[index];
      int limit = Math.min(shared, keyLength(offset) - depth);
      shared = Bytes.sharedLength(records, first, records, offset + LENGTHS_BYTES + depth, limit);
    }
    return depth + shared;
  }

  private int keyLength(int offset) {
    return (int) Bytes.littleEndian(records, offset);
  }

  /** Counts the sorted records with a smaller key, or an equal one and added before the mark. */
  public int rankOf(byte[] key, int mark) {
    int low = 0;
    int high = count;
    while (low < high) {
      int middle = (low + high) >>> 1;
      int offset = offsets[middle];
      int start = offset + LENGTHS_BYTES;
      int order =
          Arrays.compareUnsigned(records, start, start + keyLength(offset), key, 0, key.length);
      if (order < 0 || (order == 0 && offset < mark)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** Returns the sorted records between two ranks, without the first bytes of their keys. */
  public RecordCursor cursor(int from, int to, int prefixLength, int origin) {
    return new Cursor(from, to, prefixLength, origin);
  }

  /** Shows the sorted records to a filter, and goes on collecting with those that it accepts. */
  public void retain(int prefixLength, Predicate<RecordView> filter) {
    Cursor cursor = new Cursor(0, count, prefixLength, 0);
    int kept = 0;
    for (RecordView record = cursor.next(); record != null; record = cursor.next()) {
      if (filter.test(record)) {
        offsets[kept++] = offsets[cursor.next - 1];
      }
    }
    Arrays.sort(offsets, 0, kept);
    used = 0;
    for (count = 0; count < kept; count++) {
      long lengths = Bytes.littleEndian(records, offsets[count]);
      int size = LENGTHS_BYTES + (int) lengths + (int) (lengths >>> 32);
      System.arraycopy(records, offsets[count], records, used, size);
      windows[count] = Bytes.window(records, used + LENGTHS_BYTES, (int) lengths) ^ Long.MIN_VALUE;
      offsets[count] = used;
      used += size;
    }
  }

  private final class Cursor implements RecordCursor {
    private final RecordView view = new RecordView();
    private final int end;
    private final int prefixLength;
    private int next;
    private int prefetched;

    /** Only keeps the compiler from dropping the loads that prefetch. */
    @SuppressWarnings("unused")
    private int touched;

    Cursor(int from, int to, int prefixLength, int origin) {
      this.next = from;
      this.prefetched = from;
      this.end = to;
      this.prefixLength = prefixLength;
      view.keyBytes = records;
      view.valueBytes = records;
      view.origin = origin;
    }

    @Override
    public @Nullable RecordView next() {
      if (next == prefetched && !prefetch()) {
        return null;
      }
      int offset = offsets[next++];
      long lengths = Bytes.littleEndian(records, offset);
      view.keyStart = offset + LENGTHS_BYTES + prefixLength;
      view.keyLength = (int) lengths - prefixLength;
      view.valueStart = offset + LENGTHS_BYTES + (int) lengths;
      view.valueLength = (int) (lengths >>> 32);
      return view;
    }

    private boolean prefetch() {
      prefetched = Math.min(end, next + PREFETCH_BATCH);
      int last = records.length - 1;
      int reach = Math.min(128, used / Math.max(1, count) + 12);
      int sum = 0;
      for (int index = next; index < prefetched; index++) {
        int offset = offsets[index];
        sum += records[offset];
        sum += records[Math.min(last, offset + reach)];
        if (reach > 64) {
          sum += records[Math.min(last, offset + 64)];
        }
      }
      touched = sum;
      return next < end;
    }
  }
}
