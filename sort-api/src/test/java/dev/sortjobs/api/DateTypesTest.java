package dev.sortjobs.api;

import static dev.sortjobs.api.KeyAssertions.COMMA;
import static dev.sortjobs.api.KeyAssertions.PLAIN;
import static dev.sortjobs.api.KeyAssertions.assertBad;
import static dev.sortjobs.api.KeyAssertions.assertRising;
import static dev.sortjobs.api.KeyAssertions.assertSame;
import static dev.sortjobs.api.KeyAssertions.encode;
import static dev.sortjobs.api.KeyAssertions.encodeValue;
import static dev.sortjobs.api.KeyAssertions.show;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DateTypesTest {
  private static final KeyType DATE = KeyTypes.dates();

  @Test
  void valuesRise() {
    assertRising(
        DATE,
        "0001-01-01",
        "1901-01-01",
        "1969-12-31 23:59:59",
        "1969-12-31 23:59:59.000000001",
        "1969-12-31 23:59:59.9",
        "1970-01-01",
        "1970-01-01T00:00:00.000000001Z",
        "28.11.2023",
        "02.03.2024",
        "2024-03-09T12:00+05:30",
        "2024-03-09T07:00Z",
        "9999-12-31");
    assertRising(KeyTypes.years(), "0999-12-31", "2023", "2024-01-01");
    assertRising(KeyTypes.months(), "2023-12-31", "2024-01", "Feb 2024", "2024/10/1");
    assertRising(KeyTypes.days(), "2023-12-31", "2024-01-09", "2024-01-10", "2024-02-01");
    assertRising(KeyTypes.dates("M/d/yy"), "1/21/77", "9/23/77", "12/31/99", "2/9/21");
    assertRising(
        KeyTypes.dates("EEE MMM d HH:mm z yyyy"),
        "Sun Nov 3 01:45 EDT 2024",
        "Sun Nov 3 01:15 EST 2024",
        "Sun Nov 3 06:30 utc 2024",
        "Sun Nov 3 07:45 CET 2024");
  }

  @Test
  void usualSpellingsAreEqual() {
    assertSame(
        DATE,
        PLAIN,
        "2024-03-09",
        " 2024/3/9 ",
        "2024.03.09",
        "09.03.2024",
        "9.3.2024",
        "9 Mar 2024",
        "09-MAR-2024",
        "09MAR2024",
        "March 9, 2024",
        "Mar. 9th 2024",
        "Saturday, 9th March 2024",
        "2024-Mar-09",
        "2024-03-09 12:00 AM",
        "2024-03-09\u00a0");
    assertSame(
        DATE,
        PLAIN,
        "2024-03-09T14:30:00Z",
        "2024-03-09 14:30",
        "2024-03-09 14:30:00,000 UTC",
        "2024-03-09T20:00+05:30",
        "2024-03-09 15:30:00 +0100",
        "2024-03-09 09:30:00-05",
        "2024-03-09T15:30+01:00[Europe/Paris]",
        "Mar 9, 2024, 2:30\u202fPM",
        "March 9, 2024 at 2:30 p.m.",
        "Sat, 09 Mar 2024 14:30:00 GMT",
        "Sat Mar  9 14:30:00 UTC 2024",
        "Sat Mar 9 14:30:00 2024",
        "09/Mar/2024:07:30:00 -0700");
  }

  @Test
  void refusalsNameTheirCause() {
    assertBad(DATE, PLAIN, "date(M/d/yyyy) or date(d/M/yyyy)", "3/4/2020", "31/01/2024 10:00");
    assertBad(DATE, PLAIN, "date(M/d/yy)", "1/21/77");
    assertBad(KeyTypes.years(), PLAIN, "year(d-M-yyyy)", "03-04-2020");
    assertBad(
        DATE,
        PLAIN,
        "exists",
        "31.02.2024",
        "2023-02-29",
        "2024-13-01",
        "2024-01-00",
        "2024-01-01 24:00",
        "2024-01-01 10:60");
    assertBad(
        DATE,
        PLAIN,
        "give its pattern",
        "45360",
        "20240309",
        "Still in office",
        "10:30",
        "09.03.24",
        "2024-03-09 10:00 EST",
        "2024-03-09 13:00 PM",
        "2024-03-09 10",
        "2024-03/09",
        "2024-03-09T10:00+25:00",
        "2024.5",
        "9 Mar 24");
    assertBad(DATE, PLAIN, "is a number", "2024");
    assertBad(KeyTypes.days(), PLAIN, "does not give a calendar day", "2024-03");
    assertBad(KeyTypes.dates("d/M/yyyy"), PLAIN, "exists", "31/2/2024", "1/13/2024", "1/1/0000");
    assertBad(
        KeyTypes.dates("d/M/yyyy"),
        PLAIN,
        "does not match the pattern d/M/yyyy",
        "1/2/24",
        "1/2/2024 10:00");
    assertBad(KeyTypes.dates("yyyy-MM"), PLAIN, "exists", "2024-13");
    assertBad(KeyTypes.dates("M/d/y"), PLAIN, "write yy", "1/2/99");
    assertBad(KeyTypes.dates("HH:mm z"), PLAIN, "as in 'IST'", "10:00 IST", "10:00", "10:00 GMT+1");
    assertBad(KeyTypes.dates("mm:ss"), PLAIN, "exists", "61:00");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      date(HH:mm)                | 09:05                    | 09:05:00
      date(h a)                  | 3 pm                     | 15:00:00
      date(m:ss.SS)              | 3:07.25                  | 00:03:07.250
      date(yyyy-MM)              | 2024-03                  | 2024-03-01
      date(MMM yy)               | MAR 77                   | 1977-03-01
      date(yyyyMMddHH)           | 2024030914               | 2024-03-09T14:00:00Z
      date(yyyy-MMM-dd HH)       | 2024-Mar-09 14           | 2024-03-09T14:00:00Z
      date(yyyy-DDD)             | 2024-060                 | 2024-02-29
      date(MMM d HH:mm)          | Feb 29 10:00             | 2000-02-29T10:00:00Z
      date(yyyy年M月d日)          | 2024年3月9日              | 2024-03-09
      date(d/M/yy[ H:mm])        | 9/3/24 7:05              | 2024-03-09T07:05:00Z
      date(yyyy-MM-dd'T'HH:mm)   | 2024-03-09t07:05         | 2024-03-09T07:05:00Z
      date(d/M/yyyy H:mm VV)     | 9/7/2024 12:00 Europe/Paris | 2024-07-09T10:00:00Z
      date(d/M/yyyy H:mm z)      | 9/1/2024 12:00 EST       | 2024-01-09T17:00:00Z
      date(d/M/yyyy H:mm z)      | 9/7/2024 12:00 BST       | 2024-07-09T11:00:00Z
      date(d/M/y H:mm 'IST')     | 9/7/2024 12:00 IST       | 2024-07-09T12:00:00Z
      date                       | 1969-12-31 23:59:58.25   | 1969-12-31T23:59:58.250Z
      year                       | 2024-12-31T23:00-05:00   | 2024
      month(M/d/yyyy)            | 3/4/2020                 | 2020-03
      day                        | 2024-03-09T00:30+05:30   | 2024-03-09
      """)
  void valuesAreShown(String type, String field, String shown) {
    assertThat(show(KeyTypes.named(type), field)).isEqualTo(shown);
  }

  @ParameterizedTest
  @CsvSource({
    "date(YYYY-MM-dd), week-based",
    "date(yyyy-MM-DD), day of the year",
    "date(yyyy-mm-dd), m is the minute",
    "date(yyyy-MM-dd HH:MM:ss), the minute is m",
    "date(HH:mm:SS), the second is s",
    "date(HH:mm zzzz), use z",
    "date(HH:mm v), use z",
    "date(hh:mm), AM or PM",
    "date(yyyy QQQ), need a full date",
    "date(), no date or time",
    "date(%Y-%m-%d), date pattern",
    "date(yyyy-bb), Unknown pattern letter",
    "day(yyyy-MM), does not give a calendar day"
  })
  void patternsThatWouldMisorderAreRefused(String type, String reason) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> KeyTypes.named(type))
        .withMessageContaining(reason);
  }

  @Test
  void valuesFromCodeIgnoreThePattern() {
    KeyType type = KeyTypes.dates("d/M/yyyy");
    LocalDate day = LocalDate.of(2024, 3, 9);
    Instant instant = day.atStartOfDay().toInstant(ZoneOffset.UTC);
    for (Object value :
        List.of(
            day,
            day.atStartOfDay(),
            instant,
            instant.atZone(ZoneId.of("Asia/Tokyo")),
            instant.getEpochSecond(),
            "9/3/2024",
            "2024-03-09")) {
      assertThat(encodeValue(type, COMMA, value)).isEqualTo(encode(type, "9/3/2024"));
    }
    for (Object value : List.of(2024, Year.of(2024), day, "2024")) {
      assertThat(encodeValue(KeyTypes.years("d/M/yyyy"), PLAIN, value).values())
          .containsExactly(2024L);
    }
    assertThat(encodeValue(KeyTypes.months(), PLAIN, YearMonth.of(2024, 3)).values())
        .containsExactly(202403L);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> encodeValue(type, PLAIN, instant.toEpochMilli()))
        .withMessageContaining("seconds since 1970");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> encodeValue(KeyTypes.months(), PLAIN, 2024))
        .withMessageContaining("yyyyMM");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "M/d/yyyy H:m:s.SSSSSSSSS",
        "yyyyMMddHHmmssSSSSSSSSS",
        "EEE d MMMM yyyy h:mm:ss.n a XXX"
      })
  void randomInstantsAgreeWithJavaTime(String pattern) {
    Random random = new Random(2);
    KeyType type = (pattern.isEmpty() ? DATE : KeyTypes.dates(pattern)).forSpelling(PLAIN);
    DateTimeFormatter formatter =
        pattern.isEmpty()
            ? DateTimeFormatter.ISO_OFFSET_DATE_TIME
            : DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH);
    boolean hasOffset = pattern.isEmpty() || pattern.endsWith("X");
    for (int round = 0; round < 3000; round++) {
      long seconds = random.nextLong(-62_000_000_000L, 253_000_000_000L) >> random.nextInt(12);
      int nanos = random.nextBoolean() ? 0 : random.nextInt(1_000_000_000);
      ZoneOffset offset = ZoneOffset.ofTotalSeconds(hasOffset ? 900 * random.nextInt(-72, 73) : 0);
      String field = formatter.format(Instant.ofEpochSecond(seconds, nanos).atOffset(offset));
      assertThat(encode(type, field.getBytes(UTF_8)).reader().readDecimal())
          .as(field)
          .isEqualByComparingTo(BigDecimal.valueOf(seconds).add(BigDecimal.valueOf(nanos, 9)));
    }
  }

  @Test
  void damagedValuesAreReadOrRefusedButNeverCrash() {
    Random random = new Random(3);
    List<String> samples =
        List.of(
            "2024-03-09T15:30:00.5+01:00[X]",
            "Sat Mar 9 2:30 pm UTC 2024",
            "9th March, 2024 at 1 am",
            "09.03.2024",
            "-1,234,567.5e3");
    int refused = 0;
    for (String name : List.of("date", "month", "date(dd.MM.yyyy)", "long", "double", "decimal")) {
      KeyType type = KeyTypes.named(name).forSpelling(PLAIN);
      for (int round = 0; round < 3000; round++) {
        byte[] sample = samples.get(random.nextInt(samples.size())).getBytes(UTF_8);
        sample[random.nextInt(sample.length)] = (byte) random.nextInt(256);
        try {
          encode(type, Arrays.copyOf(sample, random.nextInt(sample.length + 1)));
        } catch (BadValueException e) {
          refused++;
        }
      }
    }
    assertThat(refused).isBetween(1000, 17_000);
  }
}
