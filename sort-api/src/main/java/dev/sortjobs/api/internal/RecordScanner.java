package dev.sortjobs.api.internal;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.sortjobs.api.RecordFormat;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/**
 * Reads a stream record by record, in place in one buffer. A last line with no line end gets the
 * file's own. What the accessors return is valid until the next call of {@link #next()}.
 */
public final class RecordScanner {
  private static final int FIRST_READ_BYTES = 4 << 10;

  /** Reads grow to this, which stays in a core's L2 cache. Short scans never get there. */
  private static final int FULL_READ_BYTES = 128 << 10;

  /** From this size on, a record is to blame if there is no room to double the buffer. */
  private static final int LARGE_RECORD_BYTES = 2 << 20;

  private final FieldSplitter splitter;
  private final boolean quoted;
  private final boolean tabSeparates;
  private final byte[] lineEnd;
  private final byte terminator;
  private final int fixedLength;

  private InputStream input = InputStream.nullInputStream();
  private byte[] buffer = new byte[FIRST_READ_BYTES + Bytes.SLACK];
  private int readBytes;
  private long bufferOffset;
  private int limit;
  private boolean exhausted;
  private int start;
  private int contentEnd;
  private int end;

  private byte[] unquoted = new byte[Bytes.SLACK];
  private boolean valueIsUnquoted;
  private int valueStart;
  private int valueEnd;

  /** Creates a scanner that locates the first {@code columns} columns of each record. */
  public RecordScanner(Dialect dialect, int columns) {
    this.splitter = new FieldSplitter(dialect, columns);
    this.quoted = dialect.isQuoted();
    this.tabSeparates = dialect.separator().contains("\t");
    this.lineEnd = dialect.lineEnd().getBytes(US_ASCII);
    this.terminator = dialect.terminator();
    this.fixedLength = dialect.format().recordLength();
  }

  /** Starts on a stream that stands at the start of a record, at this offset of its file. */
  public RecordScanner open(InputStream input, long offset) {
    this.input = input;
    bufferOffset = offset;
    readBytes = FIRST_READ_BYTES;
    limit = 0;
    start = 0;
    end = 0;
    exhausted = false;
    buffer[0] = terminator;
    return this;
  }

  /** Moves to the next record, blank or not, and returns whether there is one. */
  public boolean next() throws IOException {
    start = end;
    if (fixedLength > 0) {
      return nextOfFixedLength();
    }
    int last = splitter.split(buffer, start, limit);
    if (last < 0 || last == limit) {
      last = splitAfterReading(last);
      if (last < 0) {
        return false;
      }
    }
    end = last + 1;
    contentEnd = last > start && buffer[last - 1] == '\r' ? last - 1 : last;
    return true;
  }

  private int splitAfterReading(int firstOutcome) throws IOException {
    int outcome = firstOutcome;
    while (outcome < 0 || outcome == limit) {
      boolean tooLong = limit - start >= RecordFormat.MAX_RECORD_BYTES;
      if (outcome == FieldSplitter.STRAY_QUOTE || (outcome < 0 && (exhausted || tooLong))) {
        throw new MalformedFileException(
            bufferOffset + splitter.lastOpeningQuote(),
            "a quote opens here and is not closed"
                + (tooLong ? " within the limit of 31 MiB for a record" : "")
                + ". If quotes are ordinary text in this file, use --format tsv or"
                + " RecordFormat.tsv(), with the same separator");
      } else if (tooLong) {
        throw new MalformedFileException(offset(), "the record is longer than the limit of 31 MiB");
      } else if (exhausted) {
        return -1;
      }
      try {
        read();
      } catch (OutOfMemoryError noRoom) {
        if (limit - start < LARGE_RECORD_BYTES) {
          throw noRoom;
        }
        throw tooLongForHeap(outcome == FieldSplitter.OPEN_QUOTE, noRoom);
      }
      outcome = splitter.split(buffer, start, limit);
    }
    return outcome;
  }

  private IOException tooLongForHeap(boolean inQuotes, OutOfMemoryError cause) {
    String size = ((limit - start) >> 20) + " MiB";
    IOException failure =
        new MalformedFileException(
            inQuotes ? bufferOffset + splitter.lastOpeningQuote() : offset(),
            (inQuotes
                    ? "a quote opens here and is not closed within a record of " + size
                    : "the record is longer than " + size)
                + ", which is all that the heap has room for. A larger heap (-Xmx) holds records"
                + " up to the limit of 31 MiB");
    failure.initCause(cause);
    return failure;
  }

  private boolean nextOfFixedLength() throws IOException {
    while (limit - start < fixedLength && !exhausted) {
      read();
    }
    if (start == limit) {
      return false;
    } else if (limit - start < fixedLength) {
      throw new MalformedFileException(
          offset(), "the last record has " + (limit - start) + " bytes instead of " + fixedLength);
    }
    end = start + fixedLength;
    contentEnd = end;
    return true;
  }

  /** Keeps the unfinished record and reads at least as much again, so rescans stay linear. */
  private void read() throws IOException {
    int kept = limit - start;
    int capacity = Math.min(RecordFormat.MAX_RECORD_BYTES, kept + Math.max(kept, readBytes));
    byte[] previous = buffer;
    if (capacity + lineEnd.length + Bytes.SLACK > buffer.length) {
      buffer = new byte[capacity + FIRST_READ_BYTES + Bytes.SLACK];
    }
    System.arraycopy(previous, start, buffer, 0, kept);
    bufferOffset += start;
    start = 0;
    end = 0;
    limit = kept + input.readNBytes(buffer, kept, capacity - kept);
    exhausted = limit < capacity;
    if (exhausted && fixedLength == 0 && limit > 0 && buffer[limit - 1] != terminator) {
      for (int at = buffer[limit - 1] == '\r' ? lineEnd.length - 1 : 0; at < lineEnd.length; at++) {
        buffer[limit++] = lineEnd[at];
      }
    }
    buffer[limit] = terminator;
    readBytes = Math.min(FULL_READ_BYTES, 2 * readBytes);
  }

  /** Returns the array that holds the record. */
  public byte[] bytes() {
    return buffer;
  }

  public int start() {
    return start;
  }

  /** Returns the index of the line end. */
  public int contentEnd() {
    return contentEnd;
  }

  /** Returns the index after the line end. */
  public int end() {
    return end;
  }

  /** Returns the record's offset in its file. */
  public long offset() {
    return bufferOffset + start;
  }

  /** Returns the offset at which the following record starts. */
  public long nextOffset() {
    return bufferOffset + end;
  }

  /** Returns whether the line is empty, or has only blanks that separate nothing. */
  public boolean isBlankLine() {
    int at = start;
    while (at < contentEnd && (buffer[at] == ' ' || (buffer[at] == '\t' && !tabSeparates))) {
      at++;
    }
    return at == contentEnd;
  }

  /** Returns whether the record has separators and nothing else. */
  public boolean isOnlySeparators() {
    return splitter.isOnlySeparators(buffer, start, contentEnd);
  }

  /** Returns how many of the wanted columns the record has. */
  public int columnCount() {
    return splitter.fieldCount();
  }

  /** Returns how many columns the record has, wanted or not. */
  int width() {
    return splitter.width(buffer, contentEnd);
  }

  int trailingSeparators() {
    return splitter.trailingSeparators(buffer, start, contentEnd);
  }

  /** Makes a column, counted from 0 and without its quotes, the current value. */
  public void selectColumn(int column) {
    selectBytes(splitter.fieldStart(column), Math.min(contentEnd, splitter.fieldEnd(column)));
    if (quoted && FieldSplitter.mayOpenQuote(buffer[valueStart])) {
      int opening = splitter.afterPadding(buffer, valueStart);
      if (buffer[opening] != FieldSplitter.QUOTE) {
        return;
      }
      if (opening == valueStart
          && Bytes.indexOf(buffer, opening + 1, valueEnd, FieldSplitter.QUOTES) == valueEnd - 1) {
        valueStart++;
        valueEnd--;
      } else {
        unquote(opening);
      }
    }
  }

  /** Makes a range of {@link #bytes()} the current value. */
  public void selectBytes(int from, int to) {
    valueIsUnquoted = false;
    valueStart = from;
    valueEnd = to;
  }

  /** Spaces outside the quotes stay, as they do in the column's unquoted values. */
  private void unquote(int opening) {
    unquoted = Bytes.withRoom(unquoted, valueEnd - valueStart);
    int length = opening - valueStart;
    System.arraycopy(buffer, valueStart, unquoted, 0, length);
    boolean inQuotes = true;
    for (int at = opening + 1; at < valueEnd; at++) {
      if (!inQuotes || buffer[at] != FieldSplitter.QUOTE) {
        unquoted[length++] = buffer[at];
      } else if (buffer[at + 1] == FieldSplitter.QUOTE) {
        unquoted[length++] = buffer[at++];
      } else {
        inQuotes = false;
      }
    }
    valueIsUnquoted = true;
    valueStart = 0;
    valueEnd = length;
  }

  public byte[] valueBytes() {
    return valueIsUnquoted ? unquoted : buffer;
  }

  public int valueStart() {
    return valueStart;
  }

  public int valueEnd() {
    return valueEnd;
  }

  /** Returns a copy of the record with its line end. */
  public byte[] copyOfRecord() {
    return Arrays.copyOfRange(buffer, start, end);
  }
}
