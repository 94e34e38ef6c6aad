package dev.sortjobs.hadoop.engine;

import dev.sortjobs.api.KeyReader;
import dev.sortjobs.api.internal.Bytes;

/** Notices where, in sorted records, the leading fields of the key change. */
public final class GroupTracker {
  /** The number of fields that makes each distinct key a group. */
  public static final int WHOLE_KEY = Integer.MAX_VALUE;

  private final int fields;
  private final KeyReader reader = new KeyReader();
  private byte[] group = new byte[Bytes.SLACK];
  private int length = -1;

  /** Whether the group's key ran out of fields, so that a longer key is of another group. */
  private boolean isWholeKey = true;

  public GroupTracker(int fields) {
    this.fields = fields;
  }

  /** Returns whether the record starts a group, and remembers that group. */
  public boolean startsGroup(RecordView record) {
    if ((isWholeKey ? record.keyLength == length : record.keyLength >= length)
        && Bytes.sharedLength(group, 0, record.keyBytes, record.keyStart, length) == length) {
      return false;
    }
    length = record.keyLength;
    if (fields != WHOLE_KEY) {
      reader.reset(record.keyBytes, record.keyStart, record.keyStart + length).skip(fields - 1);
      isWholeKey = !reader.hasNext();
      length = reader.skip(1).position() - record.keyStart;
    }
    if (length + Bytes.SLACK > group.length) {
      group = Bytes.withRoom(group, length);
    }
    Bytes.copy(record.keyBytes, record.keyStart, group, 0, length);
    return true;
  }
}
