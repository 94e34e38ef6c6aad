package dev.sortjobs.benchmarks.data;

import com.google.common.hash.Hashing;

/** The count, size and order-free checksum of some records, without their line ends. */
public record Digest(long rows, long bytes, long checksum) {
  static final Digest EMPTY = new Digest(0, 0, 0);

  /** Adds up records. */
  static final class Builder {
    private long rows;
    private long bytes;
    private long checksum;

    void add(byte[] record, int start, int end) {
      rows++;
      bytes += end - start;
      checksum += Hashing.farmHashFingerprint64().hashBytes(record, start, end - start).asLong();
    }

    Digest build() {
      return new Digest(rows, bytes, checksum);
    }
  }

  Digest plus(Digest other) {
    return new Digest(rows + other.rows, bytes + other.bytes, checksum + other.checksum);
  }
}
