package dev.sortjobs.hadoop.io;

import com.google.common.io.ByteStreams;
import dev.sortjobs.api.internal.Dialect;
import dev.sortjobs.api.internal.MalformedFileException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.jspecify.annotations.Nullable;

/** An open input file, whose offsets count bytes after decompression. */
public final class TextFile implements Closeable {
  private final Path path;
  private final FileSystem fileSystem;
  private final @Nullable CompressionCodec codec;
  private FSDataInputStream stored;
  private InputStream content;
  private Function<FSDataInputStream, InputStream> tap = input -> input;

  public TextFile(Path path, @Nullable CompressionCodec codec, Configuration conf)
      throws IOException {
    this.path = path;
    this.fileSystem = path.getFileSystem(conf);
    this.codec = codec;
    this.stored = fileSystem.open(path);
    this.content = stored;
  }

  public static TextFile of(FilePiece piece, Configuration conf) throws IOException {
    Path path = new Path(piece.path());
    return new TextFile(
        path, piece.compressed() ? new CompressionCodecFactory(conf).getCodec(path) : null, conf);
  }

  /** Makes all further reads of stored bytes go through a stream that the tap lays over them. */
  public void tap(Function<FSDataInputStream, InputStream> tap) {
    this.tap = tap;
  }

  /** Returns the content from an offset on, valid until the next call. Closing it does nothing. */
  public InputStream at(long offset) throws IOException {
    if (codec == null) {
      stored.seek(offset);
    } else {
      close();
      stored = fileSystem.open(path, 64 << 10);
      content = stored;
      content = Decompression.open(codec, stored, tap.apply(stored));
      ByteStreams.skipFully(content, offset);
    }
    return new KeptOpenInput(codec == null ? tap.apply(stored) : content);
  }

  /** Returns how far the stored, perhaps compressed, bytes have been read. */
  public long storedPosition() throws IOException {
    return stored.getPos();
  }

  /** Fails if the file is not the one that was planned. */
  public void checkUnchanged(FilePiece piece) throws IOException {
    FileStatus status = fileSystem.getFileStatus(path);
    if (status.getLen() != piece.fileLength() || status.getModificationTime() != piece.modified()) {
      throw new IOException("the file has changed since the job was submitted");
    }
  }

  /** Returns an exception that adds the file, and the line if the failure tells an offset. */
  public IOException located(IOException failure, Dialect dialect) throws IOException {
    String place = JobPaths.shown(path);
    if (failure instanceof MalformedFileException malformed) {
      int recordLength = dialect.format().recordLength();
      place +=
          recordLength > 0
              ? ", record " + (malformed.offset() / recordLength + 1)
              : ", line " + lineAt(malformed.offset(), dialect.terminator());
    }
    return new IOException(place + ": " + failure.getMessage(), failure);
  }

  private long lineAt(long offset, byte terminator) throws IOException {
    InputStream before = ByteStreams.limit(at(0), offset);
    byte[] chunk = new byte[64 << 10];
    long line = 1;
    for (int length = before.read(chunk); length >= 0; length = before.read(chunk)) {
      for (int at = 0; at < length; at++) {
        line += chunk[at] == terminator ? 1 : 0;
      }
    }
    return line;
  }

  @Override
  public void close() throws IOException {
    try (InputStream file = stored) {
      if (content != file) {
        // Closed twice, it would give its decompressor back to Hadoop's pool twice.
        InputStream decompressed = content;
        content = file;
        decompressed.close();
      }
    }
  }
}
