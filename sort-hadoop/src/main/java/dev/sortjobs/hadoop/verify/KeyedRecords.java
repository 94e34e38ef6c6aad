package dev.sortjobs.hadoop.verify;

import dev.sortjobs.api.BadValueException;
import dev.sortjobs.api.Key;
import dev.sortjobs.api.KeyWriter;
import dev.sortjobs.api.internal.Dialect;
import dev.sortjobs.api.internal.Layout;
import dev.sortjobs.api.internal.MalformedFileException;
import dev.sortjobs.api.internal.RecordKeyEncoder;
import dev.sortjobs.api.internal.RecordScanner;
import dev.sortjobs.hadoop.io.FilePiece;
import dev.sortjobs.hadoop.spec.EncodedOrder;
import dev.sortjobs.hadoop.task.RecordSource;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Reads sorted records with the keys that they had in the sort. A bad record is a failure. */
class KeyedRecords implements RecordSource.Listener, Closeable {
  final RecordSource source;
  private final EncodedOrder order;
  private final @Nullable Unnumbered unnumbered;
  private KeyWriter key = new KeyWriter();

  KeyedRecords(FilePiece piece, RecordOrder order, Configuration conf) throws IOException {
    List<Key> keys = order.records().keys();
    this.order = order.encoded();
    this.unnumbered = order.numbered() ? new Unnumbered(keys, piece.layout()) : null;
    this.source = new RecordSource(piece, order.numbered() ? List.of() : keys, this, conf);
  }

  /** Moves to the next record, and returns whether there is one. */
  final boolean next() throws IOException {
    if (!source.next()) {
      return false;
    }
    key = order.withGroup(unnumbered == null ? source.key() : unnumbered.keyOf(source.record()));
    return true;
  }

  final KeyWriter key() {
    return key;
  }

  /** Compares the record's key with encoded bytes. */
  final int compareKeyTo(byte[] other) {
    return Arrays.compareUnsigned(key.bytes(), 0, key.length(), other, 0, other.length);
  }

  @Override
  public void badRecord(FilePiece piece, RecordScanner record, String reason) throws IOException {
    throw new MalformedFileException(record.offset(), reason);
  }

  @Override
  public void blankRow() {}

  @Override
  public void beat(int bytes) throws IOException {}

  @Override
  public final void close() throws IOException {
    source.close();
  }

  /** Scans a record again without its number, into which a key might otherwise reach. */
  private static final class Unnumbered {
    private final RecordScanner scanner;
    private final RecordKeyEncoder encoder;
    private final int separatorBytes;
    private final KeyWriter key = new KeyWriter();

    Unnumbered(List<Key> keys, Layout layout) {
      Dialect dialect = layout.dialect();
      this.scanner = new RecordScanner(dialect, layout.columnsNeeded());
      this.encoder = new RecordKeyEncoder(keys, layout);
      this.separatorBytes =
          Math.max(1, dialect.separator().getBytes(dialect.format().spelling().charset()).length);
    }

    KeyWriter keyOf(RecordScanner record) throws IOException {
      byte[] line = record.copyOfRecord();
      int contentEnd = record.contentEnd() - record.start();
      int digits = contentEnd;
      while (digits > 0 && line[digits - 1] >= '0' && line[digits - 1] <= '9') {
        digits--;
      }
      int end = digits - separatorBytes;
      if (digits == contentEnd || end < 0) {
        throw new MalformedFileException(
            record.offset(), "the record does not end with its number");
      }
      int lineEndBytes = line.length - contentEnd;
      System.arraycopy(line, contentEnd, line, end, lineEndBytes);
      scanner.open(new ByteArrayInputStream(line, 0, end + lineEndBytes), record.offset()).next();
      try {
        encoder.encode(scanner, key);
      } catch (BadValueException bad) {
        throw new MalformedFileException(record.offset(), String.valueOf(bad.getMessage()));
      }
      return key;
    }
  }
}
