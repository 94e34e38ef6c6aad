package dev.sortjobs.api.internal;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Finds the end of a record and the offsets of its leading fields. This is the one place that knows
 * the grammar of separated text: a quote opens a field only if nothing but spaces comes before it,
 * and is an ordinary character anywhere else.
 */
final class FieldSplitter {
  /** The buffer ended inside quotes. */
  static final int OPEN_QUOTE = -1;

  /** A quote that was open across lines ends in the middle of a field, so it was never closed. */
  static final int STRAY_QUOTE = -2;

  static final byte QUOTE = '"';
  static final long QUOTES = Bytes.repeated(QUOTE);

  private final boolean quoted;
  private final byte[] separator;
  private final byte terminator;
  private final long separators;
  private final long terminators;
  private final boolean byteSearchFindsSeparator;
  private final int wanted;

  /** Set where the second byte of a character may look like the separator, as in GBK. */
  private final @Nullable DoubleByteCharacters characters;

  private int[] fieldStarts = new int[16];
  private int[] fieldEnds = new int[16];
  private int fieldCount;

  /** Where the fields start that were not walked, or -1 if all were. */
  private int restStart;

  private int lastOpeningQuote;

  FieldSplitter(Dialect dialect, int wanted) {
    Charset charset = dialect.format().spelling().charset();
    String lineBreak = Character.toString(dialect.terminator());
    this.quoted = dialect.isQuoted();
    this.separator = (dialect.hasColumns() ? dialect.separator() : lineBreak).getBytes(charset);
    this.terminator = dialect.terminator();
    this.terminators = Bytes.repeated(terminator);
    this.separators = separator.length > 0 ? Bytes.repeated(separator[0]) : terminators;
    this.wanted = wanted;
    boolean ambiguous =
        separator.length > 0
            && (separator[0] & 0xFF) >= '0'
            && !charset.equals(StandardCharsets.UTF_8)
            && charset.newEncoder().maxBytesPerChar() > 1;
    this.characters = ambiguous ? new DoubleByteCharacters(charset) : null;
    this.byteSearchFindsSeparator = separator.length == 1 && !ambiguous;
  }

  /**
   * Splits the record at {@code start}, and returns the index of its terminator or one of the
   * negative constants. The byte at {@code limit} must be a terminator, which ends every search.
   */
  int split(byte[] bytes, int start, int limit) {
    int at = separator.length == 0 ? afterBlanks(bytes, start) : start;
    int count = 0;
    while (count < wanted || quoted) {
      int fieldStart = at;
      if (quoted && mayOpenQuote(bytes[at])) {
        int opening = afterPadding(bytes, at);
        at = bytes[opening] == QUOTE ? afterClosingQuote(bytes, opening, limit) : at;
        if (at < 0) {
          return at;
        }
      }
      at =
          byteSearchFindsSeparator
              ? Bytes.indexOfEither(bytes, at, separators, terminators)
              : fieldEndByCharacters(bytes, at, limit);
      if (count < wanted) {
        if (count == fieldStarts.length) {
          fieldStarts = Arrays.copyOf(fieldStarts, 2 * count);
          fieldEnds = Arrays.copyOf(fieldEnds, 2 * count);
        }
        fieldStarts[count] = fieldStart;
        fieldEnds[count] = at;
      }
      count++;
      if (bytes[at] == terminator) {
        fieldCount = count;
        restStart = -1;
        return at;
      }
      at = afterSeparator(bytes, at);
    }
    fieldCount = count;
    restStart = at;
    return Bytes.indexOfEither(bytes, at, terminators, terminators);
  }

  /** Returns the number of fields found, at most the number wanted. */
  int fieldCount() {
    return Math.min(fieldCount, wanted);
  }

  /** Returns the number of all fields in the record just split, whose content ends here. */
  int width(byte[] bytes, int contentEnd) {
    if (restStart < 0) {
      return fieldCount;
    } else if (byteSearchFindsSeparator) {
      return fieldCount + 1 + Bytes.count(bytes, restStart, contentEnd, separators);
    }
    int width = fieldCount + 1;
    int at = fieldEndByCharacters(bytes, restStart, contentEnd);
    for (; bytes[at] != terminator; width++) {
      at = fieldEndByCharacters(bytes, afterSeparator(bytes, at), contentEnd);
    }
    return width;
  }

  int fieldStart(int field) {
    return fieldStarts[field];
  }

  int fieldEnd(int field) {
    return fieldEnds[field];
  }

  int lastOpeningQuote() {
    return lastOpeningQuote;
  }

  /** Returns whether the bytes are only separators, as spreadsheets write an empty row. */
  boolean isOnlySeparators(byte[] bytes, int from, int to) {
    int at = from;
    while (at < to && separator.length > 0 && startsSeparator(bytes, at, to)) {
      at += separator.length;
    }
    return at == to;
  }

  /** Returns how many separators end the bytes. */
  int trailingSeparators(byte[] bytes, int from, int to) {
    int count = 0;
    int at = to - separator.length;
    while (separator.length > 0 && at >= from && startsSeparator(bytes, at, to)) {
      at -= separator.length;
      count++;
    }
    return count;
  }

  /** Tests for a quote (0x22) or a space (0x20) in one comparison. */
  static boolean mayOpenQuote(byte first) {
    return (first | 2) == QUOTE;
  }

  /** Skips the spaces that start a field. */
  int afterPadding(byte[] bytes, int from) {
    int at = from;
    while (bytes[at] == ' ' && (separator.length == 0 || separator[0] != ' ')) {
      at++;
    }
    return at;
  }

  private int afterSeparator(byte[] bytes, int at) {
    return separator.length == 0 ? afterBlanks(bytes, at) : at + separator.length;
  }

  private int afterClosingQuote(byte[] bytes, int opening, int limit) {
    lastOpeningQuote = opening;
    boolean spansLines = false;
    int at = opening + 1;
    while (true) {
      at = Bytes.indexOfEither(bytes, at, QUOTES, terminators);
      if (at == limit) {
        return OPEN_QUOTE;
      } else if (bytes[at++] == terminator) {
        spansLines = true;
      } else if (bytes[at] == QUOTE) {
        at++;
      } else {
        return !spansLines || endsField(bytes, at, limit) ? at : STRAY_QUOTE;
      }
    }
  }

  private boolean endsField(byte[] bytes, int at, int limit) {
    int end = fieldEndByCharacters(bytes, at, limit);
    int text = afterBlanks(bytes, at);
    return end == limit || text >= end || (text == end - 1 && bytes[text] == '\r');
  }

  private int fieldEndByCharacters(byte[] bytes, int from, int limit) {
    int at = from;
    while (bytes[at] != terminator && !startsSeparator(bytes, at, limit)) {
      at += characters == null ? 1 : characters.step(bytes, at);
    }
    return at;
  }

  private boolean startsSeparator(byte[] bytes, int at, int limit) {
    return separator.length == 0
        ? isBlank(bytes[at])
        : bytes[at] == separator[0]
            && at + separator.length <= limit
            && Arrays.equals(bytes, at, at + separator.length, separator, 0, separator.length);
  }

  static int afterBlanks(byte[] bytes, int from) {
    int at = from;
    while (isBlank(bytes[at])) {
      at++;
    }
    return at;
  }

  static boolean isBlank(byte value) {
    return value == ' ' || value == '\t';
  }
}
