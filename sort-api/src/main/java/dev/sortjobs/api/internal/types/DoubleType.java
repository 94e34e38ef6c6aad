package dev.sortjobs.api.internal.types;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import dev.sortjobs.api.BadValueException;
import dev.sortjobs.api.KeyWriter;
import dev.sortjobs.api.internal.Bytes;
import org.jspecify.annotations.Nullable;

/** Floating-point numbers. */
public final class DoubleType extends NumberType {
  private static final long serialVersionUID = 1L;

  private final boolean grouped;

  /** Set by the first unusual spelling: checking each field is cheaper than many exceptions. */
  private transient boolean checksFirst;

  private transient byte @Nullable [] withPoint;

  /** Creates the type; {@code grouped} says that {@code 1,234} is over a thousand. */
  public DoubleType(boolean grouped) {
    this.grouped = grouped;
  }

  @Override
  boolean tryEncode(byte[] field, int from, int to, KeyWriter key) {
    if (checksFirst || decimalComma() || mayBeJavaLiteral(field, from, to)) {
      return super.tryEncode(field, from, to, key);
    }
    try {
      parse(field, from, to, key);
      return true;
    } catch (NumberFormatException e) {
      checksFirst = true;
      return super.tryEncode(field, from, to, key);
    }
  }

  /** The parser also takes {@code 5d}, {@code 0x1p3} and control characters, which are no data. */
  private static boolean mayBeJavaLiteral(byte[] field, int from, int to) {
    return !isDigit(field[to - 1])
        || field[from] < '+'
        || (to - from > 4 && ((field[from + 1] | 0x20) == 'x' || (field[from + 2] | 0x20) == 'x'));
  }

  @Override
  void encodeText(String text, KeyWriter key) {
    Double nonFinite = nonFinite(text);
    if (nonFinite == null) {
      super.encodeText(text, key);
    } else {
      key.writeDouble(nonFinite);
    }
  }

  @Override
  void write(byte[] field, int from, int to, KeyWriter key) {
    if (!decimalComma()) {
      parse(field, from, to, key);
      return;
    }
    withPoint = Bytes.withRoom(withPoint == null ? new byte[0] : withPoint, to - from);
    for (int at = from; at < to; at++) {
      withPoint[at - from] = field[at] == ',' ? (byte) '.' : field[at];
    }
    parse(withPoint, 0, to - from, key);
  }

  private static void parse(byte[] field, int from, int to, KeyWriter key) {
    double value = JavaDoubleParser.parseDouble(field, from, to - from);
    if (Double.isInfinite(value)) {
      throw new BadValueException("is outside the range of a double; use the type decimal");
    }
    // Adding zero turns -0.0 into 0.0.
    key.writeDouble(value + 0.0);
  }

  @Override
  void checkLoneMark(char mark) {
    if (mark == ',' && !grouped) {
      throw ambiguousComma();
    }
  }

  @Override
  SpelledType copy() {
    return new DoubleType(grouped);
  }

  @Override
  public String name() {
    return grouped ? "double(grouped)" : "double";
  }
}
