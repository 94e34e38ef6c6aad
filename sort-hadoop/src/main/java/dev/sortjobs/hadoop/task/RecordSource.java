package dev.sortjobs.hadoop.task;

import dev.sortjobs.api.BadValueException;
import dev.sortjobs.api.Key;
import dev.sortjobs.api.KeyWriter;
import dev.sortjobs.api.internal.Layout;
import dev.sortjobs.api.internal.RecordBoundaries;
import dev.sortjobs.api.internal.RecordKeyEncoder;
import dev.sortjobs.api.internal.RecordScanner;
import dev.sortjobs.hadoop.engine.Heartbeat;
import dev.sortjobs.hadoop.io.FilePiece;
import dev.sortjobs.hadoop.io.TextFile;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** Reads the records of a piece of a file, and encodes their keys. */
public final class RecordSource implements Closeable {
  private static final int BEAT_BYTES = 1 << 20;

  /** Hears of what is not a good record, and of progress. */
  public interface Listener extends Heartbeat {
    /** Hears of a record with no readable key, and throws to fail. */
    void badRecord(FilePiece piece, RecordScanner record, String reason) throws IOException;

    void blankRow();
  }

  private final FilePiece piece;
  private final Listener listener;
  private final TextFile file;
  private final RecordScanner scanner;
  private final RecordBoundaries boundaries;
  private final RecordKeyEncoder encoder;
  private final KeyWriter key = new KeyWriter();
  private long end;
  private long nextCheck;

  public RecordSource(FilePiece piece, List<Key> keys, Listener listener, Configuration conf)
      throws IOException {
    Layout layout = piece.layout();
    this.piece = piece;
    this.listener = listener;
    this.scanner = new RecordScanner(layout.dialect(), layout.columnsNeeded());
    this.encoder = new RecordKeyEncoder(keys, layout);
    this.file = TextFile.of(piece, conf);
    this.boundaries = new RecordBoundaries(file::at, piece.fileLength(), layout);
  }

  /** Goes to the piece's first record. */
  public void start() throws IOException {
    file.checkUnchanged(piece);
    long to = piece.compressed() ? Long.MAX_VALUE : piece.to();
    open(boundaries.firstAtOrAfter(piece.from()), to);
  }

  /** Goes to what is probably the first record of a stretch of the file, for a sample. */
  public void startNear(long from, long to) throws IOException {
    open(boundaries.likelyFirstAtOrAfter(from, to), piece.compressed() ? Long.MAX_VALUE : to);
  }

  private void open(long offset, long to) throws IOException {
    end = to;
    nextCheck = Math.min(to, offset + BEAT_BYTES);
    scanner.open(offset < to ? file.at(offset) : InputStream.nullInputStream(), offset);
  }

  /** Moves to the next good record, and returns whether there is one. */
  public boolean next() throws IOException {
    while ((scanner.nextOffset() < nextCheck || hasMore()) && scanner.next()) {
      if (encoder.isBlankRow(scanner)) {
        listener.blankRow();
        continue;
      }
      try {
        encoder.encode(scanner, key);
        return true;
      } catch (BadValueException bad) {
        listener.badRecord(piece, scanner, String.valueOf(bad.getMessage()));
      }
    }
    return false;
  }

  private boolean hasMore() throws IOException {
    listener.beat(BEAT_BYTES);
    nextCheck = Math.min(end, scanner.nextOffset() + BEAT_BYTES);
    return scanner.nextOffset() < end;
  }

  public RecordScanner record() {
    return scanner;
  }

  public KeyWriter key() {
    return key;
  }

  public TextFile file() {
    return file;
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
