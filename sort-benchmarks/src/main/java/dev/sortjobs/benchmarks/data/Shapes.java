package dev.sortjobs.benchmarks.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.LocalDate;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * The rows of each dataset. Every value is spelled as DuckDB and Spark write it, with quotes only
 * where needed, so that one checksum fits the output of contenders that rewrite records.
 */
final class Shapes {
  /** Appends one row, without a line end. */
  interface Shape {
    /** {@code progress} is the share of the input that comes before this row. */
    void write(RowBuffer row, SplittableRandom random, double progress);
  }

  private static final byte[] LETTERS = utf8("abcdefghijklmnopqrstuvwxyz");
  private static final byte[] CAPITALS = utf8("ABCDEFGHIJKLMNOPQRSTUVWXYZ");
  private static final byte[] HEXADECIMAL = utf8("0123456789ABCDEF");
  private static final byte[] ALPHANUMERIC =
      utf8("0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz");
  private static final byte[] SITE = utf8("https://www.example.com/");
  private static final byte[][] SECTIONS =
      words("archive/ articles/ catalog/ forums/ gallery/ products/ reviews/ videos/");
  private static final byte[] ITEM = utf8("item-");
  private static final byte[] LONG_PREFIX = utf8("shared-prefix/".repeat(36));
  private static final byte[][] GERMAN_INITIALS = words("A Ä B D F G H K M O Ö R S T U Ü W Z a u");

  /** Without ß, on which ICU's comparison, which Spark uses, can contradict ICU's own keys. */
  private static final byte[][] GERMAN_LETTERS = words("a ä b ch d e g i l m n o ö r s t u ü z");

  private Shapes() {}

  static void pairs(RowBuffer row, SplittableRandom random, double progress) {
    word(row, random).tab().number(random.nextInt());
  }

  static void presorted(RowBuffer row, SplittableRandom random, double progress) {
    word(row, random).tab().number((long) (progress * 1e10));
  }

  static void reversed(RowBuffer row, SplittableRandom random, double progress) {
    presorted(row, random, 1 - progress);
  }

  static void allEqual(RowBuffer row, SplittableRandom random, double progress) {
    presorted(row, random, 0.5);
  }

  /** A million keys, scattered over the range, whose frequency falls as one over their rank. */
  static void zipf(RowBuffer row, SplittableRandom random, double progress) {
    int rank = (int) Math.exp(random.nextDouble() * Math.log(1e6));
    int scattered = rank * 0x9E3779B1;
    word(row, random).tab().number(scattered);
  }

  /** 200 stretches of input, each with keys from a narrow range of its own. */
  static void clustered(RowBuffer row, SplittableRandom random, double progress) {
    int stretch = (int) (progress * 200);
    int centre = stretch * 0x9E3779B1;
    word(row, random).tab().number((long) centre + random.nextInt(1_000_000));
  }

  static void weather(RowBuffer row, SplittableRandom random, double progress) {
    row.number(random.nextInt(1901, 2021)).tab();
    row.number(random.nextInt(-500, 500)).tab().number(random.nextInt(1_000_000));
  }

  static void urls(RowBuffer row, SplittableRandom random, double progress) {
    row.put(SITE).put(pick(random, SECTIONS)).put(pick(random, SECTIONS));
    row.put(ITEM).digits(random.nextInt(1_000_000_000), 9);
  }

  static void wide(RowBuffer row, SplittableRandom random, double progress) {
    row.random(random, ALPHANUMERIC, 10).tab().random(random, LETTERS, 88);
  }

  static void longKeys(RowBuffer row, SplittableRandom random, double progress) {
    row.put(LONG_PREFIX).random(random, LETTERS, 1024 - LONG_PREFIX.length);
    row.tab().number(random.nextInt());
  }

  static void largeRecords(RowBuffer row, SplittableRandom random, double progress) {
    row.number(random.nextInt()).tab().random(random, LETTERS, 100_000);
  }

  static void dates(RowBuffer row, SplittableRandom random, double progress) {
    LocalDate date = LocalDate.ofEpochDay(random.nextInt(-20_000, 30_000));
    word(row, random).tab().digits(date.getDayOfMonth(), 2).put('.');
    row.digits(date.getMonthValue(), 2).put('.').digits(date.getYear(), 4);
  }

  static void decimals(RowBuffer row, SplittableRandom random, double progress) {
    long cents = random.nextInt();
    word(row, random).tab();
    if (cents < 0) {
      row.put('-');
    }
    row.number(Math.abs(cents) / 100).put('.').digits(Math.abs(cents) % 100, 2);
  }

  static void german(RowBuffer row, SplittableRandom random, double progress) {
    row.put(pick(random, GERMAN_INITIALS));
    for (int left = random.nextInt(4, 14); left > 0; left--) {
      row.put(pick(random, GERMAN_LETTERS));
    }
    row.tab().number(random.nextInt());
  }

  /** An id, a name with a comma, a remark with quotes in one row of four, and an amount. */
  static Shape orders(boolean csv) {
    char separator = csv ? ',' : '\t';
    byte[] fieldQuote = utf8(csv ? "\"" : "");
    byte[] innerQuote = utf8(csv ? "\"\"" : "\"");
    return (row, random, progress) -> {
      row.number(random.nextInt(100_000_000)).put(separator).put(fieldQuote);
      word(row, random).put(',').put(' ');
      word(row, random).put(fieldQuote).put(separator);
      if (random.nextInt(4) == 0) {
        word(row.put(fieldQuote), random).put(' ').put(innerQuote);
        word(row, random).put(innerQuote).put(fieldQuote);
      } else {
        word(word(row, random).put(' '), random);
      }
      row.put(separator).number(random.nextInt());
    };
  }

  /** TeraGen's layout: a binary key of 10 bytes, a row id and filler between fixed markers. */
  static void teraGen(RowBuffer row, SplittableRandom random, double progress) {
    for (int index = 0; index < 10; index++) {
      row.put(random.nextInt());
    }
    row.put(0x00).put(0x11).random(random, HEXADECIMAL, 32);
    row.put(0x88).put(0x99).put(0xAA).put(0xBB).random(random, CAPITALS, 48);
    row.put(0xCC).put(0xDD).put(0xEE).put(0xFF);
  }

  private static RowBuffer word(RowBuffer row, SplittableRandom random) {
    return row.random(random, LETTERS, random.nextInt(3, 10));
  }

  private static byte[] pick(SplittableRandom random, byte[][] choices) {
    return choices[random.nextInt(choices.length)];
  }

  private static byte[][] words(String spaced) {
    return Arrays.stream(spaced.split(" ", -1)).map(Shapes::utf8).toArray(byte[][]::new);
  }

  private static byte[] utf8(String text) {
    return text.getBytes(UTF_8);
  }
}
