package dev.sortjobs.api.internal.types;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.common.base.Ascii;
import dev.sortjobs.api.KeyWriter;

/** A number or date type: spaces around a value don't matter, and some words mean "missing". */
abstract class ParsedType extends SpelledType {
  private static final long serialVersionUID = 1L;

  private static final String[] MISSING_WORDS = {"na", "n/a", "null", "none", "\\n"};
  private static final int FULL_WIDTH_SHIFT = 0xFF01 - '!';

  /** Encodes a usual spelling straight from the bytes, or writes nothing and returns false. */
  abstract boolean tryEncode(byte[] field, int from, int to, KeyWriter key);

  /** Encodes any other spelling, given as {@link #simplified} text, or says why it is bad. */
  abstract void encodeText(String text, KeyWriter key);

  @Override
  public void encode(byte[] field, int from, int to, KeyWriter key) {
    int start = from;
    int end = to;
    while (start < end && isBlank(field[start])) {
      start++;
    }
    while (start < end && isBlank(field[end - 1])) {
      end--;
    }
    if (isMissing(field, start, end)) {
      key.writeMissing();
    } else if (!tryEncode(field, start, end, key)) {
      String text = simplified(new String(field, start, end - start, charset()));
      if (isMissing(text.getBytes(US_ASCII), 0, text.codePointCount(0, text.length()))) {
        key.writeMissing();
      } else {
        encodeText(text, key);
      }
    }
  }

  static boolean isDigit(int character) {
    return character >= '0' && character <= '9';
  }

  static int endOfDigits(byte[] field, int from, int to) {
    int at = from;
    while (at < to && isDigit(field[at])) {
      at++;
    }
    return at;
  }

  private static boolean isBlank(byte character) {
    return character == ' ' || character == '\t';
  }

  private static boolean isMissing(byte[] field, int from, int to) {
    if (from == to) {
      return true;
    }
    if (field[from] <= '9') {
      return false;
    }
    for (String word : MISSING_WORDS) {
      if (word.length() == to - from && startsWithIgnoringCase(field, from, word, to - from)) {
        return true;
      }
    }
    return false;
  }

  /** Compares bytes with the first {@code length} characters of a lower-case word. */
  static boolean startsWithIgnoringCase(byte[] field, int from, String word, int length) {
    for (int at = 0; at < length; at++) {
      if (Ascii.toLowerCase((char) field[from + at]) != word.charAt(at)) {
        return false;
      }
    }
    return true;
  }

  /** Replaces typographic spaces, signs and full-width forms by ASCII ones, and strips the ends. */
  static String simplified(String text) {
    char[] characters = text.toCharArray();
    for (int at = 0; at < characters.length; at++) {
      char character = characters[at];
      if (Character.isSpaceChar(character)) {
        characters[at] = ' ';
      } else if (character == '−') {
        characters[at] = '-';
      } else if (character == '’') {
        characters[at] = '\'';
      } else if (character >= '！' && character <= '～') {
        characters[at] = (char) (character - FULL_WIDTH_SHIFT);
      }
    }
    return new String(characters).strip();
  }
}
