package dev.sortjobs.benchmarks.data;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;

/** Reads the uncompressed records of a folder, on all cores. */
public final class Records {
  /** Takes a record, without its line end. The bytes are valid during the call only. */
  public interface Visitor {
    void visit(byte[] bytes, int start, int end);
  }

  /** The records of a file that start from one offset up to another. */
  private record Piece(Path file, long from, long to) {}

  /** A multiple of the fixed record length. */
  static final int PIECE_BYTES = 8_000_000;

  /** Longer than any generated record. */
  private static final int BUFFER_BYTES = 1 << 18;

  private Records() {}

  /** Returns a folder's data files by name, leaving out those that Hadoop hides. */
  public static List<Path> files(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries
          .filter(file -> !file.getFileName().toString().matches("[._].*"))
          .sorted()
          .toList();
    }
  }

  /** Shows each piece of the folder to a visitor of its own, and returns these in order. */
  public static <V extends Visitor> List<V> read(Layout layout, Path folder, Supplier<V> visitors)
      throws IOException {
    List<Piece> pieces = new ArrayList<>();
    for (Path file : files(folder)) {
      long size = Files.size(file);
      long step = layout == Layout.SEQUENCE ? size : PIECE_BYTES;
      for (long from = 0; from < size; from += step) {
        pieces.add(new Piece(file, from, Math.min(size, from + step)));
      }
    }
    try {
      return pieces.parallelStream()
          .map(piece -> readPiece(layout, piece, visitors.get()))
          .toList();
    } catch (UncheckedIOException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  /** Shows the whole lines that start from {@code from} up to {@code stop}; returns their end. */
  static int visitLines(byte[] buffer, int from, long stop, int end, Visitor visitor) {
    int start = from;
    while (start < stop) {
      int lineEnd = lineEnd(buffer, start, end);
      if (lineEnd == end) {
        break;
      }
      visitor.visit(buffer, start, lineEnd);
      start = lineEnd + 1;
    }
    return start;
  }

  private static <V extends Visitor> V readPiece(Layout layout, Piece piece, V visitor) {
    try {
      if (layout == Layout.SEQUENCE) {
        readSequence(piece.file(), visitor);
      } else {
        readPlain(layout, piece, visitor);
      }
      return visitor;
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot read " + piece.file() + ": " + e, e);
    }
  }

  private static void readPlain(Layout layout, Piece piece, Visitor visitor) throws IOException {
    byte[] buffer = new byte[BUFFER_BYTES];
    // The line that holds the byte before a piece belongs to the piece before.
    boolean midLine = layout.isText() && piece.from() > 0;
    long offset = midLine ? piece.from() - 1 : piece.from();
    try (InputStream stream = Files.newInputStream(piece.file())) {
      stream.skipNBytes(offset);
      for (int held = 0; offset < piece.to(); midLine = false) {
        int end = held + stream.readNBytes(buffer, held, buffer.length - held);
        long stop = piece.to() - offset;
        int used =
            layout.isText()
                ? visitLines(
                    buffer,
                    midLine ? Math.min(end, lineEnd(buffer, 0, end) + 1) : 0,
                    stop,
                    end,
                    visitor)
                : visitFixed(buffer, (int) Math.min(stop, end), visitor);
        if (used == 0) {
          throw new WrongOutputException(
              piece.file().getFileName() + " has an unfinished record at byte " + offset);
        }
        offset += used;
        held = end - used;
        System.arraycopy(buffer, used, buffer, 0, held);
      }
    }
  }

  private static int lineEnd(byte[] buffer, int from, int to) {
    for (int position = from; position < to; position++) {
      if (buffer[position] == '\n') {
        return position;
      }
    }
    return to;
  }

  private static int visitFixed(byte[] buffer, int end, Visitor visitor) {
    int start = 0;
    for (; start + Layout.FIXED_RECORD_BYTES <= end; start += Layout.FIXED_RECORD_BYTES) {
      visitor.visit(buffer, start, start + Layout.FIXED_RECORD_BYTES);
    }
    return start;
  }

  private static void readSequence(Path file, Visitor visitor) throws IOException {
    LongWritable number = new LongWritable();
    Text word = new Text();
    RowBuffer row = new RowBuffer();
    try (SequenceFile.Reader reader =
        new SequenceFile.Reader(
            new Configuration(),
            SequenceFile.Reader.file(new org.apache.hadoop.fs.Path(file.toUri())),
            SequenceFile.Reader.bufferSize(BUFFER_BYTES))) {
      while (reader.next(number, word)) {
        row.clear().put(word.getBytes(), 0, word.getLength()).tab().number(number.get());
        visitor.visit(row.bytes(), 0, row.length());
      }
    }
  }
}
