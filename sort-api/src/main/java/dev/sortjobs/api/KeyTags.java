package dev.sortjobs.api;

/**
 * The first byte of each encoded field. Users store these bytes: docs/formats.md gives the format.
 * Tags of ascending values are below 0x80, so an inverted (descending) field shows in its tag. No
 * tag is 0x00 or 0xFF, so the engine can pad a key with the one and bound it with the other.
 */
final class KeyTags {
  static final int MISSING_FIRST = 0x01;

  /** Less the number of bytes that follow. */
  static final int NEGATIVE_LONG = 0x1F;

  /** Plus the number of bytes that follow. */
  static final int POSITIVE_LONG = 0x20;

  static final int DOUBLE = 0x30;
  static final int NEGATIVE_DECIMAL = 0x40;
  static final int ZERO_DECIMAL = 0x41;
  static final int POSITIVE_DECIMAL = 0x42;
  static final int BYTES = 0x50;
  static final int MISSING_LAST = 0xFE;

  /** Stands before a text byte 0 or 1, which is then written plus one; a bare 0 ends the text. */
  static final byte ESCAPE = 1;

  private KeyTags() {}
}
