package dev.sortjobs.hadoop.task;

import static java.util.Objects.requireNonNull;

import dev.sortjobs.api.KeyReader;
import dev.sortjobs.api.KeyWriter;
import dev.sortjobs.api.Partitioning;
import dev.sortjobs.api.internal.Bytes;
import dev.sortjobs.hadoop.engine.GroupTracker;
import dev.sortjobs.hadoop.engine.RunBuffer;
import dev.sortjobs.hadoop.spec.SortSpec;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Partitions by key: a record's part precedes its key in the buffer, so sorting gathers each part.
 */
public final class PartPrefixes {
  private final int parts;
  private final int width;
  private final int groupFields;
  private final Partitioning.@Nullable ByKey partitioning;
  private final KeyReader group = new KeyReader();
  private byte[] prefixed = new byte[Bytes.SLACK];

  PartPrefixes(SortSpec spec, int parts) {
    this.parts = parts;
    this.width = parts <= 1 << 8 ? 1 : parts <= 1 << 16 ? 2 : 4;
    this.groupFields = spec.groupFields();
    this.partitioning = spec.partitioning() instanceof Partitioning.ByKey byKey ? byKey : null;
  }

  public static int checked(int part, int parts, Object partitioning) {
    if (part < 0 || part >= parts) {
      throw new IllegalStateException(
          "The partitioning "
              + partitioning.getClass().getName()
              + " answered "
              + part
              + ", but the parts are numbered from 0 to "
              + (parts - 1));
    }
    return part;
  }

  int width() {
    return width;
  }

  int partOf(KeyWriter key) {
    group.reset(key.bytes(), 0, key.length());
    if (groupFields != GroupTracker.WHOLE_KEY) {
      group.reset(key.bytes(), 0, group.skip(groupFields).position());
    }
    return checked(requireNonNull(partitioning).partition(group, parts), parts, partitioning);
  }

  /** Returns an array that holds prefix and key, valid until the next call. */
  byte[] prefix(int part, KeyWriter key) {
    if (width + key.length() + Bytes.SLACK > prefixed.length) {
      prefixed = Bytes.withRoom(prefixed, width + key.length());
    }
    Bytes.putBigEndian(prefixed, 0, (long) part << (64 - 8 * width));
    Bytes.copy(key.bytes(), 0, prefixed, width, key.length());
    return prefixed;
  }

  /** Returns the rank at which a part ends in the sorted buffer. */
  int endOf(int part, RunBuffer buffer) {
    byte[] next = new byte[8];
    Bytes.putBigEndian(next, 0, (part + 1L) << (64 - 8 * width));
    return part == parts - 1 ? buffer.size() : buffer.rankOf(Arrays.copyOf(next, width), 0);
  }
}
