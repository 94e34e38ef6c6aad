package dev.sortjobs.api;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sortjobs.api.internal.Bytes;
import java.math.BigDecimal;
import java.util.Arrays;

/**
 * Encodes a key's fields into bytes whose unsigned order is the sort order. Each {@code write} call
 * adds one field. No field is a prefix of another, so a group is a prefix of its keys.
 *
 * <p>A {@link KeyType} or {@link Grouping} calls one {@code write} method; the library sets the
 * direction. Reusable, and not thread-safe.
 */
public final class KeyWriter {
  /** The most bytes that an encoded key may have: 32 MiB. */
  public static final int MAX_KEY_BYTES = 32 << 20;

  private static final long WITHOUT_LOWEST_BITS = 0xFEFEFEFEFEFEFEFEL;

  private byte[] bytes = new byte[64 + Bytes.SLACK];
  private int length;
  private long inversion;
  private boolean missingFirst;

  /** Creates an empty key whose fields ascend, with missing values last. */
  public KeyWriter() {}

  /** Empties the key. */
  public void clear() {
    length = 0;
  }

  /** Sets the direction, and the place of missing values, for the fields that follow. */
  public void setOrder(boolean descending, boolean missingFirst) {
    this.inversion = descending ? -1L : 0L;
    this.missingFirst = missingFirst;
  }

  /** Adds a missing value. */
  public void writeMissing() {
    reserve(1);
    bytes[length++] = (byte) (missingFirst ? KeyTags.MISSING_FIRST : KeyTags.MISSING_LAST);
  }

  /** Adds a whole number. */
  public void writeLong(long value) {
    reserve(9);
    long sign = value >> 63;
    int size = (71 - Long.numberOfLeadingZeros(value ^ sign)) >>> 3;
    long tag = (KeyTags.POSITIVE_LONG + (size ^ sign)) ^ inversion;
    long digits = (value ^ inversion) << (64 - 8 * size);
    // The tag shares a word with the digits, so that the word can be read back without a stall.
    Bytes.putBigEndian(bytes, length, tag << 56 | digits >>> 8);
    bytes[length + 8] = (byte) digits;
    length += size + 1;
  }

  /** Adds a number in the order of {@link Double#compare}: -0.0 before 0.0, NaN after infinity. */
  public void writeDouble(double value) {
    reserve(9);
    long bits = Double.doubleToLongBits(value);
    put(KeyTags.DOUBLE);
    Bytes.putBigEndian(bytes, length, bits ^ ((bits >> 63) | Long.MIN_VALUE) ^ inversion);
    length += 8;
  }

  /** Adds an exact number. Its scale is not kept: 1.0 equals 1.00. */
  public void writeDecimal(BigDecimal value) {
    byte[] digits = value.unscaledValue().abs().toString().getBytes(US_ASCII);
    writeDecimal(value.signum() < 0, digits, digits.length, (long) digits.length - value.scale());
  }

  /** Adds the exact number 0.<i>digits</i> times ten to the {@code exponent}, from ASCII digits. */
  public void writeDecimal(boolean negative, byte[] digits, int count, long exponent) {
    int first = 0;
    int end = count;
    while (first < end && digits[first] == '0') {
      first++;
    }
    while (first < end && digits[end - 1] == '0') {
      end--;
    }
    reserve(1);
    if (first == end) {
      put(KeyTags.ZERO_DECIMAL);
      return;
    }
    put(negative ? KeyTags.NEGATIVE_DECIMAL : KeyTags.POSITIVE_DECIMAL);
    reserve(11 + (end - first) / 2);
    long flip = negative ? -1L : 0L;
    inversion ^= flip;
    writeLong(exponent - first);
    for (int at = first; at < end; at += 2) {
      put(1 + 10 * (digits[at] - '0') + (at + 1 < end ? digits[at + 1] - '0' : 0));
    }
    put(0);
    inversion ^= flip;
  }

  /** Adds text, in the order of its UTF-8 bytes. */
  public void writeText(String value) {
    writeBytes(value.getBytes(UTF_8));
  }

  /** Adds bytes, in unsigned order, a prefix before what it starts. */
  public void writeBytes(byte[] value) {
    writeBytes(value, 0, value.length);
  }

  /** Adds the bytes from {@code from} up to {@code to}. */
  public void writeBytes(byte[] source, int from, int to) {
    reserve(to - from + 2);
    put(KeyTags.BYTES);
    if (to + 8 > source.length || !tryCopyUnescaped(source, from, to)) {
      copyEscaped(source, from, to);
    }
    put(0);
  }

  private boolean tryCopyUnescaped(byte[] source, int from, int to) {
    int shift = length - from;
    for (int at = from; at < to; at += 8) {
      long word = Bytes.littleEndian(source, at);
      long special = Bytes.firstZeroByte(word & WITHOUT_LOWEST_BITS);
      if (special != 0 && at + (Long.numberOfTrailingZeros(special) >>> 3) < to) {
        return false;
      }
      Bytes.putLittleEndian(bytes, at + shift, word ^ inversion);
    }
    length = to + shift;
    return true;
  }

  private void copyEscaped(byte[] source, int from, int to) {
    for (int at = from; at < to; at++) {
      int value = source[at];
      if ((value & 0xFE) == 0) {
        reserve(to - at + 2);
        put(KeyTags.ESCAPE);
        value++;
      }
      put(value);
    }
  }

  /** Adds fields that are already encoded, as they are. */
  public void writeEncoded(byte[] source, int from, int to) {
    reserve(to - from);
    System.arraycopy(source, from, bytes, length, to - from);
    length += to - from;
  }

  /** Returns the array that holds the key from index 0. It is valid until the next write. */
  public byte[] bytes() {
    return bytes;
  }

  /** Returns the number of encoded bytes. */
  public int length() {
    return length;
  }

  /** Returns an immutable copy. */
  public SortKey toKey() {
    return SortKey.copyOf(bytes, 0, length);
  }

  private void put(int value) {
    bytes[length++] = (byte) (value ^ inversion);
  }

  private void reserve(int more) {
    if (more > bytes.length - Bytes.SLACK - length) {
      grow((long) length + more);
    }
  }

  private void grow(long needed) {
    if (needed > MAX_KEY_BYTES) {
      throw new BadValueException("makes a key longer than the limit of 32 MiB");
    }
    long spare = Math.min(needed, 1 << 20);
    bytes = Arrays.copyOf(bytes, (int) Math.min(MAX_KEY_BYTES, needed + spare) + Bytes.SLACK);
  }
}
