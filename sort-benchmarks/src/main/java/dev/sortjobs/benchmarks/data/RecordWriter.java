package dev.sortjobs.benchmarks.data;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;

/** Stores rows in a {@link Layout}. */
interface RecordWriter extends Closeable {
  int BUFFER_BYTES = 1 << 16;

  /** Writes whole rows, which have line ends unless their length is fixed. */
  void write(RowBuffer rows) throws IOException;

  static RecordWriter open(Layout layout, Path file) throws IOException {
    OutputStream stream = Files.newOutputStream(file);
    return switch (layout) {
      case SEQUENCE -> new Sequence(stream);
      case GZIP -> new Plain(new QuickGzip(stream));
      default -> new Plain(stream);
    };
  }

  /** Rows as they are. */
  record Plain(OutputStream stream) implements RecordWriter {
    @Override
    public void write(RowBuffer rows) throws IOException {
      stream.write(rows.bytes(), 0, rows.length());
    }

    @Override
    public void close() throws IOException {
      stream.close();
    }
  }

  /** Gzip at its fastest level. */
  final class QuickGzip extends GZIPOutputStream {
    private QuickGzip(OutputStream stream) throws IOException {
      super(stream, BUFFER_BYTES);
      def.setLevel(Deflater.BEST_SPEED);
    }
  }

  /** See {@link Layout#SEQUENCE}. */
  final class Sequence implements RecordWriter {
    private final LongWritable number = new LongWritable();
    private final Text word = new Text();
    private final FSDataOutputStream stream;
    private final SequenceFile.Writer writer;

    private Sequence(OutputStream file) throws IOException {
      stream = new FSDataOutputStream(new BufferedOutputStream(file, BUFFER_BYTES), null);
      writer =
          SequenceFile.createWriter(
              new Configuration(),
              SequenceFile.Writer.stream(stream),
              SequenceFile.Writer.keyClass(LongWritable.class),
              SequenceFile.Writer.valueClass(Text.class),
              SequenceFile.Writer.compression(SequenceFile.CompressionType.NONE));
    }

    @Override
    public void write(RowBuffer rows) {
      Records.visitLines(rows.bytes(), 0, rows.length(), rows.length(), this::append);
    }

    private void append(byte[] bytes, int start, int end) {
      int tab = Dataset.PAIRS.columnEnd(bytes, start, end);
      word.set(bytes, start, tab - start);
      number.set(ColumnType.LONG.parse(bytes, tab + 1, end));
      try {
        writer.append(number, word);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public void close() throws IOException {
      try (stream) {
        writer.close();
      }
    }
  }
}
