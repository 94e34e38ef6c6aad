package dev.sortjobs.api.internal;

import dev.sortjobs.api.RecordFormat;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.function.IntUnaryOperator;

/**
 * Finds where records start in the middle of a file.
 *
 * <p>In CSV a line break may be inside quotes. So from a line break some way back, both readings
 * are followed: that it ends a record, and that it does not. The answer is proven once they agree,
 * or one of them runs into an error, for if that reading were the true one the task that owns those
 * bytes would fail the job. Until then the search starts further back, at last at the first record.
 */
public final class RecordBoundaries {
  private static final int FIRST_LOOKBACK_BYTES = 4 << 10;
  private static final long IMPOSSIBLE = -1;
  private static final long UNDECIDED = -2;

  /** A file that can be read from any offset. */
  @FunctionalInterface
  public interface Seekable {
    /** Returns a stream at the offset, valid until the next call. Closing it does nothing. */
    InputStream at(long offset) throws IOException;
  }

  private final Seekable file;
  private final long fileLength;
  private final Layout layout;
  private final RecordScanner scanner;
  private final int firstLookback;
  private byte[] chunk = new byte[0];

  public RecordBoundaries(Seekable file, long fileLength, Layout layout) {
    this(file, fileLength, layout, FIRST_LOOKBACK_BYTES);
  }

  RecordBoundaries(Seekable file, long fileLength, Layout layout, int firstLookback) {
    this.firstLookback = firstLookback;
    this.file = file;
    this.fileLength = fileLength;
    this.layout = layout;
    this.scanner = new RecordScanner(layout.dialect(), 0);
  }

  /**
   * Returns the start of the first record at or after the offset, or at least the file's length.
   */
  public long firstAtOrAfter(long offset) throws IOException {
    if (!layout.dialect().isQuoted() || offset <= layout.dataStart()) {
      // A line with no end within the limit fails the task in which it starts.
      return likelyFirstAtOrAfter(offset, offset + RecordFormat.MAX_RECORD_BYTES);
    }
    for (long back = firstLookback; offset - back > layout.dataStart(); back *= 8) {
      long lineStart = likelyFirstAtOrAfter(offset - back, offset);
      long ifInside = lineStart < offset ? followFromInsideQuotes(lineStart, offset) : UNDECIDED;
      if (ifInside != UNDECIDED) {
        long ifOutside = tryFollow(file.at(lineStart), lineStart, offset);
        if (ifInside == ifOutside
            ? ifInside != IMPOSSIBLE
            : Math.min(ifInside, ifOutside) == IMPOSSIBLE) {
          return Math.max(ifInside, ifOutside);
        }
      }
    }
    return follow(file.at(layout.dataStart()), layout.dataStart(), offset);
  }

  /**
   * As {@link #firstAtOrAfter}, but takes any line break for a record's end, and may report the
   * file's end if there is none before {@code searchEnd}: for samples.
   */
  public long likelyFirstAtOrAfter(long offset, long searchEnd) throws IOException {
    int recordLength = layout.dialect().format().recordLength();
    if (offset <= layout.dataStart()) {
      return layout.dataStart();
    } else if (recordLength > 0) {
      return (offset + recordLength - 1) / recordLength * recordLength;
    }
    long terminators = Bytes.repeated(layout.dialect().terminator());
    long to = Math.min(searchEnd, fileLength);
    long lineEnd = search(offset - 1, to, length -> Bytes.indexOf(chunk, 0, length, terminators));
    return lineEnd < to ? lineEnd + 1 : fileLength;
  }

  private long followFromInsideQuotes(long lineStart, long offset) throws IOException {
    // Streaming up to it spares files with no such quote a buffer the size of the limit.
    long searchEnd = Math.min(fileLength, lineStart + RecordFormat.MAX_RECORD_BYTES);
    long quote = findUndoubledQuote(lineStart, searchEnd);
    if (quote == searchEnd) {
      return IMPOSSIBLE;
    }
    byte[] opening = {FieldSplitter.QUOTE, layout.dialect().terminator()};
    InputStream rest = new SequenceInputStream(new ByteArrayInputStream(opening), file.at(quote));
    long start = quote - opening.length;
    return tryFollow(rest, start, Math.max(offset, start + 1));
  }

  private long tryFollow(InputStream input, long start, long offset) throws IOException {
    try {
      return follow(input, start, offset);
    } catch (MalformedFileException fault) {
      // Another task's heap may have room for the record.
      return fault.getCause() instanceof OutOfMemoryError ? UNDECIDED : IMPOSSIBLE;
    }
  }

  private long follow(InputStream input, long start, long offset) throws IOException {
    scanner.open(input, start);
    boolean more = true;
    while (more && scanner.nextOffset() < offset) {
      more = scanner.next();
    }
    return Math.max(offset, scanner.nextOffset());
  }

  /** Returns the offset of the next quote that is not one of a pair, or {@code to}. */
  private long findUndoubledQuote(long from, long to) throws IOException {
    long at = from;
    while ((at = search(at, to, this::firstUnpairedQuote)) < to) {
      // A pair may straddle two chunks.
      if (file.at(at + 1).read() != FieldSplitter.QUOTE) {
        return at;
      }
      at += 2;
    }
    return to;
  }

  private int firstUnpairedQuote(int length) {
    int at = Bytes.indexOf(chunk, 0, length, FieldSplitter.QUOTES);
    while (at + 1 < length && chunk[at + 1] == FieldSplitter.QUOTE) {
      at = Bytes.indexOf(chunk, at + 2, length, FieldSplitter.QUOTES);
    }
    return at;
  }

  /**
   * Reads chunks until one has a match, and returns its offset, or {@code to}.
   *
   * @param firstMatch takes a chunk's length, and returns an index in it or that length
   */
  private long search(long from, long to, IntUnaryOperator firstMatch) throws IOException {
    InputStream input = file.at(Math.min(from, to));
    long at = from;
    for (int size = 512; at < to; size = Math.min(2 * size, 128 << 10)) {
      chunk = Bytes.withRoom(chunk, size);
      int length = input.readNBytes(chunk, 0, (int) Math.min(size, to - at));
      int found = firstMatch.applyAsInt(length);
      if (found < length) {
        return at + found;
      } else if (length == 0) {
        break;
      }
      at += length;
    }
    return to;
  }
}
