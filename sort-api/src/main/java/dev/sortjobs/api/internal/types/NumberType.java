package dev.sortjobs.api.internal.types;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.common.base.Ascii;
import dev.sortjobs.api.BadValueException;
import dev.sortjobs.api.KeyWriter;
import dev.sortjobs.api.internal.Bytes;
import org.jspecify.annotations.Nullable;

/** What the number types share: digit grouping, decimal commas and the reasons for a refusal. */
abstract class NumberType extends ParsedType {
  private static final long serialVersionUID = 1L;

  static final String DECIMAL_COMMA_OPTION = "--decimal-comma (RecordFormat.decimalComma())";

  private transient @Nullable DecimalDigits digits;
  private transient byte @Nullable [] ungrouped;

  /** Encodes the number just read into {@link #digits()} from these bytes. */
  abstract void write(byte[] field, int from, int to, KeyWriter key);

  /** Refuses {@code 1,234} or {@code 1.234} if this type might misread it. */
  abstract void checkLoneMark(char mark);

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
    byte[] number = field;
    int start = from;
    int end = to;
    if (!digits().read(field, from, to, point())) {
      number = Bytes.withRoom(ungrouped == null ? new byte[0] : ungrouped, to - from);
      ungrouped = number;
      System.arraycopy(field, from, number, 0, to - from);
      start = 0;
      end = ungroup(number, to - from, point());
      if (end < 0 || !digits().read(number, 0, end, point())) {
        return false;
      }
    }
    if (!decimalComma() && hasLoneMark(field, from, to)) {
      checkLoneMark((char) field[to - 4]);
    }
    write(number, start, end, key);
    return true;
  }

  @Override
  void encodeText(String text, KeyWriter key) {
    byte[] field = text.getBytes(US_ASCII);
    if (!tryEncode(field, 0, field.length, key)) {
      throw new BadValueException(whyBad(text));
    }
  }

  /** Whether a number is like {@code 1,234} or {@code 1.234}, whose meaning varies by country. */
  private static boolean hasLoneMark(byte[] number, int from, int to) {
    int start = afterSign(number, from);
    int mark = to - 4;
    return mark > start
        && mark <= start + 3
        && (number[mark] == ',' || number[mark] == '.')
        && number[start] != '0'
        && endOfDigits(number, start, to) == mark
        && endOfDigits(number, mark + 1, to) == to;
  }

  private static int afterSign(byte[] number, int from) {
    return number[from] == '-' || number[from] == '+' ? from + 1 : from;
  }

  /** Removes marks between groups of three digits. Returns the new length, or -1 if ill-formed. */
  private static int ungroup(byte[] number, int end, char point) {
    int start = afterSign(number, 0);
    int at = endOfDigits(number, start, end);
    if (at == end || number[at] == point || ",. '".indexOf(number[at]) < 0) {
      return end;
    }
    if (at == start || at > start + 3 || number[start] == '0') {
      return -1;
    }
    byte mark = number[at];
    int length = at;
    while (at < end && number[at] == mark) {
      int group = ++at;
      while (at < end && isDigit(number[at])) {
        number[length++] = number[at++];
      }
      if (at - group != 3) {
        return -1;
      }
    }
    System.arraycopy(number, at, number, length, end - at);
    return length + end - at;
  }

  private String whyBad(String text) {
    char otherPoint = decimalComma() ? '.' : ',';
    byte[] field = text.getBytes(US_ASCII);
    int length = ungroup(field, field.length, otherPoint);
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
