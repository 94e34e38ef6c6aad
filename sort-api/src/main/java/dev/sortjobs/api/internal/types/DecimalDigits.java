package dev.sortjobs.api.internal.types;

import dev.sortjobs.api.BadValueException;
import dev.sortjobs.api.KeyWriter;
import dev.sortjobs.api.internal.Bytes;

/** A reusable exact number: 0.<i>digits</i> times ten to the {@code exponent}. */
final class DecimalDigits {
  private static final long MAX_EXPONENT = 999_999_999;

  private byte[] digits = new byte[64];
  private int count;
  private long exponent;
  private boolean negative;

  /** Reads a sign, digits with at most one {@code point}, and an exponent; else returns false. */
  boolean read(byte[] field, int from, int to, char point) {
    negative = from < to && field[from] == '-';
    int start = negative || (from < to && field[from] == '+') ? from + 1 : from;
    int end = readDigits(field, start, to, point);
    return count > 0 && (end == to || readExponent(field, end, to));
  }

  /** Reads as much as looks like {@code -12.5}, where nothing is zero. Returns where it ends. */
  int readPrefix(byte[] field, int from, int to) {
    negative = from < to && field[from] == '-';
    return readDigits(field, negative ? from + 1 : from, to, '.');
  }

  private int readDigits(byte[] field, int from, int to, char point) {
    digits = Bytes.withRoom(digits, to - from);
    count = 0;
    int end = appendDigits(field, from, to);
    exponent = count;
    return end < to && field[end] == point ? appendDigits(field, end + 1, to) : end;
  }

  private int appendDigits(byte[] field, int from, int to) {
    int at = from;
    while (at < to && ParsedType.isDigit(field[at])) {
      digits[count++] = field[at++];
    }
    return at;
  }

  private boolean readExponent(byte[] field, int from, int to) {
    int at = from + 1;
    if ((field[from] | 0x20) != 'e' || at == to) {
      return false;
    }
    boolean down = field[at] == '-';
    if ((down || field[at] == '+') && ++at == to) {
      return false;
    }
    long power = 0;
    for (; at < to; at++) {
      if (!ParsedType.isDigit(field[at])) {
        return false;
      }
      power = 10 * power + field[at] - '0';
      if (power > MAX_EXPONENT) {
        throw new BadValueException("has an exponent of more than 9 digits");
      }
    }
    exponent += down ? -power : power;
    return true;
  }

  void multiplyByPowerOfTen(long power) {
    exponent += power;
  }

  void writeTo(KeyWriter key) {
    key.writeDecimal(negative, digits, count, exponent);
  }

  boolean isWhole() {
    for (long at = Math.max(exponent, 0); at < count; at++) {
      if (digits[(int) at] != '0') {
        return false;
      }
    }
    return true;
  }

  /** Returns the whole part, or throws {@link ArithmeticException} if a long cannot hold it. */
  long toLong() {
    // Counts downward, as the smallest long has no positive twin.
    long value = 0;
    for (int at = 0; at < exponent && (at < count || value != 0); at++) {
      value = Math.subtractExact(Math.multiplyExact(value, 10), at < count ? digits[at] - '0' : 0);
    }
    return negative ? value : Math.negateExact(value);
  }
}
