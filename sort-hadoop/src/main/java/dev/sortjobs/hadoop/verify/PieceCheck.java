package dev.sortjobs.hadoop.verify;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sortjobs.api.Grouping;
import dev.sortjobs.api.KeyReader;
import dev.sortjobs.api.KeyWriter;
import dev.sortjobs.api.Partitioning;
import dev.sortjobs.api.Partitionings;
import dev.sortjobs.api.SortKey;
import dev.sortjobs.api.internal.Bytes;
import dev.sortjobs.api.internal.MalformedFileException;
import dev.sortjobs.api.internal.RecordScanner;
import dev.sortjobs.hadoop.engine.Heartbeat;
import dev.sortjobs.hadoop.io.FilePiece;
import dev.sortjobs.hadoop.spec.Settings;
import dev.sortjobs.hadoop.verify.Rules.Role;
import java.io.IOException;
import java.io.InterruptedIOException;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Reads one piece of a file once, and checks all that can be seen within it. */
final class PieceCheck {
  /** Hears of each group's first record in the piece. */
  @FunctionalInterface
  interface Groups {
    void starts(SortKey group, Finding.Place place) throws IOException, InterruptedException;
  }

  private final FilePiece piece;
  private final Role role;
  private final Rules rules;
  private final Groups groups;
  private final Heartbeat heartbeat;
  private final Configuration conf;
  private final KeyWriter previous = new KeyWriter();
  private final KeyReader fields = new KeyReader();
  private final Partitioning.ByKey hash = Partitionings.hash();

  private long records;
  private long blankRows;
  private long badRecords;
  private long recordSum;
  private long firstOffset;
  private int groupBytes;
  private int firstPart;
  private @Nullable SortKey firstKey;
  private Finding.@Nullable Fault fault;

  PieceCheck(
      FilePiece piece,
      Role role,
      Rules rules,
      Groups groups,
      Heartbeat heartbeat,
      Configuration conf) {
    this.piece = piece;
    this.role = role;
    this.rules = rules;
    this.groups = groups;
    this.heartbeat = heartbeat;
    this.conf = conf;
  }

  Finding.Piece run() throws IOException, InterruptedException {
    int crc32c = 0;
    boolean complete = false;
    try {
      StoredChecksum checksum = new StoredChecksum(piece, heartbeat, conf);
      if (role != Role.BYTES) {
        read(checksum);
      }
      crc32c = role == Role.INPUT ? 0 : checksum.finish();
      complete = true;
    } catch (MalformedFileException malformed) {
      note(malformed.offset(), String.valueOf(malformed.getMessage()));
    } catch (InterruptedIOException stopped) {
      throw stopped;
    } catch (IOException | RuntimeException e) {
      // A cluster retries the task and reports the cause. LocalJobRunner does neither.
      if (!Settings.isLocal(conf) && !(piece.compressed() && e instanceof IOException)) {
        throw e;
      }
      note(-1, "cannot be read: " + requireNonNullElse(e.getMessage(), e.toString()));
    }
    return new Finding.Piece(
        role,
        piece.path(),
        piece.from(),
        piece.length(),
        crc32c,
        records,
        blankRows,
        badRecords,
        recordSum,
        firstOffset,
        firstKey,
        firstKey == null ? null : previous.toKey(),
        fault,
        complete);
  }

  private void read(StoredChecksum checksum) throws IOException, InterruptedException {
    boolean isInput = role == Role.INPUT;
    RecordOrder order = rules.order();
    try (KeyedRecords reader =
        new Reader(
            isInput ? RecordOrder.of(order.records().format(), rules.inputKeys(), null) : order)) {
      if (!isInput) {
        reader.source.file().tap(checksum::over);
      }
      reader.source.start();
      RecordScanner record = reader.source.record();
      boolean checksOrder = !isInput && rules.checksOrder();
      while (reader.next()) {
        records++;
        if (rules.sumsRecords()) {
          recordSum += Bytes.hash(record.bytes(), record.start(), record.contentEnd());
        }
        if (checksOrder) {
          check(reader.key(), record.offset());
        }
      }
      reader.source.file().checkUnchanged(piece);
    }
  }

  private void check(KeyWriter key, long offset) throws IOException, InterruptedException {
    int length = key.length();
    int shorter = Math.min(length, previous.length());
    int shared = Bytes.sharedLength(previous.bytes(), 0, key.bytes(), 0, shorter);
    // All keys have as many fields, so none is the beginning of another.
    if (firstKey == null) {
      firstKey = key.toKey();
      firstOffset = offset;
    } else if (shared == shorter && !rules.distinct()) {
      return;
    } else if (shared == shorter
        || (key.bytes()[shared] & 0xFF) < (previous.bytes()[shared] & 0xFF)) {
      if (fault == null) {
        note(offset, requireNonNull(rules.objection(previous.toKey(), key.toKey(), "")));
      }
    }
    // Unsorted data would start a group with nearly every record.
    if (!rules.ordered() && fault == null && (records == 1 || shared < groupBytes)) {
      startGroup(key, offset);
    }
    previous.clear();
    previous.writeEncoded(key.bytes(), 0, length);
  }

  /** The client checks the part of the first group, so the others need only have the same. */
  private void startGroup(KeyWriter key, long offset) throws IOException, InterruptedException {
    Grouping grouping = rules.order().grouping();
    fields.reset(key.bytes(), 0, key.length());
    groupBytes = grouping == null ? key.length() : fields.skip(grouping.fields()).position();
    fields.reset(key.bytes(), 0, groupBytes);
    if (rules.shufflesGroups()) {
      groups.starts(fields.toKey(), new Finding.Place(piece.path(), offset));
    } else if (rules.hashedParts() > 0) {
      int part = hash.partition(fields, rules.hashedParts());
      if (records == 1) {
        firstPart = part;
      } else if (part != firstPart) {
        note(offset, rules.misplaced(key.toKey(), part));
      }
    }
  }

  private void note(long offset, String reason) {
    if (fault == null) {
      fault = new Finding.Fault(new Finding.Place(piece.path(), offset), reason);
    }
  }

  private final class Reader extends KeyedRecords {
    Reader(RecordOrder order) throws IOException {
      super(piece, order, conf);
    }

    @Override
    public void badRecord(FilePiece file, RecordScanner record, String reason) throws IOException {
      if (role != Role.INPUT || !rules.skipsBadInput()) {
        super.badRecord(file, record, reason);
      }
      badRecords++;
    }

    @Override
    public void blankRow() {
      blankRows++;
    }

    @Override
    public void beat(int bytes) throws IOException {
      heartbeat.beat(bytes);
    }
  }
}
