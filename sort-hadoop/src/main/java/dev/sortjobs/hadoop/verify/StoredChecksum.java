package dev.sortjobs.hadoop.verify;

import dev.sortjobs.hadoop.engine.Heartbeat;
import dev.sortjobs.hadoop.io.FilePiece;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.CRC32C;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;

/** The CRC-32C of a piece's stored bytes, taken from the reads that its records need anyway. */
final class StoredChecksum {
  private static final int CHUNK_BYTES = 128 << 10;

  private final FilePiece piece;
  private final Configuration conf;
  private final Heartbeat heartbeat;
  private final CRC32C checksum = new CRC32C();
  private long summedTo;

  StoredChecksum(FilePiece piece, Heartbeat heartbeat, Configuration conf) {
    this.piece = piece;
    this.conf = conf;
    this.heartbeat = heartbeat;
    this.summedTo = piece.from();
  }

  /** Returns a view of the file that sums the piece's bytes, wherever it is moved to. */
  InputStream over(FSDataInputStream file) {
    return new FilterInputStream(file) {
      @Override
      public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
      }

      @Override
      public int read(byte[] bytes, int from, int length) throws IOException {
        long position = file.getPos();
        sumUpTo(Math.min(position, piece.to()));
        int count = file.read(bytes, from, length);
        long end = Math.min(position + count, piece.to());
        if (end > summedTo) {
          checksum.update(bytes, from + (int) (summedTo - position), (int) (end - summedTo));
          summedTo = end;
        }
        return count;
      }
    };
  }

  /** Reads what has not been seen, and returns the checksum. */
  int finish() throws IOException {
    sumUpTo(piece.to());
    return (int) checksum.getValue();
  }

  private void sumUpTo(long end) throws IOException {
    if (summedTo >= end) {
      return;
    }
    Path path = new Path(piece.path());
    try (FSDataInputStream file = path.getFileSystem(conf).open(path)) {
      file.seek(summedTo);
      byte[] chunk = new byte[(int) Math.min(CHUNK_BYTES, end - summedTo)];
      while (summedTo < end) {
        int length = (int) Math.min(chunk.length, end - summedTo);
        file.readFully(chunk, 0, length);
        checksum.update(chunk, 0, length);
        summedTo += length;
        heartbeat.beat(length);
      }
    }
  }
}
