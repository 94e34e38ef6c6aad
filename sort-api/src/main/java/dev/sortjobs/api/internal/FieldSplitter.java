package dev.sortjobs.api.internal;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Finds the end of a record and the offsets of its leading fields. This is the one place that knows
 * the grammar of separated text: a quote opens a field only as its first byte, and is an ordinary
 * character anywhere else.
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
  private final @Nullable CharsetDecoder decoder;

  private int[] fieldStarts = new int[16];
  private int[] fieldEnds = new int[16];
  private int fieldCount;
  private int lastOpeningQuote;

  FieldSplitter(Dialect dialect, int wanted) {
    Charset charset = dialect.format().spelling().charset();
    this.quoted = dialect.isQuoted();
    this.separator = dialect.separator().getBytes(charset);
    this.terminator = dialect.terminator();
    this.terminators = Bytes.repeated(terminator);
    this.separators =
        dialect.hasColumns() && separator.length > 0 ? Bytes.repeated(separator[0]) : terminators;
    this.wanted = wanted;
    boolean ambiguous =
        separator.length > 0
            && (separator[0] & 0xFF) >= '0'
            && !charset.equals(StandardCharsets.UTF_8)
            && charset.newEncoder().maxBytesPerChar() > 1;
    this.decoder =
        ambiguous
            ? charset
                .newDecoder()
                .onMalformedInput(CodingErrorAction.REPORT)
                .onUnmappableCharacter(CodingErrorAction.REPORT)
            : null;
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
      if (quoted && bytes[at] == QUOTE) {
        at = afterClosingQuote(bytes, at, limit);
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
        fieldEnds[count++] = at;
      }
      if (bytes[at] == terminator) {
        fieldCount = count;
        return at;
      }
      at = separator.length == 0 ? afterBlanks(bytes, at) : at + separator.length;
    }
    fieldCount = count;
    return Bytes.indexOfEither(bytes, at, terminators, terminators);
  }

  /** Returns the number of fields found, at most the number wanted. */
  int fieldCount() {
    return fieldCount;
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
      at += decoder != null && bytes[at] < 0 ? characterLength(decoder, bytes, at, limit) : 1;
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

  /** Returns the length of the character that starts here, or 1 if none does. */
  private static int characterLength(CharsetDecoder decoder, byte[] bytes, int at, int limit) {
    CharBuffer decoded = CharBuffer.allocate(2);
    for (int length = 1; length <= 4 && at + length <= limit; length++) {
      if (decoder.reset().decode(ByteBuffer.wrap(bytes, at, length), decoded, false).isError()) {
        break;
      } else if (decoded.position() > 0) {
        return length;
      }
    }
    return 1;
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
