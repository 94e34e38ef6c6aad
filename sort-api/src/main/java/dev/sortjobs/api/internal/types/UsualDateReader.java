package dev.sortjobs.api.internal.types;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.common.base.Ascii;
import dev.sortjobs.api.BadValueException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the spellings of a date that mean the same everywhere, without allocating. */
final class UsualDateReader extends DateReader {
  private static final String[] MONTHS = {
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december"
  };
  private static final String[] WEEKDAYS = {
    "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"
  };
  private static final int MAX_OFFSET_MINUTES = 18 * 60;

  private final String typeName;
  private byte[] text = new byte[0];
  private int position;
  private int end;

  /** How many digits the last {@link #number()} had. */
  private int width;

  UsualDateReader(String typeName) {
    this.typeName = typeName;
  }

  @Override
  boolean tryRead(byte[] field, int from, int to) {
    return matches(field, from, to) && fields.exists();
  }

  @Override
  void read(String value) {
    byte[] field = value.getBytes(US_ASCII);
    if (!matches(field, 0, field.length)) {
      throw new BadValueException(whyBad(value));
    }
    if (!fields.exists()) {
      throw new BadValueException("is not a date or time that exists");
    }
  }

  private String whyBad(String value) {
    Matcher yearLast = Refusals.YEAR_LAST.matcher(value);
    if (!yearLast.lookingAt()) {
      return "is not a date in a known spelling, such as 2024-03-09 14:30:00+01:00; for another,"
          + " give its pattern, as in "
          + typeName
          + "(yyyyMMdd)";
    }
    String mark = yearLast.group(1);
    String year = yearLast.group(2).length() == 2 ? "yy" : "yyyy";
    return "is ambiguous; give its pattern, such as "
        + (typeName + "(M" + mark + "d" + mark + year + ") or ")
        + (typeName + "(d" + mark + "M" + mark + year + ")");
  }

  private static final class Refusals {
    static final Pattern YEAR_LAST =
        Pattern.compile("\\d\\d?([-/]|\\.(?=\\d+\\.\\d\\d\\b))\\d\\d?\\1(\\d{4}|\\d\\d)\\b");
  }

  private boolean matches(byte[] field, int from, int to) {
    text = field;
    position = from;
    end = to;
    fields.clear();
    if (!ParsedType.isDigit(peek()) && name(WEEKDAYS) > 0) {
      skipMarks();
    }
    if (!(ParsedType.isDigit(peek()) ? numberFirst() : monthFirst())) {
      return false;
    }
    return position == end
        || (fields.day != DateFields.ABSENT && timeMark() && time() && position == end);
  }

  private boolean numberFirst() {
    int number = number();
    if (width == 4) {
      fields.year = number;
      return position == end || afterYear();
    }
    fields.day = number;
    if (width > 2) {
      return false;
    }
    if (take('.') && ParsedType.isDigit(peek())) {
      fields.month = number();
      return width <= 2 && take('.') && year();
    }
    skipOrdinal();
    skipMarks();
    return monthName() && year();
  }

  private boolean afterYear() {
    int mark = text[position++];
    if (mark != '-' && mark != '/' && mark != '.' && mark != ' ') {
      return false;
    }
    if (!ParsedType.isDigit(peek())) {
      return monthName() && (position == end || day());
    }
    fields.month = number();
    if (width > 2 || mark == ' ') {
      return false;
    }
    return position == end ? mark != '.' : take(mark) && day();
  }

  private boolean monthFirst() {
    if (!monthName()) {
      return false;
    }
    int start = position;
    if (year()) {
      return true;
    }
    position = start;
    if (!day()) {
      return false;
    }
    skipOrdinal();
    skipMarks();
    start = position;
    if (year()) {
      return true;
    }
    // As the date command prints it: Sat Mar 9 14:30:00 UTC 2024.
    position = start;
    if (!time()) {
      return false;
    }
    skipSpaces();
    return year() && position == end;
  }

  private boolean year() {
    fields.year = number();
    return width == 4;
  }

  private boolean day() {
    fields.day = number();
    return width == 1 || width == 2;
  }

  private boolean monthName() {
    fields.month = name(MONTHS);
    skipMarks();
    return fields.month > 0;
  }

  private boolean timeMark() {
    if (take('T') || take('t') || take(':')) {
      return true;
    }
    int start = position;
    take(',');
    skipSpaces();
    takeWord("at ");
    return position > start;
  }

  private boolean time() {
    fields.hour = number();
    if (width < 1 || width > 2) {
      return false;
    }
    boolean hasMinutes = take(':');
    if (hasMinutes && !minutesAndSeconds()) {
      return false;
    }
    skipSpaces();
    boolean afternoon = takeWord("pm") || takeWord("p.m.");
    if (afternoon || takeWord("am") || takeWord("a.m.")) {
      if (fields.hour < 1 || fields.hour > 12) {
        return false;
      }
      fields.hour = fields.hour % 12 + (afternoon ? 12 : 0);
      skipSpaces();
    } else if (!hasMinutes) {
      return false;
    }
    return position == end || offset();
  }

  private boolean minutesAndSeconds() {
    fields.minute = number();
    if (width != 2 || !take(':')) {
      return width == 2;
    }
    fields.second = number();
    if (width != 2 || !(take('.') || take(','))) {
      return width == 2;
    }
    fields.nano = number();
    for (int digits = width; digits < 9; digits++) {
      fields.nano *= 10;
    }
    return width >= 1 && width <= 9;
  }

  private boolean offset() {
    if (takeWord("z")) {
      return zoneName();
    }
    if (!takeWord("utc")) {
      takeWord("gmt");
    }
    int sign = take('-') ? -1 : take('+') ? 1 : 0;
    if (sign == 0) {
      return true;
    }
    int hours = number();
    int minutes = 0;
    if (width == 4) {
      minutes = hours % 100;
      hours /= 100;
    } else if (width < 1 || width > 2) {
      return false;
    } else if (take(':')) {
      minutes = number();
      if (width != 2) {
        return false;
      }
    }
    fields.offsetSeconds = sign * (hours * 60 + minutes) * 60;
    return minutes < 60 && hours * 60 + minutes <= MAX_OFFSET_MINUTES && zoneName();
  }

  /** Passes over {@code [Europe/Paris]}, which adds nothing to the offset before it. */
  private boolean zoneName() {
    if (!take('[')) {
      return true;
    }
    while (position < end && peek() != ']') {
      position++;
    }
    return take(']');
  }

  private int number() {
    int at = position;
    int value = 0;
    while (at < end && ParsedType.isDigit(text[at])) {
      value = 10 * value + text[at++] - '0';
    }
    width = at - position;
    position = at;
    return value;
  }

  /** Takes a name, or its first three or more letters, and returns its number from 1; else 0. */
  private int name(String[] names) {
    int length = 0;
    while (position + length < end && Ascii.isLowerCase((char) (text[position + length] | 0x20))) {
      length++;
    }
    for (int index = 0; length >= 3 && index < names.length; index++) {
      if (length <= names[index].length()
          && ParsedType.startsWithIgnoringCase(text, position, names[index], length)) {
        position += length;
        return index + 1;
      }
    }
    return 0;
  }

  private void skipOrdinal() {
    if (!takeWord("st") && !takeWord("nd") && !takeWord("rd")) {
      takeWord("th");
    }
  }

  private void skipMarks() {
    while (position < end && " ,.-/".indexOf(peek()) >= 0) {
      position++;
    }
  }

  private void skipSpaces() {
    while (peek() == ' ') {
      position++;
    }
  }

  private boolean takeWord(String word) {
    boolean found =
        word.length() <= end - position
            && ParsedType.startsWithIgnoringCase(text, position, word, word.length());
    position += found ? word.length() : 0;
    return found;
  }

  private boolean take(int character) {
    boolean found = peek() == character;
    position += found ? 1 : 0;
    return found;
  }

  private int peek() {
    return position < end ? text[position] : 0;
  }
}
