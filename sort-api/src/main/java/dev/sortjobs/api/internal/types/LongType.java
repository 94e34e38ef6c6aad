package dev.sortjobs.api.internal.types;

import dev.sortjobs.api.BadValueException;
import dev.sortjobs.api.KeyWriter;
import dev.sortjobs.api.Spelling;
import dev.sortjobs.api.internal.Bytes;
import java.math.BigDecimal;

/** Whole numbers of 64 bits. */
public final class LongType extends NumberType {
  private static final long serialVersionUID = 1L;

  private static final long ZEROS = 0x3030303030303030L;
  private static final long EIGHT_DIGITS = 100_000_000L;

  @Override
  public void encode(byte[] field, int from, int to, KeyWriter key) {
    if (from < to && to <= field.length - 8) {
      // Signs and lengths vary at random in real columns, so neither is a branch.
      int first = field[from];
      int signLength = (((first - '+') & 0xFD) - 1) >>> 31;
      long negation = -(signLength & (first >> 2));
      long magnitude = magnitude(field, from + signLength, to - from - signLength);
      if (magnitude >= 0) {
        key.writeLong((magnitude ^ negation) - negation);
        return;
      }
    }
    super.encode(field, from, to, key);
  }

  /** Reads 1 to 19 digits, eight at a time. The result is negative for anything else. */
  private static long magnitude(byte[] field, int from, int count) {
    if (count < 1 || count > 19) {
      return -1;
    }
    if (count <= 8) {
      return upToEightDigits(field, from, count);
    }
    long low = upToEightDigits(field, from + count - 8, 8);
    long high =
        count <= 16 ? upToEightDigits(field, from, count - 8) : magnitude(field, from, count - 8);
    return (high | low) < 0 ? -1 : high * EIGHT_DIGITS + low;
  }

  private static long upToEightDigits(byte[] field, int from, int count) {
    long digits = (Bytes.littleEndian(field, from) ^ ZEROS) << (64 - 8 * count);
    boolean aboveNine = (((digits + 0x7676767676767676L) | digits) & 0x8080808080808080L) != 0;
    return aboveNine ? -1 : combine(digits);
  }

  /** Joins neighbouring digits into pairs, then fours, then all eight. */
  private static long combine(long digits) {
    long pairs = ((digits * (1 + (10 << 8))) >>> 8) & 0x00FF00FF00FF00FFL;
    long fours = ((pairs * (1 + (100 << 16))) >>> 16) & 0x0000FFFF0000FFFFL;
    return (fours * (1 + (10_000L << 32))) >>> 32;
  }

  @Override
  void checkLoneMark(char mark) {
    if (mark == '.') {
      throw new BadValueException(
          "is ambiguous: if points group thousands, set "
              + DECIMAL_COMMA_OPTION
              + "; for a decimal point, use the type decimal or double");
    }
  }

  @Override
  void write(byte[] field, int from, int to, KeyWriter key) {
    if (!digits().isWhole()) {
      throw new BadValueException("is not a whole number; use the type decimal or double");
    }
    try {
      key.writeLong(digits().toLong());
    } catch (ArithmeticException e) {
      throw new BadValueException("is outside the range of a long; use the type decimal");
    }
  }

  @Override
  public void encodeValue(Object value, Spelling spelling, KeyWriter key) {
    if (value instanceof BigDecimal decimal) {
      // By value, 1.000 is one, though as text it is ambiguous.
      super.encodeValue(decimal.stripTrailingZeros(), spelling, key);
    } else {
      super.encodeValue(value, spelling, key);
    }
  }

  @Override
  SpelledType copy() {
    return new LongType();
  }

  @Override
  public String name() {
    return "long";
  }
}
