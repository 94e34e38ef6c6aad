package dev.sortjobs.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Reads an encoded key's fields from first to last, in either direction. A {@code read} method
 * throws {@link IllegalStateException} if the next field has another type. Reusable, and not
 * thread-safe: keep {@link #toKey()}, never the reader.
 */
public final class KeyReader {
  private byte[] bytes = new byte[0];
  private int position;
  private int end;
  private int inversion;

  /** Creates a reader with no fields. */
  public KeyReader() {}

  /** Starts on the encoded fields from {@code from} up to {@code to}, without copying them. */
  public KeyReader reset(byte[] bytes, int from, int to) {
    this.bytes = bytes;
    this.position = from;
    this.end = to;
    return this;
  }

  /** Returns the array being read. */
  public byte[] bytes() {
    return bytes;
  }

  /** Returns the index of the next field. */
  public int position() {
    return position;
  }

  /** Returns the index after the last field. */
  public int end() {
    return end;
  }

  /** Returns whether a field remains. */
  public boolean hasNext() {
    return position < end;
  }

  /** Returns whether the next field is a missing value. */
  public boolean isMissing() {
    return peekTag() == KeyTags.MISSING_FIRST;
  }

  /** Returns whether the next field is text or bytes. */
  public boolean isText() {
    return peekTag() == KeyTags.BYTES;
  }

  /** Returns whether the next field is in descending order, or is missing and placed last. */
  public boolean isDescending() {
    peekTag();
    return inversion != 0;
  }

  /** Passes over fields, stopping early at the end of the key. */
  public KeyReader skip(int fields) {
    for (int skipped = 0; skipped < fields && position < end; skipped++) {
      int tag = peekTag();
      position++;
      switch (tag) {
        case KeyTags.MISSING_FIRST, KeyTags.ZERO_DECIMAL -> {}
        case KeyTags.DOUBLE -> position += 8;
        case KeyTags.BYTES -> position = terminator(inversion) + 1;
        case KeyTags.NEGATIVE_DECIMAL, KeyTags.POSITIVE_DECIMAL -> {
          readLong();
          position = terminator(inversion) + 1;
        }
        default -> position += longSize(tag);
      }
    }
    return this;
  }

  /** Reads a whole number. */
  public long readLong() {
    int tag = peekTag();
    int size = longSize(tag);
    expect(size <= 8, "a whole number");
    position++;
    return readNumber(tag < KeyTags.POSITIVE_LONG ? -1L : 0L, size);
  }

  /** Reads a floating-point number. */
  public double readDouble() {
    expect(peekTag() == KeyTags.DOUBLE, "a double");
    position++;
    long bits = readNumber(0, 8);
    return Double.longBitsToDouble(bits < 0 ? bits ^ Long.MIN_VALUE : ~bits);
  }

  /** Reads an exact number, without trailing zeros. */
  public BigDecimal readDecimal() {
    int tag = peekTag();
    expect(tag >= KeyTags.NEGATIVE_DECIMAL && tag <= KeyTags.POSITIVE_DECIMAL, "a decimal");
    position++;
    if (tag == KeyTags.ZERO_DECIMAL) {
      return BigDecimal.ZERO;
    }
    long exponent = readLong();
    StringBuilder digits = new StringBuilder();
    for (int pair = nextByte(); pair != 0; pair = nextByte()) {
      digits.append((pair - 1) / 10).append((pair - 1) % 10);
    }
    BigDecimal size =
        new BigDecimal(
                new BigInteger(digits.toString()), Math.toIntExact(digits.length() - exponent))
            .stripTrailingZeros();
    return tag == KeyTags.NEGATIVE_DECIMAL ? size.negate() : size;
  }

  /** Reads text as UTF-8. */
  public String readText() {
    return new String(readBytes(), UTF_8);
  }

  /** Reads bytes into a new array. */
  public byte[] readBytes() {
    expect(isText(), "text");
    byte[] value = new byte[terminator(inversion) - position];
    return Arrays.copyOf(value, readBytes(value));
  }

  /** Reads bytes into an array that is long enough, as the key's length is; returns how many. */
  public int readBytes(byte[] target) {
    expect(isText(), "text");
    position++;
    int length = 0;
    for (int value = nextByte(); value != 0; value = nextByte()) {
      target[length++] = (byte) (value == KeyTags.ESCAPE ? nextByte() - 1 : value);
    }
    return length;
  }

  /** Reads any field, as a Long, Double, BigDecimal or String, or null if it is missing. */
  public @Nullable Object readValue() {
    return switch (peekTag()) {
      case KeyTags.MISSING_FIRST -> {
        position++;
        yield null;
      }
      case KeyTags.DOUBLE -> Double.valueOf(readDouble());
      case KeyTags.BYTES -> readText();
      case KeyTags.NEGATIVE_DECIMAL, KeyTags.ZERO_DECIMAL, KeyTags.POSITIVE_DECIMAL ->
          readDecimal();
      default -> Long.valueOf(readLong());
    };
  }

  /** Returns an immutable copy of the remaining fields. */
  public SortKey toKey() {
    return SortKey.copyOf(bytes, position, end);
  }

  /** Notes the next field's direction, and returns the tag that it would have if ascending. */
  private int peekTag() {
    if (position >= end) {
      throw new IllegalStateException("The key has no more fields");
    }
    inversion = bytes[position] >> 7;
    return bytes[position] ^ inversion;
  }

  private int nextByte() {
    return (bytes[position++] ^ inversion) & 0xFF;
  }

  private long readNumber(long leadingBits, int size) {
    long value = leadingBits;
    for (int read = 0; read < size; read++) {
      value = (value << 8) | nextByte();
    }
    return value;
  }

  private int terminator(int value) {
    int at = position;
    while (bytes[at] != value) {
      at++;
    }
    return at;
  }

  private static int longSize(int tag) {
    return tag < KeyTags.POSITIVE_LONG ? KeyTags.NEGATIVE_LONG - tag : tag - KeyTags.POSITIVE_LONG;
  }

  private void expect(boolean matches, String type) {
    if (!matches) {
      throw new IllegalStateException("The first field of " + toKey() + " is not " + type);
    }
  }
}
