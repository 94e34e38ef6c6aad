package dev.sortjobs.hadoop.spec;

import dev.sortjobs.api.KeyReader;
import dev.sortjobs.api.KeyWriter;

/** Turns a Mapper's key into encoded fields and back. For one thread. */
public interface KeyCodec<K> {
  void encode(K key, KeyWriter fields);

  /** Sets a key to what the fields hold. */
  void decode(KeyReader fields, K key);

  /** Makes a key from the text of an ordinary value, such as a bound. */
  K parse(String value);
}
