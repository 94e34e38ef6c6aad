package dev.sortjobs.hadoop.io;

import java.io.IOException;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSInputStream;

/**
 * Buffers a file for one thread. Hadoop's buffer takes a lock for each call, and formats such as
 * SequenceFile call it for each byte. Reads start small after a seek, and grow while they go on.
 */
final class UnlockedInput extends FSInputStream {
  static final int FIRST_READ_BYTES = 1 << 10;
  private static final int FULL_READ_BYTES = 64 << 10;

  private final FSDataInputStream file;
  private byte[] buffer = new byte[FIRST_READ_BYTES];
  private int readBytes = FIRST_READ_BYTES;
  private int position;
  private int limit;

  /** The file's offset at {@link #limit}. */
  private long offset;

  UnlockedInput(FSDataInputStream file) {
    this.file = file;
  }

  @Override
  public int read() throws IOException {
    return position < limit || fill() ? buffer[position++] & 0xFF : -1;
  }

  @Override
  public int read(byte[] target, int from, int length) throws IOException {
    if (position == limit && length >= FIRST_READ_BYTES) {
      int count = file.read(target, from, length);
      offset += Math.max(0, count);
      position = 0;
      limit = 0;
      readBytes = FIRST_READ_BYTES;
      return count;
    } else if (position == limit && length > 0 && !fill()) {
      return -1;
    }
    int count = Math.min(length, limit - position);
    System.arraycopy(buffer, position, target, from, count);
    position += count;
    return count;
  }

  private boolean fill() throws IOException {
    if (buffer.length < readBytes) {
      buffer = new byte[readBytes];
    }
    position = 0;
    limit = Math.max(0, file.read(buffer, 0, readBytes));
    offset += limit;
    readBytes = Math.min(FULL_READ_BYTES, 2 * readBytes);
    return limit > 0;
  }

  @Override
  public int read(long at, byte[] target, int from, int length) throws IOException {
    return file.read(at, target, from, length);
  }

  @Override
  public void seek(long target) throws IOException {
    if (target >= offset - limit && target <= offset) {
      position = (int) (target - offset + limit);
      return;
    }
    file.seek(target);
    offset = target;
    position = 0;
    limit = 0;
    readBytes = FIRST_READ_BYTES;
  }

  @Override
  public long getPos() {
    return offset - limit + position;
  }

  @Override
  public int available() throws IOException {
    return position < limit ? limit - position : file.available();
  }

  @Override
  public boolean seekToNewSource(long target) {
    return false;
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
