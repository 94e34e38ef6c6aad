package dev.sortjobs.api;

import java.io.Serializable;

/**
 * The place in the sort order where one part ends and the next begins.
 *
 * @param key a key, or its leading fields
 * @param split with {@code position}, the first of that key's records that belongs to the next part
 * @param position see {@link SampledKey#position()}
 */
public record Bound(SortKey key, int split, long position) implements Serializable {
  /** The place before every record whose key is or starts with this one. */
  public static Bound before(SortKey key) {
    return new Bound(key, 0, 0);
  }

  /** The place after every record whose key is or starts with this one. */
  public static Bound after(SortKey key) {
    return new Bound(key, Integer.MAX_VALUE, 0);
  }

  /** The place before one sampled record, which may lie among records with equal keys. */
  public static Bound at(SampledKey sampled) {
    return new Bound(sampled.key(), sampled.split(), sampled.position());
  }

  /** Returns whether this is a place {@link #after} a key. */
  public boolean isAfterKey() {
    return split == Integer.MAX_VALUE;
  }
}
