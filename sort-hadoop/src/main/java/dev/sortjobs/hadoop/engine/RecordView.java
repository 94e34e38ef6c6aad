package dev.sortjobs.hadoop.engine;

import dev.sortjobs.api.SortKey;

/** Where a record's encoded key and its value lie, in arrays with slack that a cursor owns. */
public final class RecordView {
  public byte[] keyBytes = new byte[0];
  public int keyStart;
  public int keyLength;
  public byte[] valueBytes = new byte[0];
  public int valueStart;
  public int valueLength;

  /** The rank of the record's run in input order, which breaks ties between runs. */
  public int origin;

  public SortKey copyOfKey() {
    return SortKey.copyOf(keyBytes, keyStart, keyStart + keyLength);
  }
}
