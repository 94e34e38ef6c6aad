package dev.sortjobs.api.internal.types;

import dev.sortjobs.api.KeyReader;
import dev.sortjobs.api.KeyWriter;
import java.math.BigDecimal;

/** Exact numbers of any precision. */
public final class DecimalType extends NumberType {
  private static final long serialVersionUID = 1L;

  private final boolean grouped;

  /** Creates the type; {@code grouped} says that {@code 1,234} is over a thousand. */
  public DecimalType(boolean grouped) {
    this.grouped = grouped;
  }

  @Override
  void write(byte[] field, int from, int to, KeyWriter key) {
    digits().writeTo(key);
  }

  @Override
  void checkLoneMark(char mark) {
    if (mark == ',' && !grouped) {
      throw ambiguousComma();
    }
  }

  @Override
  public String show(KeyReader value) {
    return show(value.readDecimal());
  }

  /** Shows a number in plain digits, unless they would be too many. */
  public static String show(BigDecimal number) {
    return Math.abs(number.scale()) < 40 ? number.toPlainString() : number.toString();
  }

  @Override
  SpelledType copy() {
    return new DecimalType(grouped);
  }

  @Override
  public String name() {
    return grouped ? "decimal(grouped)" : "decimal";
  }
}
