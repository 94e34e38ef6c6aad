package dev.sortjobs.hadoop.engine;

import dev.sortjobs.api.internal.Bytes;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.zip.CRC32C;

/**
 * The framing of a run: blocks, each after its length and checksum, up to an empty one. An instance
 * reads them one at a time. Runs live only as long as their job, so the format has no version.
 */
public final class Blocks {
  /** Where a block's content starts in its array. */
  static final int CONTENT_START = 8;

  /** Large enough to make system calls cheap, small enough for hundreds of open runs. */
  static final int TARGET_BYTES = 64 << 10;

  private final InputStream input;
  private final CRC32C checksum = new CRC32C();
  private byte[] bytes = new byte[CONTENT_START + Bytes.SLACK];
  private int end;

  Blocks(InputStream input) {
    this.input = input;
  }

  /** Copies one run, checking it. */
  public static void copy(InputStream input, OutputStream output, Heartbeat heartbeat)
      throws IOException {
    Blocks blocks = new Blocks(input);
    boolean more;
    do {
      more = blocks.read();
      output.write(blocks.bytes, 0, blocks.end);
      heartbeat.beat(blocks.end);
    } while (more);
  }

  /** Fills in the frame before the content, and writes both. */
  static void write(byte[] block, int end, OutputStream output) throws IOException {
    CRC32C checksum = new CRC32C();
    checksum.update(block, CONTENT_START, end - CONTENT_START);
    Bytes.putLittleEndian(block, 0, frame(end, checksum));
    output.write(block, 0, end);
  }

  /** The checksum is inverted so that a stretch of zeros cannot pass for the end of a run. */
  private static long frame(int end, CRC32C checksum) {
    return ~checksum.getValue() << 32 | (end - CONTENT_START);
  }

  /** Reads and checks the next block, and returns whether it has content. */
  boolean read() throws IOException {
    readFully(0, CONTENT_START);
    long frame = Bytes.littleEndian(bytes, 0);
    int length = (int) frame;
    if (length < 0 || length > 1 << 30) {
      throw corrupt();
    }
    end = CONTENT_START + length;
    if (end + Bytes.SLACK > bytes.length) {
      bytes = new byte[end + length / 16 + Bytes.SLACK];
      Bytes.putLittleEndian(bytes, 0, frame);
    }
    readFully(CONTENT_START, length);
    checksum.reset();
    checksum.update(bytes, CONTENT_START, length);
    if (frame != frame(end, checksum)) {
      throw corrupt();
    }
    return length > 0;
  }

  byte[] bytes() {
    return bytes;
  }

  int end() {
    return end;
  }

  private void readFully(int at, int length) throws IOException {
    if (length > 0 && input.readNBytes(bytes, at, length) < length) {
      throw new EOFException("Intermediate sort data ends early");
    }
  }

  private static IOException corrupt() {
    return new IOException("Intermediate sort data is corrupt: a block fails its checksum");
  }
}
