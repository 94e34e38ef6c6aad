package dev.sortjobs.benchmarks.data;

import java.util.Arrays;
import java.util.SplittableRandom;

/** A reusable row of bytes under construction. */
public final class RowBuffer {
  private byte[] bytes = new byte[256];
  private int length;

  public byte[] bytes() {
    return bytes;
  }

  public int length() {
    return length;
  }

  public RowBuffer clear() {
    length = 0;
    return this;
  }

  /** Appends one byte. */
  public RowBuffer put(int value) {
    int start = grow(1);
    bytes[start] = (byte) value;
    return this;
  }

  public RowBuffer put(byte[] source) {
    return put(source, 0, source.length);
  }

  RowBuffer put(byte[] source, int from, int to) {
    int start = grow(to - from);
    System.arraycopy(source, from, bytes, start, to - from);
    return this;
  }

  public RowBuffer tab() {
    return put('\t');
  }

  /** Appends a number other than {@link Long#MIN_VALUE} in decimal. */
  public RowBuffer number(long value) {
    if (value < 0) {
      put('-');
    }
    long magnitude = Math.abs(value);
    int width = 1;
    for (long power = 10; width < 19 && power <= magnitude; power *= 10) {
      width++;
    }
    return digits(magnitude, width);
  }

  /** Appends a number that is not negative, padded with zeros. */
  RowBuffer digits(long value, int width) {
    int start = grow(width);
    long rest = value;
    for (int index = length - 1; index >= start; index--) {
      bytes[index] = (byte) ('0' + rest % 10);
      rest /= 10;
    }
    return this;
  }

  /** Appends bytes drawn from an alphabet of at most 256. */
  RowBuffer random(SplittableRandom random, byte[] alphabet, int count) {
    int start = grow(count);
    long bits = 0;
    for (int index = 0; index < count; index++) {
      bits = index % 4 == 0 ? random.nextLong() : bits >>> 16;
      bytes[start + index] = alphabet[(int) (((bits & 0xFFFF) * alphabet.length) >>> 16)];
    }
    return this;
  }

  private int grow(int count) {
    int start = length;
    length += count;
    if (length > bytes.length) {
      bytes = Arrays.copyOf(bytes, 2 * length);
    }
    return start;
  }
}
