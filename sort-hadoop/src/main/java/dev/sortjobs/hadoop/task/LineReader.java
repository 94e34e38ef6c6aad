package dev.sortjobs.hadoop.task;

import dev.sortjobs.api.internal.Bytes;
import dev.sortjobs.hadoop.spec.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.LineRecordReader;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;

/**
 * Reads an uncompressed split exactly as {@code TextInputFormat} does by default, but searches
 * eight bytes at a time. LF, CRLF and a lone CR end a line, and a split owns the lines that start
 * after its first byte, up to and including the byte after its last.
 */
final class LineReader extends RecordReader<Object, Object> {
  private static final int FULL_READ_BYTES = 128 << 10;
  private static final long LINE_FEEDS = Bytes.repeated((byte) '\n');
  private static final long RETURNS = Bytes.repeated((byte) '\r');
  private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

  private final LongWritable key = new LongWritable();
  private final Text value = new Text();
  private InputStream file = InputStream.nullInputStream();
  private byte[] buffer = {};
  private long start;
  private long end;
  private long bufferOffset;
  private int position;
  private int limit;
  private boolean exhausted;

  /** Returns whether Hadoop would read the split in the way that this class does. */
  static boolean standsInFor(InputFormat<?, ?> format, InputSplit split, Configuration conf) {
    return format.getClass() == TextInputFormat.class
        && conf.get("textinputformat.record.delimiter") == null
        && !Settings.isSetByUser(conf, LineRecordReader.MAX_LINE_LENGTH)
        && split instanceof FileSplit file
        && new CompressionCodecFactory(conf).getCodec(file.getPath()) == null;
  }

  @Override
  public void initialize(InputSplit split, TaskAttemptContext context) throws IOException {
    FileSplit piece = (FileSplit) split;
    Path path = piece.getPath();
    start = piece.getStart();
    end = start + piece.getLength();
    bufferOffset = start;
    FSDataInputStream input = path.getFileSystem(context.getConfiguration()).open(path);
    file = input;
    input.seek(start);
    buffer = new byte[(int) Math.min(FULL_READ_BYTES, piece.getLength() + 256) + Bytes.SLACK];
    read();
    if (start > 0) {
      nextKeyValue();
    }
  }

  @Override
  public boolean nextKeyValue() throws IOException {
    long offset = bufferOffset + position;
    if (offset > end) {
      return false;
    }
    int lineEnd = Bytes.indexOfEither(buffer, position, LINE_FEEDS, RETURNS);
    // The byte after a CR must be there too, to tell whether it is an LF.
    while (lineEnd + 1 >= limit && !exhausted) {
      read();
      lineEnd = Bytes.indexOfEither(buffer, position, LINE_FEEDS, RETURNS);
    }
    int lineStart = position;
    if (offset == 0 && lineEnd >= 3 && Arrays.equals(buffer, 0, 3, BYTE_ORDER_MARK, 0, 3)) {
      lineStart = 3;
    }
    if (lineStart == limit) {
      return false;
    }
    key.set(offset);
    value.set(buffer, lineStart, lineEnd - lineStart);
    boolean isPair = buffer[lineEnd] == '\r' && buffer[lineEnd + 1] == '\n';
    position = Math.min(limit, lineEnd + (isPair ? 2 : 1));
    return true;
  }

  /** Keeps the unfinished line, and reads more. A line feed after the last byte ends any search. */
  private void read() throws IOException {
    int kept = limit - position;
    byte[] previous = buffer;
    if (kept > (buffer.length - Bytes.SLACK) / 2) {
      buffer = new byte[Math.addExact(buffer.length, kept)];
    }
    System.arraycopy(previous, position, buffer, 0, kept);
    bufferOffset += position;
    position = 0;
    int capacity = buffer.length - Bytes.SLACK;
    limit = kept + file.readNBytes(buffer, kept, capacity - kept);
    exhausted = limit < capacity;
    buffer[limit] = '\n';
  }

  @Override
  public Object getCurrentKey() {
    return key;
  }

  @Override
  public Object getCurrentValue() {
    return value;
  }

  @Override
  public float getProgress() {
    return start == end
        ? 0
        : Math.min(1, (bufferOffset + position - start) / (float) (end - start));
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
