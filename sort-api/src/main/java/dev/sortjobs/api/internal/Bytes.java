package dev.sortjobs.api.internal;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Works on byte arrays eight bytes at a time. Every method may read, and {@link #copy} may write,
 * up to {@link #SLACK} bytes past the range that it is given, so arrays are allocated that much
 * longer.
 */
public final class Bytes {
  public static final int SLACK = 32;

  private static final long LOW_BITS = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;
  private static final VarHandle BIG_LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
  private static final VarHandle LITTLE_LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private Bytes() {}

  /** Returns a copy with slack. */
  public static byte[] padded(byte[] bytes) {
    return Arrays.copyOf(bytes, bytes.length + SLACK);
  }

  /** Returns the array, or a longer copy if it cannot hold {@code length} bytes and slack. */
  public static byte[] withRoom(byte[] bytes, int length) {
    return length + SLACK <= bytes.length
        ? bytes
        : Arrays.copyOf(bytes, length + SLACK + Math.min(length, 1 << 20));
  }

  public static long bigEndian(byte[] bytes, int at) {
    return (long) BIG_LONG.get(bytes, at);
  }

  public static void putBigEndian(byte[] bytes, int at, long word) {
    BIG_LONG.set(bytes, at, word);
  }

  public static long littleEndian(byte[] bytes, int at) {
    return (long) LITTLE_LONG.get(bytes, at);
  }

  public static void putLittleEndian(byte[] bytes, int at, long word) {
    LITTLE_LONG.set(bytes, at, word);
  }

  /** Returns eight bytes, first byte highest, with zeros after the {@code available} (1+) ones. */
  public static long window(byte[] bytes, int at, int available) {
    return bigEndian(bytes, at) & (-1L << (64 - 8 * Math.min(available, 8)));
  }

  /** Returns a word with the byte in every position, as the searches take it. */
  public static long repeated(byte value) {
    return (value & 0xFFL) * LOW_BITS;
  }

  /** Sets the high bit of the word's lowest zero byte; higher bits are unspecified. */
  public static long firstZeroByte(long word) {
    return (word - LOW_BITS) & ~word & HIGH_BITS;
  }

  /** Finds the first of two {@link #repeated} bytes. One of them must occur. */
  public static int indexOfEither(byte[] bytes, int from, long first, long second) {
    for (int at = from; ; at += 8) {
      long word = littleEndian(bytes, at);
      long found = firstZeroByte(word ^ first) | firstZeroByte(word ^ second);
      if (found != 0) {
        return at + (Long.numberOfTrailingZeros(found) >>> 3);
      }
    }
  }

  /** Finds a {@link #repeated} byte, or returns {@code to}. */
  public static int indexOf(byte[] bytes, int from, int to, long repeated) {
    for (int at = from; at < to; at += 8) {
      long found = firstZeroByte(littleEndian(bytes, at) ^ repeated);
      if (found != 0) {
        return Math.min(to, at + (Long.numberOfTrailingZeros(found) >>> 3));
      }
    }
    return to;
  }

  /** Returns how often a {@link #repeated} byte occurs. */
  public static int count(byte[] bytes, int from, int to, long repeated) {
    int count = 0;
    for (int at = from; at < to; at += 8) {
      long word = littleEndian(bytes, at) ^ repeated;
      long zeros = ~(((word & ~HIGH_BITS) + ~HIGH_BITS) | word) & HIGH_BITS;
      count += Long.bitCount(zeros << (64 - 8 * Math.min(to - at, 8)));
    }
    return count;
  }

  /** Returns how many leading bytes two ranges share, at most {@code limit}. */
  public static int sharedLength(byte[] left, int leftAt, byte[] right, int rightAt, int limit) {
    int shared = 0;
    do {
      long difference = littleEndian(left, leftAt + shared) ^ littleEndian(right, rightAt + shared);
      if (difference != 0) {
        return Math.min(limit, shared + (Long.numberOfTrailingZeros(difference) >>> 3));
      }
      shared += 8;
    } while (shared < limit);
    return limit;
  }

  /**
   * Copies between two arrays. Short ranges move as whole words, which spares a branch per size.
   */
  public static void copy(byte[] source, int from, byte[] target, int to, int length) {
    if (length <= SLACK) {
      putLittleEndian(target, to, littleEndian(source, from));
      putLittleEndian(target, to + 8, littleEndian(source, from + 8));
      putLittleEndian(target, to + 16, littleEndian(source, from + 16));
      putLittleEndian(target, to + 24, littleEndian(source, from + 24));
    } else {
      System.arraycopy(source, from, target, to, length);
    }
  }

  /** Hashes a range, to the same value in every JVM and every release. */
  public static long hash(byte[] bytes, int from, int to) {
    long hash = (long) to - from;
    for (int at = from; at < to; at += 8) {
      hash = mix(hash ^ window(bytes, at, to - at));
    }
    return mix(hash);
  }

  private static long mix(long value) {
    long product = (value ^ (value >>> 32)) * 0x9E3779B97F4A7C15L;
    return product ^ (product >>> 29);
  }
}
