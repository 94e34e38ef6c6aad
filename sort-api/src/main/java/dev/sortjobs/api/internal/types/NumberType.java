package dev.sortjobs.api.internal.types;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.common.base.Ascii;
import dev.sortjobs.api.BadValueException;
import dev.sortjobs.api.KeyWriter;
import org.jspecify.annotations.Nullable;

/** What the number types share: digit grouping, decimal commas and the reasons for a refusal. */
abstract class NumberType extends ParsedType {
  private static final long serialVersionUID = 1L;

  static final String DECIMAL_COMMA_OPTION = "--decimal-comma (RecordFormat.decimalComma())";

  private transient @Nullable DecimalDigits digits;

  /** Encodes the number just read into {@link #digits()} from these bytes. */
  abstract void write(byte[] field, int from, int to, KeyWriter key);

  /** Refuses {@code 1,234} or {@code 1.234} if this type might misread it. */
  abstract void checkLoneMark(String text, char mark);

  final DecimalDigits digits() {
    if (digits == null) {
      digits = new DecimalDigits();
    }
    return digits;
  }

  final char point() {
    return decimalComma() ? ',' : '.';
  }

  @Override
  boolean tryEncode(byte[] field, int from, int to, KeyWriter key) {
    if (!digits().read(field, from, to, point())) {
      return false;
    }
    write(field, from, to, key);
    return true;
  }

  @Override
  void encodeText(String text, KeyWriter key) {
    byte[] field = text.getBytes(US_ASCII);
    int length = ungroup(field, point());
    if (length < 0 || !digits().read(field, 0, length, point())) {
      throw new BadValueException(whyBad(text));
    }
    if (!decimalComma() && hasLoneMark(text)) {
      checkLoneMark(text, text.charAt(text.length() - 4));
    }
    write(field, 0, length, key);
  }

  /** Whether the text is like {@code 1,234} or {@code 1.234}, whose meaning varies by country. */
  private static boolean hasLoneMark(String text) {
    int start = text.startsWith("-") || text.startsWith("+") ? 1 : 0;
    int mark = text.length() - 4;
    if (mark <= start || mark > start + 3 || text.charAt(start) == '0') {
      return false;
    }
    for (int at = start; at < text.length(); at++) {
      if (at != mark && !isDigit(text.charAt(at))) {
        return false;
      }
    }
    return text.charAt(mark) == ',' || text.charAt(mark) == '.';
  }

  /** Removes marks between groups of three digits. Returns the new length, or -1 if ill-formed. */
  private static int ungroup(byte[] number, char point) {
    int start = number[0] == '-' || number[0] == '+' ? 1 : 0;
    int at = start;
    while (at < number.length && isDigit(number[at])) {
      at++;
    }
    if (at == number.length || number[at] == point || ",. '".indexOf(number[at]) < 0) {
      return number.length;
    }
    if (at == start || at > start + 3 || number[start] == '0') {
      return -1;
    }
    byte mark = number[at];
    int length = at;
    while (at < number.length && number[at] == mark) {
      int group = ++at;
      while (at < number.length && isDigit(number[at])) {
        number[length++] = number[at++];
      }
      if (at - group != 3) {
        return -1;
      }
    }
    System.arraycopy(number, at, number, length, number.length - at);
    return length + number.length - at;
  }

  private String whyBad(String text) {
    char otherPoint = decimalComma() ? '.' : ',';
    byte[] field = text.getBytes(US_ASCII);
    int length = ungroup(field, otherPoint);
    if (length >= 0 && digits().read(field, 0, length, otherPoint)) {
      return decimalComma()
          ? "is written for a decimal point, but " + DECIMAL_COMMA_OPTION + " is set"
          : "is not a number with a decimal point; for a decimal comma, set "
              + DECIMAL_COMMA_OPTION;
    }
    if (nonFinite(text) != null) {
      return "is not a finite number; use the type double, or make it a missing value with --null"
          + " (Key.nullIf)";
    }
    return "is not a number";
  }

  /** Returns the infinity or NaN that the text spells, if any. */
  static @Nullable Double nonFinite(String text) {
    return switch (Ascii.toLowerCase(text)) {
      case "nan", "+nan", "-nan" -> Double.NaN;
      case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
      case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
      default -> null;
    };
  }

  /** The refusal of {@code 1,234} by a type that takes fractions. */
  final BadValueException ambiguousComma() {
    return new BadValueException(
        "is ambiguous: for a decimal comma, set "
            + DECIMAL_COMMA_OPTION
            + "; if commas group thousands, use the type "
            + name()
            + "(grouped) or long");
  }
}
