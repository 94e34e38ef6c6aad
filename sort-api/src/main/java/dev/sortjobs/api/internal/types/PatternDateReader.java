package dev.sortjobs.api.internal.types;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.common.base.CharMatcher;
import dev.sortjobs.api.BadValueException;
import java.time.DateTimeException;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads dates by a {@link DateTimeFormatter} pattern. The formatter decides what is right, but is
 * slow, so patterns of numbers and marks are first tried on the bytes.
 */
final class PatternDateReader extends DateReader {
  /** A run of one letter, quoted text, or any other character. */
  private static final Pattern TOKEN = Pattern.compile("(?s)([A-Za-z])\\1*|(?:'[^']*')+|.");

  private static final Pattern NUMBER_TOKEN =
      Pattern.compile("yy|uu|yyyy|uuuu|MM?|dd?|HH?|mm?|ss?|S{1,9}");

  private static final Pattern MONTH_AFTER_HOUR = Pattern.compile("[HhKk][:.]?M");

  /** Two-digit years run from here, as in POSIX. The formatter's own would make 77 into 2077. */
  private static final int FIRST_SHORT_YEAR = 1969;

  private final String pattern;
  private final DateTimeFormatter formatter;

  /** The pattern letters in use, once for each run. */
  private final String letters;

  /** For each step on the bytes, a pattern letter or a literal byte. */
  private final byte[] steps;

  /** For each step, the length of the letter's run, or 0 for a literal. */
  private final int[] widths;

  private final int stepCount;

  /** Whether the year is a lone y, which would put 99 after 24. */
  private final boolean hasBareYear;

  private String lastText = "";
  private @Nullable TemporalAccessor lastValue;

  PatternDateReader(String pattern) {
    this.pattern = pattern;
    steps = new byte[pattern.length()];
    widths = new int[pattern.length()];
    DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
    StringBuilder used = new StringBuilder();
    boolean simple = CharMatcher.ascii().matchesAllOf(pattern) && !pattern.contains("''");
    boolean bareYear = false;
    int count = 0;
    int appended = 0;
    for (Matcher tokens = TOKEN.matcher(pattern); tokens.find(); ) {
      String token = tokens.group();
      if (token.equals("yy") || token.equals("uu")) {
        builder.appendPattern(pattern.substring(appended, tokens.start()));
        builder.appendValueReduced(ChronoField.YEAR, 2, 2, FIRST_SHORT_YEAR);
        appended = tokens.end();
      } else if (token.startsWith("z")) {
        checkArgument(token.length() <= 3, "use z for a zone like EST, or VV for Europe/Paris");
        builder.appendPattern(pattern.substring(appended, tokens.start()));
        ZoneAbbreviations.appendTo(builder);
        appended = tokens.end();
      }
      bareYear |= token.equals("y") || token.equals("u");
      if (tokens.group(1) == null) {
        simple &= !token.equals("[") && !token.equals("]");
        for (byte literal : token.replace("'", "").getBytes(US_ASCII)) {
          steps[count++] = literal;
        }
      } else {
        char letter = token.charAt(0) == 'u' ? 'y' : token.charAt(0);
        simple &= NUMBER_TOKEN.matcher(token).matches() && used.indexOf("" + letter) < 0;
        // A number of varying width must end at a mark.
        simple &= count == 0 || widths[count - 1] != 1;
        used.append(letter);
        steps[count] = (byte) letter;
        widths[count++] = token.length();
      }
    }
    letters = used.toString();
    hasBareYear = bareYear;
    stepCount = simple ? count : 0;
    formatter =
        builder
            .appendPattern(pattern.substring(appended))
            .parseDefaulting(ChronoField.ERA, 1)
            .toFormatter(Locale.ENGLISH)
            .withResolverStyle(ResolverStyle.STRICT);
    checkLetters();
  }

  /** Refuses patterns whose fields would be left out of the order without a word. */
  private void checkLetters() {
    checkArgument(!has("Y") || has("w"), "Y is the week-based year; the year is y");
    checkArgument(!has("D") || !has("ML"), "D is the day of the year; the day of the month is d");
    checkArgument(!has("hK") || has("aB"), "h needs a for AM or PM; the hour of 24 is H");
    checkArgument(!has("aB") || has("hKHk"), "AM or PM needs the hour, h");
    checkArgument(!has("m") || has("hKHk") || !has("yMLd"), "m is the minute; the month is M");
    checkArgument(!has("d") || has("ML"), "the day needs the month, M (m is the minute)");
    checkArgument(!MONTH_AFTER_HOUR.matcher(pattern).find(), "M is the month; the minute is m");
    checkArgument(!has("S") || has("s"), "S is a fraction of a second; the second is s");
    checkArgument(!has("v"), "v names no single offset; use z for a zone like EST");
    boolean namesDay = has("dg") || (has("y") && has("D")) || (has("Y") && has("Eec"));
    checkArgument(namesDay || !has("YwWDQqFEec"), "weeks, weekdays and quarters need a full date");
    checkArgument(namesDay || has("yMLhKHkmsAN"), "it has no date or time");
  }

  /** Whether the pattern has any of these letters. */
  boolean has(String anyLetters) {
    return CharMatcher.anyOf(anyLetters).matchesAnyOf(letters);
  }

  @Override
  boolean tryRead(byte[] field, int from, int to) {
    fields.clear();
    int at = from;
    for (int step = 0; step < stepCount; step++) {
      int width = widths[step];
      if (width == 0) {
        if (at == to || field[at++] != steps[step]) {
          return false;
        }
        continue;
      }
      int start = at;
      int limit = Math.min(to, at + (width == 1 && steps[step] != 'S' ? 2 : width));
      int value = 0;
      while (at < limit && ParsedType.isDigit(field[at])) {
        value = 10 * value + field[at++] - '0';
      }
      if (at - start < width) {
        return false;
      }
      store(steps[step], width, value);
    }
    return at == to && fields.year != 0 && fields.exists();
  }

  private void store(byte letter, int width, int value) {
    switch (letter) {
      case 'y' ->
          fields.year =
              width == 2 ? FIRST_SHORT_YEAR + Math.floorMod(value - FIRST_SHORT_YEAR, 100) : value;
      case 'M' -> fields.month = value;
      case 'd' -> fields.day = value;
      case 'H' -> fields.hour = value;
      case 'm' -> fields.minute = value;
      case 's' -> fields.second = value;
      default -> {
        fields.nano = value;
        for (int digits = width; digits < 9; digits++) {
          fields.nano *= 10;
        }
      }
    }
  }

  @Override
  void read(String text) {
    try {
      // Logs repeat a time on many lines in a row.
      if (lastValue == null || !text.equals(lastText)) {
        lastValue = formatter.parse(text);
        lastText = text;
      }
      fields.set(lastValue);
    } catch (DateTimeParseException e) {
      throw e.getCause() == null ? doesNotMatch() : doesNotExist();
    } catch (DateTimeException e) {
      throw doesNotExist();
    }
    if (!fields.exists()) {
      throw doesNotExist();
    }
    if (hasBareYear && fields.year >= 0 && fields.year < 100) {
      throw new BadValueException("has a short year; write yy in the pattern " + pattern);
    }
  }

  private BadValueException doesNotMatch() {
    String zoneHint = "; put a zone name that z does not know in quotes, as in 'IST'";
    return new BadValueException(
        "does not match the pattern " + pattern + (has("z") ? zoneHint : ""));
  }

  private BadValueException doesNotExist() {
    return new BadValueException("is not a date or time that exists, by the pattern " + pattern);
  }
}
