package dev.sortjobs.hadoop.io;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Buffers a file for one thread, as {@link UnlockedInput} does for reading. */
final class UnlockedOutput extends FilterOutputStream {
  private final byte[] buffer = new byte[32 << 10];
  private int used;

  UnlockedOutput(OutputStream file) {
    super(file);
  }

  @Override
  public void write(int value) throws IOException {
    if (used == buffer.length) {
      drain();
    }
    buffer[used++] = (byte) value;
  }

  @Override
  public void write(byte[] bytes, int from, int length) throws IOException {
    if (length > buffer.length - used) {
      drain();
      if (length > buffer.length) {
        out.write(bytes, from, length);
        return;
      }
    }
    System.arraycopy(bytes, from, buffer, used, length);
    used += length;
  }

  @Override
  public void flush() throws IOException {
    drain();
    out.flush();
  }

  private void drain() throws IOException {
    out.write(buffer, 0, used);
    used = 0;
  }
}
