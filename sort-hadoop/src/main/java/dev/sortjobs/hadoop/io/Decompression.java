package dev.sortjobs.hadoop.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.io.compress.BZip2Codec;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.Lz4Codec;
import org.apache.hadoop.io.compress.SnappyCodec;

/** Unpacks input files, and fails where Hadoop's codecs would take damage for the end. */
final class Decompression {
  /** The signature and block size, then the mark of a first block or of the end. */
  private static final String BZIP2_START = "BZh[1-9](1AY&SY|\\x17rE8P\\x90)";

  private Decompression() {}

  /** Unpacks {@code stored}, whose bytes it reads through {@code view}. */
  static InputStream open(CompressionCodec codec, FSDataInputStream stored, InputStream view)
      throws IOException {
    if (codec instanceof BZip2Codec) {
      if (!new String(stored.readNBytes(10), ISO_8859_1).matches(BZIP2_START)) {
        throw new IOException("not a bzip2 file");
      }
      stored.seek(0);
    }
    try {
      boolean hasChunks = codec instanceof SnappyCodec || codec instanceof Lz4Codec;
      return codec.createInputStream(hasChunks ? new WholeChunks(view) : view);
    } catch (RuntimeException | LinkageError unavailable) {
      throw new IOException(
          "this Hadoop lacks the library that unpacks "
              + codec.getDefaultExtension()
              + " files ("
              + unavailable.getMessage()
              + "). Unpack the file first",
          unavailable);
    }
  }

  /** Hadoop reads lengths byte by byte and chunks in bulk, so a bulk read must not meet the end. */
  private static final class WholeChunks extends FilterInputStream {
    WholeChunks(InputStream stored) {
      super(stored);
    }

    @Override
    public int read(byte[] bytes, int from, int length) throws IOException {
      int count = in.read(bytes, from, length);
      if (count < 0) {
        throw new IOException("the file is cut short, or is not in Hadoop's block format");
      }
      return count;
    }
  }
}
