package dev.sortjobs.api.internal.types;

import dev.sortjobs.api.KeyWriter;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.Year;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;

/** A reusable date and time as it was written. */
final class DateFields {
  /** The value of a year, month or day that was not written. */
  static final int ABSENT = Integer.MIN_VALUE;

  /** Stands in for an absent year. It is a leap year, so that every day exists. */
  static final int DEFAULT_YEAR = 2000;

  private static final int NANOS_PER_SECOND = 1_000_000_000;
  private static final int DAYS_FROM_YEAR_0_TO_EPOCH = 719_468;

  int year;
  int month;
  int day;
  int hour;
  int minute;
  int second;
  int nano;
  int offsetSeconds;

  private final byte[] digits = new byte[28];

  void clear() {
    year = ABSENT;
    month = ABSENT;
    day = ABSENT;
    hour = 0;
    minute = 0;
    second = 0;
    nano = 0;
    offsetSeconds = 0;
  }

  /** Takes whichever fields the value has. */
  void set(TemporalAccessor value) {
    year = get(value, ChronoField.YEAR, ABSENT);
    month = get(value, ChronoField.MONTH_OF_YEAR, ABSENT);
    day = get(value, ChronoField.DAY_OF_MONTH, ABSENT);
    hour = get(value, ChronoField.HOUR_OF_DAY, 0);
    minute = get(value, ChronoField.MINUTE_OF_HOUR, 0);
    second = get(value, ChronoField.SECOND_OF_MINUTE, 0);
    nano = get(value, ChronoField.NANO_OF_SECOND, 0);
    offsetSeconds = get(value, ChronoField.OFFSET_SECONDS, 0);
    ZoneId zone = value.query(TemporalQueries.zoneId());
    if (zone != null && !value.isSupported(ChronoField.OFFSET_SECONDS) && exists()) {
      LocalDateTime local = LocalDateTime.ofEpochSecond(localSeconds(), 0, ZoneOffset.UTC);
      offsetSeconds = zone.getRules().getOffset(local).getTotalSeconds();
    }
  }

  private static int get(TemporalAccessor value, ChronoField field, int otherwise) {
    return value.isSupported(field) ? value.get(field) : otherwise;
  }

  /** Whether the calendar has this day, and the clock this time. */
  boolean exists() {
    int knownMonth = or(month, 1);
    int knownDay = or(day, 1);
    return knownMonth >= 1
        && knownMonth <= 12
        && knownDay >= 1
        && (knownDay <= 28
            || knownDay <= Month.of(knownMonth).length(Year.isLeap(or(year, DEFAULT_YEAR))))
        && hour < 24
        && minute < 60
        && second < 60;
  }

  /** Writes the seconds since 1970 in UTC as one exact decimal. */
  void writeInstant(KeyWriter key) {
    long seconds = localSeconds() - offsetSeconds;
    boolean negative = seconds < 0;
    int fraction = negative && nano > 0 ? NANOS_PER_SECOND - nano : nano;
    long whole = negative && nano > 0 ? -seconds - 1 : Math.abs(seconds);
    int wholeDigits = whole < 10_000_000_000L ? 10 : 18;
    putDigits(whole, 0, wholeDigits);
    if (fraction > 0) {
      putDigits(fraction * 10L, wholeDigits, wholeDigits + 10);
    }
    key.writeDecimal(negative, digits, fraction > 0 ? wholeDigits + 10 : wholeDigits, wholeDigits);
  }

  private void putDigits(long number, int from, int to) {
    long rest = number;
    for (int at = to - 2; at >= from; at -= 2) {
      int pair = (int) (rest % 100);
      rest /= 100;
      digits[at] = (byte) ('0' + pair / 10);
      digits[at + 1] = (byte) ('0' + pair % 10);
    }
  }

  /** As LocalDateTime.toEpochSecond, without its objects. Years start in March, after leap days. */
  private long localSeconds() {
    int knownMonth = or(month, 1);
    int beforeMarch = (knownMonth - 3) >>> 31;
    long years = (long) or(year, DEFAULT_YEAR) - beforeMarch;
    long leapDays = (years >> 2) - Math.floorDiv(years, 100) + Math.floorDiv(years, 400);
    int dayOfYear = (153 * (knownMonth - 3 + 12 * beforeMarch) + 2) / 5 + or(day, 1) - 1;
    long days = 365 * years + leapDays + dayOfYear - DAYS_FROM_YEAR_0_TO_EPOCH;
    return ((days * 24 + hour) * 60 + minute) * 60 + second;
  }

  private static int or(int value, int otherwise) {
    return value == ABSENT ? otherwise : value;
  }
}
