package dev.sortjobs.api.internal.types;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
import dev.sortjobs.api.BadValueException;
import dev.sortjobs.api.KeyReader;
import dev.sortjobs.api.KeyType;
import dev.sortjobs.api.KeyWriter;
import dev.sortjobs.api.Spelling;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import org.jspecify.annotations.Nullable;

/** An instant, or the calendar year, month or day in which it was written. */
public final class DateType extends ParsedType {
  private static final long serialVersionUID = 1L;

  /** The seconds from 1970 to the year 10000. Larger numbers are likely milliseconds. */
  private static final long MAX_SECONDS = 253_402_300_800L;

  /** What is kept of a date. */
  public enum Unit {
    DATE,
    YEAR,
    MONTH,
    DAY
  }

  private final Unit unit;
  private final @Nullable String pattern;
  private transient @Nullable DateReader reader;

  private DateType(Unit unit, @Nullable String pattern) {
    this.unit = unit;
    this.pattern = pattern;
  }

  /** Returns the type for the usual spellings. */
  public static KeyType of(Unit unit) {
    return new DateType(unit, null);
  }

  /** Returns the type for a pattern, which is checked here. */
  public static KeyType of(Unit unit, String pattern) {
    DateType type = new DateType(unit, pattern);
    try {
      PatternDateReader reader = new PatternDateReader(simplified(pattern));
      boolean complete =
          switch (unit) {
            case DATE -> true;
            case YEAR -> reader.has("yYg");
            case MONTH -> reader.has("yYg") && reader.has("MLDwg");
            case DAY -> reader.has("yYg") && reader.has("dDwg");
          };
      checkArgument(complete, "it does not give a calendar %s", type.unitName());
    } catch (IllegalArgumentException | IllegalStateException e) {
      throw new IllegalArgumentException(
          "Cannot use the date pattern '" + pattern + "': " + e.getMessage(), e);
    }
    return type;
  }

  private DateReader reader() {
    if (reader == null) {
      reader =
          pattern == null
              ? new UsualDateReader(unitName())
              : new PatternDateReader(simplified(pattern));
    }
    return reader;
  }

  @Override
  boolean tryEncode(byte[] field, int from, int to, KeyWriter key) {
    DateReader dates = reader();
    if (!dates.tryRead(field, from, to)) {
      return false;
    }
    writeRead(dates.fields, key);
    return true;
  }

  @Override
  void encodeText(String text, KeyWriter key) {
    reader().read(text);
    writeRead(reader().fields, key);
  }

  private void writeRead(DateFields date, KeyWriter key) {
    if (date.month == DateFields.ABSENT && pattern == null && unit != Unit.YEAR) {
      throw new BadValueException("is a number, not a date; use the type long or year");
    }
    write(date, key);
  }

  private void write(DateFields date, KeyWriter key) {
    switch (unit) {
      case DATE -> date.writeInstant(key);
      case YEAR -> key.writeLong(present(date.year));
      case MONTH -> key.writeLong(present(date.year) * 100 + present(date.month));
      case DAY ->
          key.writeLong(
              present(date.year) * 10_000 + present(date.month) * 100 + present(date.day));
    }
  }

  private long present(int field) {
    if (field == DateFields.ABSENT) {
      throw new BadValueException("does not give a calendar " + unitName());
    }
    return field;
  }

  @Override
  public void encodeValue(Object value, Spelling spelling, KeyWriter key) {
    if (value instanceof TemporalAccessor time) {
      DateFields date = new DateFields();
      date.set(time instanceof Instant instant ? instant.atOffset(ZoneOffset.UTC) : time);
      write(date, key);
    } else if (value instanceof Number number) {
      encodeNumber(number, key);
    } else {
      try {
        super.encodeValue(value, spelling, key);
      } catch (BadValueException e) {
        // What show prints can be given back, whatever the pattern.
        if (pattern == null || !value.toString().matches("\\d{4}(-\\d\\d(-\\d\\d(T.*Z)?)?)?")) {
          throw e;
        }
        of(unit).encodeValue(value, spelling, key);
      }
    }
  }

  /** Takes a number as the key holds it, so that a value read from a key can be given back. */
  private void encodeNumber(Number number, KeyWriter key) {
    try {
      BigDecimal exact = new BigDecimal(number.toString());
      if (unit != Unit.DATE) {
        long packed = exact.longValueExact();
        checkArgument(Math.abs(unpack(packed).get(ChronoField.YEAR)) < 10_000);
        key.writeLong(packed);
      } else {
        checkArgument(exact.abs().compareTo(BigDecimal.valueOf(MAX_SECONDS)) < 0);
        key.writeDecimal(exact);
      }
    } catch (ArithmeticException | DateTimeException | IllegalArgumentException e) {
      throw new BadValueException(
          switch (unit) {
            case DATE -> "is not a date's number of seconds since 1970";
            case YEAR -> "is not a year";
            case MONTH -> "is not a month as yyyyMM";
            case DAY -> "is not a day as yyyyMMdd";
          });
    }
  }

  private TemporalAccessor unpack(long packed) {
    int last = Math.floorMod(packed, 100);
    long rest = Math.floorDiv(packed, 100);
    return switch (unit) {
      case MONTH -> YearMonth.of(Math.toIntExact(rest), last);
      case DAY ->
          LocalDate.of(Math.toIntExact(Math.floorDiv(rest, 100)), Math.floorMod(rest, 100), last);
      default -> Year.of(Math.toIntExact(packed));
    };
  }

  @Override
  public String show(KeyReader value) {
    if (unit != Unit.DATE) {
      return unpack(value.readLong()).toString();
    }
    BigDecimal seconds = value.readDecimal();
    long nanos = seconds.remainder(BigDecimal.ONE).movePointRight(9).longValue();
    String text = Instant.ofEpochSecond(seconds.longValue(), nanos).toString();
    boolean timeOnly = reader() instanceof PatternDateReader dates && !dates.has("yYMLg");
    return timeOnly
        ? text.substring(text.indexOf('T') + 1, text.length() - 1)
        : text.replace("T00:00:00Z", "");
  }

  @Override
  SpelledType copy() {
    return new DateType(unit, pattern);
  }

  private String unitName() {
    return Ascii.toLowerCase(unit.name());
  }

  @Override
  public String name() {
    return pattern == null ? unitName() : unitName() + "(" + pattern + ")";
  }
}
