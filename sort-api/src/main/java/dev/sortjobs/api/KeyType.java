package dev.sortjobs.api;

import java.io.Serializable;

/**
 * Turns a field's bytes into one ordered value. {@link KeyTypes} has the built-in types; implement
 * {@link #encode} to add one. A type travels to the tasks by Java serialization.
 */
@FunctionalInterface
public interface KeyType extends Serializable {
  /**
   * Calls exactly one {@code write} method of {@code key} for the field from {@code from} up to
   * {@code to}. CSV quotes are already removed. The array is shared: do not keep or change it.
   *
   * @throws IllegalArgumentException if the field is not a value of this type, which makes its
   *     record a bad record; {@link BadValueException} gives the best message
   */
  void encode(byte[] field, int from, int to, KeyWriter key);

  /**
   * Encodes a value that does not come from a file, such as a bound or a key to look up. A String
   * or a byte[] is a field spelled as in the file. A Number or a {@code java.time} value is taken
   * by value, whatever the spelling or pattern; by default, its {@code toString()} is the field.
   *
   * @throws IllegalArgumentException if the value is not one of this type
   */
  default void encodeValue(Object value, Spelling spelling, KeyWriter key) {
    if (value instanceof byte[] field) {
      forSpelling(spelling).encode(field, 0, field.length, key);
      return;
    }
    String text = value.toString();
    if (!spelling.charset().newEncoder().canEncode(text)) {
      throw new BadValueException("cannot be written in " + spelling.charset());
    }
    boolean decimalComma = spelling.decimalComma() && value instanceof CharSequence;
    byte[] field = text.getBytes(spelling.charset());
    forSpelling(new Spelling(spelling.charset(), decimalComma)).encode(field, 0, field.length, key);
  }

  /**
   * Returns the instance that one thread will use for files spelled this way. A type that keeps
   * buffers or other state returns a new one. By default, returns this.
   */
  default KeyType forSpelling(Spelling spelling) {
    return this;
  }

  /** Returns the name for messages and manifests. By default, the class name. */
  default String name() {
    return getClass().getName();
  }

  /** Reads one value that {@link #encode} wrote, and shows it for people. It is not missing. */
  default String show(KeyReader value) {
    return String.valueOf(value.readValue());
  }
}
