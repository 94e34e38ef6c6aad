package dev.sortjobs.hadoop.engine;

import dev.sortjobs.api.internal.Bytes;
import java.io.IOException;
import java.io.OutputStream;

/**
 * Writes sorted records as runs of {@link Blocks}. A record is a 4-byte head, the bytes of its key
 * that the previous key lacks, and its value. Dropping shared key bytes keeps the shuffle near the
 * input's size, and tells the merge where two keys first differ.
 *
 * <p>A head holds the shared length (1 byte), the rest's length (1) and the value's (2). In place
 * of the shared length, two marks introduce a new origin and a record with larger lengths.
 */
public final class RunWriter {
  static final int NEW_ORIGIN = 0xFE;
  static final int LARGE_LENGTHS = 0xFF;
  private static final int MAX_HEAD_BYTES = 24;

  private final Heartbeat heartbeat;
  private OutputStream output = OutputStream.nullOutputStream();
  private byte[] block = new byte[Blocks.TARGET_BYTES + 1024];
  private int end;
  private byte[] previousKey = new byte[Bytes.SLACK];
  private int previousLength;
  private int previousOrigin;
  private long records;

  public RunWriter(Heartbeat heartbeat) {
    this.heartbeat = heartbeat;
  }

  /** Starts a run. */
  public void begin(OutputStream output, RunHeader header) throws IOException {
    this.output = output;
    previousLength = 0;
    previousOrigin = 0;
    Bytes.putLittleEndian(block, Blocks.CONTENT_START, header.recordsInEarlierParts());
    Bytes.putLittleEndian(block, Blocks.CONTENT_START + 8, header.largestRecord());
    end = Blocks.CONTENT_START + 16;
    flush();
  }

  /** Writes the remaining records of a cursor, as coming from one origin. */
  public void writeAll(RecordCursor cursor, int origin) throws IOException {
    for (RecordView record = cursor.next(); record != null; record = cursor.next()) {
      write(record, origin);
    }
  }

  public void write(RecordView record, int origin) throws IOException {
    byte[] key = record.keyBytes;
    int keyLength = record.keyLength;
    int valueLength = record.valueLength;
    int shared =
        Bytes.sharedLength(
            previousKey, 0, key, record.keyStart, Math.min(previousLength, keyLength));
    int rest = keyLength - shared;
    if (end + MAX_HEAD_BYTES + rest + valueLength + Bytes.SLACK > block.length
        || keyLength + Bytes.SLACK > previousKey.length) {
      block = Bytes.withRoom(block, end + MAX_HEAD_BYTES + rest + valueLength);
      previousKey = Bytes.withRoom(previousKey, keyLength);
    }
    int at = end;
    if (origin != previousOrigin) {
      previousOrigin = origin;
      Bytes.putLittleEndian(block, at, (long) origin << 32 | NEW_ORIGIN);
      at += 8;
    }
    if (shared < NEW_ORIGIN && rest <= 0xFF && valueLength <= 0xFFFF) {
      Bytes.putLittleEndian(block, at, (long) valueLength << 16 | (long) rest << 8 | shared);
      at += 4;
    } else {
      Bytes.putLittleEndian(block, at, (long) shared << 32 | LARGE_LENGTHS);
      Bytes.putLittleEndian(block, at + 8, (long) valueLength << 32 | rest);
      at += 16;
    }
    Bytes.copy(key, record.keyStart + shared, block, at, rest);
    Bytes.copy(record.valueBytes, record.valueStart, block, at + rest, valueLength);
    Bytes.copy(key, record.keyStart, previousKey, 0, keyLength);
    previousLength = keyLength;
    end = at + rest + valueLength;
    records++;
    if (end >= Blocks.TARGET_BYTES) {
      flush();
    }
  }

  /** Ends the run. */
  public void finish() throws IOException {
    if (end > Blocks.CONTENT_START) {
      flush();
    }
    flush();
  }

  /** Returns the number of records written, in all runs. */
  public long records() {
    return records;
  }

  private void flush() throws IOException {
    Blocks.write(block, end, output);
    heartbeat.beat(end);
    end = Blocks.CONTENT_START;
  }
}
