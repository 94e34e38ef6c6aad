package dev.sortjobs.hadoop.io;

import dev.sortjobs.api.SortKey;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one reducer wrote.
 *
 * @param records how many, not counting a header
 * @param firstKey the sort key of the reducer's first input record; null if it had none
 * @param files its files, if the output is files
 */
public record PartSummary(
    int number,
    long records,
    @Nullable SortKey firstKey,
    @Nullable SortKey lastKey,
    List<StoredFile> files)
    implements Serializable {

  /**
   * A file as it is stored, so after compression.
   *
   * @param name its path within the output folder
   * @param headerBytes where its records start, before compression
   * @param index its {@link PartIndex}, if it has one
   */
  public record StoredFile(
      String name, long bytes, long crc32c, long headerBytes, @Nullable StoredFile index)
      implements Serializable {
    public StoredFile(String name, long bytes, long crc32c) {
      this(name, bytes, crc32c, 0, null);
    }
  }

  public long bytes() {
    long bytes = 0;
    for (StoredFile file : files) {
      bytes += file.bytes();
    }
    return bytes;
  }
}
