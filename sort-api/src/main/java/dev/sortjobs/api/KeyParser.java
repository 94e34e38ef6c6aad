package dev.sortjobs.api;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
import com.google.common.primitives.Ints;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads {@code COLUMN[:TYPE][:desc][:nulls-first]} from the right, since names may hold colons. */
final class KeyParser {
  private static final Pattern TYPE_WITH_ARGUMENT =
      Pattern.compile("(?is)(.*?):(?:date|year|month|day|collate|gnu)\\(.*\\)");
  private static final Pattern ANY_WITH_ARGUMENT = Pattern.compile("(?s)(.*?):\\w+\\(.*\\)");
  private static final Pattern BYTE_RANGE = Pattern.compile("@(\\d+)(?:-(\\d+))?");
  private static final Pattern COLUMN_NUMBER = Pattern.compile("-?\\d+");

  private String rest;
  private String direction = "";
  private String nulls = "";

  KeyParser(String key) {
    this.rest = key;
  }

  Key parse() {
    takeOptions();
    KeyType type = takeType();
    takeOptions();
    Key key = place().as(type);
    key = direction.equals("desc") ? key.descending() : key;
    return nulls.equals("nulls-first") ? key.nullsFirst() : key;
  }

  private void takeOptions() {
    for (int colon = rest.lastIndexOf(':'); colon >= 0; colon = rest.lastIndexOf(':')) {
      String word = Ascii.toLowerCase(rest.substring(colon + 1).strip());
      switch (word) {
        case "asc", "desc" -> direction = once(direction, word);
        case "nulls-first", "nulls-last" -> nulls = once(nulls, word);
        default -> {
          return;
        }
      }
      rest = rest.substring(0, colon);
    }
  }

  private static String once(String earlier, String word) {
    checkArgument(earlier.isEmpty(), "Give only one of '%s' and '%s'", word, earlier);
    return word;
  }

  private KeyType takeType() {
    boolean known = TYPE_WITH_ARGUMENT.matcher(rest).matches();
    Matcher withArgument = (known ? TYPE_WITH_ARGUMENT : ANY_WITH_ARGUMENT).matcher(rest);
    int colon = withArgument.matches() ? withArgument.end(1) : rest.lastIndexOf(':');
    if (colon < 0) {
      return KeyTypes.text();
    }
    String name = rest.substring(colon + 1);
    try {
      KeyType type = KeyTypes.named(name);
      rest = rest.substring(0, colon);
      return type;
    } catch (IllegalArgumentException e) {
      if (known) {
        throw e;
      }
      throw new IllegalArgumentException(
          e.getMessage()
              + ". After the type come desc and nulls-first. If the colon is part of a column's"
              + " name, add the type, as in '"
              + rest
              + ":text'",
          e);
    }
  }

  private Key place() {
    String column = rest.strip();
    if (COLUMN_NUMBER.matcher(column).matches()) {
      return Keys.column(number(column));
    }
    Matcher range = BYTE_RANGE.matcher(column);
    if (!range.lookingAt()) {
      return Keys.column(rest);
    }
    checkArgument(
        range.matches() && range.group(2) != null, "Write byte positions as @FROM-TO, like @16-19");
    return Keys.bytes(number(range.group(1)), number(range.group(2)));
  }

  private static int number(String digits) {
    Integer number = Ints.tryParse(digits);
    if (number == null) {
      throw new IllegalArgumentException(digits + " is too large for a position");
    }
    return number;
  }
}
