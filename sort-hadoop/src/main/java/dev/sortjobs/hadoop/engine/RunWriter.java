package dev.sortjobs.hadoop.engine;

import dev.sortjobs.api.internal.Bytes;
import java.io.IOException;
import java.io.OutputStream;

/**
 * Writes sorted records as runs of {@link Blocks}. A record is a 4-byte head, its key and its
 * value. The head says how many leading bytes the key shares with the previous one, which tells the
 * merge where they first differ. If they are many they are left out, which keeps the shuffle near
 * the input's size; short keys stay whole, so that they can be read in place.
 *
 * <p>A head holds the shared length (1 byte), the stored key's length (1) and the value's (2). In
 * place of the shared length, two marks introduce a new origin and a record with larger lengths.
 */
public final class RunWriter {
  static final int NEW_ORIGIN = 0xFE;
  static final int LARGE_LENGTHS = 0xFF;

  /** From this many shared bytes on, they are left out. */
  static final int MIN_OMITTED_BYTES = 12;

  private static final int MAX_HEAD_BYTES = 24;

  private final Heartbeat heartbeat;
  private OutputStream output = OutputStream.nullOutputStream();
  private byte[] block = new byte[Blocks.TARGET_BYTES + 1024];
  private int end;

  /** Where the block holds the previous key whole, or else -1, and it is in {@link #keptKey}. */
  private int previousStart;

  private byte[] keptKey = new byte[Bytes.SLACK];
  private int previousLength;
  private int previousOrigin;
  private long records;

  public RunWriter(Heartbeat heartbeat) {
    this.heartbeat = heartbeat;
  }

  /** Starts a run. */
  public void begin(OutputStream output, RunHeader header) throws IOException {
    this.output = output;
    previousStart = -1;
    previousLength = 0;
    previousOrigin = 0;
    Bytes.putLittleEndian(block, Blocks.CONTENT_START, header.recordsInEarlierParts());
    Bytes.putLittleEndian(block, Blocks.CONTENT_START + 8, header.largestRecord());
    end = Blocks.CONTENT_START + 16;
    flush();
  }

  /** Writes the remaining records of a cursor, as coming from one origin. */
  public void writeAll(RecordCursor cursor, int origin) throws IOException {
    setOrigin(origin);
    for (RecordView record = cursor.next(); record != null; record = cursor.next()) {
      append(record);
    }
  }

  public void write(RecordView record, int origin) throws IOException {
    setOrigin(origin);
    append(record);
  }

  /** A mark goes into the block of the next record, which always has room for it. */
  private void setOrigin(int origin) {
    if (origin != previousOrigin) {
      previousOrigin = origin;
      Bytes.putLittleEndian(block, end, (long) origin << 32 | NEW_ORIGIN);
      end += 8;
    }
  }

  private void append(RecordView record) throws IOException {
    byte[] key = record.keyBytes;
    int keyStart = record.keyStart;
    int keyLength = record.keyLength;
    int valueLength = record.valueLength;
    int shared =
        Bytes.sharedLength(
            previousStart < 0 ? keptKey : block,
            Math.max(0, previousStart),
            key,
            keyStart,
            Math.min(previousLength, keyLength));
    int omitted = shared < MIN_OMITTED_BYTES ? 0 : shared;
    int stored = keyLength - omitted;
    int at = end;
    if (at + MAX_HEAD_BYTES + stored + valueLength + Bytes.SLACK > block.length) {
      block = Bytes.withRoom(block, at + MAX_HEAD_BYTES + stored + valueLength);
    }
    byte[] block = this.block;
    if (shared < NEW_ORIGIN && stored <= 0xFF && valueLength <= 0xFFFF) {
      Bytes.putLittleEndian(block, at, (long) valueLength << 16 | (long) stored << 8 | shared);
      at += 4;
    } else {
      Bytes.putLittleEndian(block, at, (long) shared << 32 | LARGE_LENGTHS);
      Bytes.putLittleEndian(block, at + 8, (long) valueLength << 32 | stored);
      at += 16;
    }
    if (key == record.valueBytes && keyStart + keyLength == record.valueStart) {
      Bytes.copy(key, keyStart + omitted, block, at, stored + valueLength);
    } else {
      Bytes.copy(key, keyStart + omitted, block, at, stored);
      Bytes.copy(record.valueBytes, record.valueStart, block, at + stored, valueLength);
    }
    previousStart = at;
    previousLength = keyLength;
    end = at + stored + valueLength;
    records++;
    if (omitted > 0) {
      keep(key, keyStart);
    }
    if (end >= Blocks.TARGET_BYTES) {
      flush();
    }
  }

  private void keep(byte[] key, int keyStart) {
    if (previousLength + Bytes.SLACK > keptKey.length) {
      keptKey = Bytes.withRoom(keptKey, previousLength);
    }
    System.arraycopy(key, keyStart, keptKey, 0, previousLength);
    previousStart = -1;
  }

  /** Ends the run. */
  public void finish() throws IOException {
    if (previousLength == 0) {
      // With no record, the block holds at most a mark, which a reader would not expect alone.
      end = Blocks.CONTENT_START;
    } else if (end > Blocks.CONTENT_START) {
      flush();
    }
    flush();
  }

  /** Returns the number of records written, in all runs. */
  public long records() {
    return records;
  }

  private void flush() throws IOException {
    if (previousStart >= 0) {
      keep(block, previousStart);
    }
    Blocks.write(block, end, output);
    heartbeat.beat(end);
    end = Blocks.CONTENT_START;
  }
}
