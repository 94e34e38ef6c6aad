package dev.sortjobs.hadoop.engine;

import dev.sortjobs.api.internal.Bytes;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;

/** Reads what {@link RunWriter} wrote, holding one block. */
final class RunReader implements Closeable {
  final RecordView record = new RecordView();

  /** How many leading bytes the record's key shares with the previous one's. */
  int shared;

  private final InputStream input;
  private final Blocks blocks;
  private final Heartbeat heartbeat;
  private byte[] keptKey = new byte[Bytes.SLACK];
  private int position;
  private int end;

  RunReader(InputStream input, Heartbeat heartbeat) {
    this.input = input;
    this.blocks = new Blocks(input);
    this.heartbeat = heartbeat;
  }

  /** Must be called first. */
  RunHeader readHeader() throws IOException {
    blocks.read();
    return new RunHeader(
        Bytes.littleEndian(blocks.bytes(), Blocks.CONTENT_START),
        (int) Bytes.littleEndian(blocks.bytes(), Blocks.CONTENT_START + 8));
  }

  /** Moves to the next record. Must not be called again once it has returned false. */
  boolean advance() throws IOException {
    if (position == end && !readBlock()) {
      return false;
    }
    RecordView record = this.record;
    byte[] block = record.valueBytes;
    int at = position;
    long head = Bytes.littleEndian(block, at);
    if ((head & 0xFF) == RunWriter.NEW_ORIGIN) {
      record.origin = (int) (head >>> 32);
      at += 8;
      head = Bytes.littleEndian(block, at);
    }
    int shared = (int) head & 0xFF;
    int stored = (int) head >>> 8 & 0xFF;
    int valueLength = (int) head >>> 16;
    at += 4;
    if (shared == RunWriter.LARGE_LENGTHS) {
      long lengths = Bytes.littleEndian(block, at + 4);
      shared = (int) (head >>> 32);
      stored = (int) lengths;
      valueLength = (int) (lengths >>> 32);
      at += 12;
    }
    if (shared < RunWriter.MIN_OMITTED_BYTES) {
      // Storing a reference costs the collector's barrier, so only when it changes.
      if (record.keyBytes != block) {
        record.keyBytes = block;
      }
      record.keyStart = at;
      record.keyLength = stored;
    } else {
      keepKey(shared, shared + stored);
      Bytes.copy(block, at, keptKey, shared, stored);
    }
    this.shared = shared;
    record.valueStart = at + stored;
    record.valueLength = valueLength;
    position = at + stored + valueLength;
    return true;
  }

  /** Moves the start of the current key out of the block, as the start of a key of this length. */
  private void keepKey(int keptLength, int keyLength) {
    if (record.keyBytes != keptKey || keyLength + Bytes.SLACK > keptKey.length) {
      keptKey = Bytes.withRoom(keptKey, keyLength);
      System.arraycopy(record.keyBytes, record.keyStart, keptKey, 0, keptLength);
      record.keyBytes = keptKey;
      record.keyStart = 0;
    }
    record.keyLength = keyLength;
  }

  private boolean readBlock() throws IOException {
    keepKey(record.keyLength, record.keyLength);
    boolean hasContent = blocks.read();
    record.valueBytes = blocks.bytes();
    position = Blocks.CONTENT_START;
    end = blocks.end();
    heartbeat.beat(end);
    return hasContent;
  }

  @Override
  public void close() throws IOException {
    input.close();
  }
}
