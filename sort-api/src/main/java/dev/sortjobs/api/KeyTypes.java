package dev.sortjobs.api;

import com.google.common.base.Ascii;
import dev.sortjobs.api.internal.types.CaselessType;
import dev.sortjobs.api.internal.types.CollatedType;
import dev.sortjobs.api.internal.types.DateType;
import dev.sortjobs.api.internal.types.DecimalType;
import dev.sortjobs.api.internal.types.DoubleType;
import dev.sortjobs.api.internal.types.GnuType;
import dev.sortjobs.api.internal.types.LongType;
import dev.sortjobs.api.internal.types.NaturalType;
import dev.sortjobs.api.internal.types.TextType;
import java.util.IllformedLocaleException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The built-in key types. In numbers and dates, spaces around a value don't matter, and an empty
 * field, {@code NA}, {@code N/A}, {@code null}, {@code None} and {@code \N} are missing values. In
 * text they are text.
 *
 * <p>To call a type yourself, give each thread its own from {@link KeyType#forSpelling}.
 */
public final class KeyTypes {
  private KeyTypes() {}

  /** Any bytes, in the order of {@code LC_ALL=C sort}. */
  public static KeyType text() {
    return new TextType();
  }

  /** Text after Unicode case folding, in the order of code points. */
  public static KeyType caseless() {
    return new CaselessType();
  }

  /** Text whose runs of digits compare as numbers: {@code file2} before {@code file10}. */
  public static KeyType natural() {
    return new NaturalType();
  }

  /**
   * Text in a language's order, by ICU4J.
   *
   * @throws IllegalArgumentException if ICU has no data for the locale
   * @throws IllegalStateException if {@code com.ibm.icu:icu4j} is not on the class path
   */
  public static KeyType collated(Locale locale) {
    return CollatedType.of(locale);
  }

  /** Whole numbers of 64 bits. */
  public static KeyType longs() {
    return new LongType();
  }

  /**
   * Floating-point numbers. -0.0 equals 0.0, and NaN follows infinity. {@code 1,234} is refused as
   * ambiguous unless the format has decimal commas; the type named {@code double(grouped)} reads it
   * as 1234.
   */
  public static KeyType doubles() {
    return new DoubleType(false);
  }

  /**
   * Exact numbers of any precision. 1.0 equals 1.00. {@code 1,234} is refused as ambiguous unless
   * the format has decimal commas; the type named {@code decimal(grouped)} reads it as 1234.
   */
  public static KeyType decimals() {
    return new DecimalType(false);
  }

  /**
   * Dates with an optional time, in the unambiguous spellings: ISO 8601, {@code 2024/3/9}, {@code
   * 09.03.2024} and English month names. No offset means UTC. The key holds the seconds since 1970
   * as a decimal.
   */
  public static KeyType dates() {
    return DateType.of(DateType.Unit.DATE);
  }

  /**
   * Dates or times in a {@link java.time.format.DateTimeFormatter} pattern, read strictly, in
   * English and in any letter case. Two-digit years run from 1969 to 2068.
   *
   * @throws IllegalArgumentException if the pattern is wrong, or has fields that give no order
   */
  public static KeyType dates(String pattern) {
    return DateType.of(DateType.Unit.DATE, pattern);
  }

  /** The calendar year of a date as it is written, whatever its offset. See {@link #dates()}. */
  public static KeyType years() {
    return DateType.of(DateType.Unit.YEAR);
  }

  /** The calendar year of a date in this pattern. See {@link #dates(String)}. */
  public static KeyType years(String pattern) {
    return DateType.of(DateType.Unit.YEAR, pattern);
  }

  /**
   * The calendar year and month of a date as it is written, whatever its offset. See {@link
   * #dates()}.
   */
  public static KeyType months() {
    return DateType.of(DateType.Unit.MONTH);
  }

  /** The calendar year and month of a date in this pattern. See {@link #dates(String)}. */
  public static KeyType months(String pattern) {
    return DateType.of(DateType.Unit.MONTH, pattern);
  }

  /** The calendar day of a date as it is written, whatever its offset. See {@link #dates()}. */
  public static KeyType days() {
    return DateType.of(DateType.Unit.DAY);
  }

  /** The calendar day of a date in this pattern. See {@link #dates(String)}. */
  public static KeyType days(String pattern) {
    return DateType.of(DateType.Unit.DAY, pattern);
  }

  /**
   * Returns the built-in type whose {@link KeyType#name()} is given, such as {@code long} or {@code
   * date(M/d/yyyy)}. Letter case matters only inside the parentheses.
   *
   * @throws IllegalArgumentException if there is none
   */
  public static KeyType named(String name) {
    String text = name.strip();
    int open = text.endsWith(")") ? text.indexOf('(') : -1;
    KeyType type =
        open < 0
            ? plain(Ascii.toLowerCase(text))
            : withArgument(
                Ascii.toLowerCase(text.substring(0, open)),
                text.substring(open + 1, text.length() - 1));
    if (type == null) {
      throw new IllegalArgumentException(
          "Unknown key type '"
              + name
              + "'. The types are text, caseless, natural, collate(LOCALE), long, double, decimal,"
              + " and date, year, month and day, each with an optional (PATTERN)");
    }
    return type;
  }

  private static @Nullable KeyType plain(String word) {
    return switch (word) {
      case "text" -> text();
      case "caseless" -> caseless();
      case "natural" -> natural();
      case "long" -> longs();
      case "double" -> doubles();
      case "decimal" -> decimals();
      case "date" -> dates();
      case "year" -> years();
      case "month" -> months();
      case "day" -> days();
      default -> null;
    };
  }

  private static @Nullable KeyType withArgument(String word, String argument) {
    return switch (word) {
      case "collate" -> collated(locale(argument));
      case "double" -> argument.equals("grouped") ? new DoubleType(true) : null;
      case "decimal" -> argument.equals("grouped") ? new DecimalType(true) : null;
      case "date" -> dates(argument);
      case "year" -> years(argument);
      case "month" -> months(argument);
      case "day" -> days(argument);
      case "gnu" -> GnuType.named(argument);
      default -> null;
    };
  }

  private static Locale locale(String tag) {
    try {
      return new Locale.Builder().setLanguageTag(tag.strip().replace('_', '-')).build();
    } catch (IllformedLocaleException e) {
      throw new IllegalArgumentException(
          "'" + tag + "' is not a language tag such as de, zh or sv-SE", e);
    }
  }
}
