package dev.sortjobs.hadoop.keys;

import dev.sortjobs.api.KeyWriter;
import java.io.Serializable;

/**
 * Declares the fields that order a key class of your own, which puts it on the fast engine. The
 * declaration replaces the class's {@code compareTo} and any comparator.
 *
 * @param <K> the key class
 */
@FunctionalInterface
public interface KeyFields<K> extends Serializable {
  /**
   * Writes the key's fields, most significant first. They ascend until you call {@link
   * KeyWriter#setOrder}.
   */
  void write(K key, KeyWriter fields);
}
