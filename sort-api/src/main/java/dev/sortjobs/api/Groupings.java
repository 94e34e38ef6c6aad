package dev.sortjobs.api;

import static com.google.common.base.Preconditions.checkArgument;

import java.math.BigDecimal;
import java.math.RoundingMode;

/** The built-in groupings. Keys whose first field is missing form a group of their own. */
public final class Groupings {
  private Groupings() {}

  /** Groups by the key's first {@code count} fields. */
  public static Grouping leadingFields(int count) {
    return new Grouping.Leading(count);
  }

  /** Groups by the first {@code count} characters of the first field, which is UTF-8 text. */
  public static Grouping firstCharacters(int count) {
    checkArgument(count >= 1, "A group needs at least 1 character, but got %s", count);
    return new FirstCharacters(count);
  }

  /** Groups the first field, a number, into buckets: with width 10, 0 up to 10, 10 up to 20... */
  public static Grouping buckets(long width) {
    checkArgument(width >= 1, "A bucket's width must be at least 1, but got %s", width);
    return new Buckets(width);
  }

  private record FirstCharacters(int count) implements Grouping.Derived {
    // Manifests store this text.
    @Override
    public String toString() {
      return "firstCharacters(" + count + ")";
    }

    @Override
    public void derive(KeyReader key, KeyWriter group) {
      if (key.isMissing()) {
        group.writeMissing();
        return;
      }
      byte[] text = key.readBytes();
      int end = 0;
      for (int characters = 0; end < text.length; end++) {
        boolean startsCharacter = (text[end] & 0xC0) != 0x80;
        if (startsCharacter && characters++ == count) {
          break;
        }
      }
      group.writeBytes(text, 0, end);
    }
  }

  private record Buckets(long width) implements Grouping.Derived {
    // Manifests store this text.
    @Override
    public String toString() {
      return "buckets(" + width + ")";
    }

    @Override
    public void derive(KeyReader key, KeyWriter group) {
      Object value = key.readValue();
      if (value == null) {
        group.writeMissing();
      } else if (value instanceof Long whole) {
        group.writeLong(Math.floorDiv(whole, width));
      } else if (value instanceof Double number) {
        group.writeDouble(Math.floor(number / width) + 0.0);
      } else if (value instanceof BigDecimal exact) {
        group.writeDecimal(exact.divide(BigDecimal.valueOf(width), 0, RoundingMode.FLOOR));
      } else {
        throw new IllegalStateException("Buckets need a number as the first key, but got " + value);
      }
    }
  }
}
