package dev.sortjobs.hadoop.io;

import com.fasterxml.jackson.core.io.NumberOutput;
import com.google.common.base.Strings;
import dev.sortjobs.api.internal.Bytes;
import dev.sortjobs.api.internal.Dialect;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.stream.LongStream;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.PathOutputCommitter;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/** Writes a reducer's file through one large buffer, compressed as the job asks. */
public final class PartWriter implements Closeable {
  /** Stays in a core's L2 cache beside the merge's blocks. */
  private static final int BUFFER_BYTES = 128 << 10;

  private final Configuration conf;
  private final Path folder;
  private final String name;
  private final boolean compressed;
  private final CRC32C checksum = new CRC32C();
  private final FSDataOutputStream file;
  private final OutputStream output;
  private final byte[] buffer = new byte[BUFFER_BYTES + Bytes.SLACK];
  private int used;
  private long flushed;
  private long headerBytes;
  private LongStream.@Nullable Builder recordStarts;
  private PartSummary.@Nullable StoredFile index;

  public PartWriter(TaskAttemptContext task, OutputCommitter committer) throws IOException {
    conf = task.getConfiguration();
    CompressionCodec codec =
        FileOutputFormat.getCompressOutput(task)
            ? ReflectionUtils.newInstance(
                FileOutputFormat.getOutputCompressorClass(task, GzipCodec.class), conf)
            : null;
    name = fileName(task) + (codec == null ? "" : codec.getDefaultExtension());
    compressed = codec != null;
    folder = ((PathOutputCommitter) committer).getWorkPath();
    Path path = JobPaths.child(folder, name);
    file = path.getFileSystem(conf).create(path, false);
    OutputStream checked = new CheckedOutputStream(file, checksum);
    output = codec == null ? checked : codec.createOutputStream(checked);
  }

  /** Returns Hadoop's name for a task's file, but with ASCII digits in any locale. */
  static String fileName(TaskAttemptContext task) {
    TaskAttemptID attempt = task.getTaskAttemptID();
    return task.getConfiguration().get("mapreduce.output.basename", "part")
        + (attempt.getTaskType() == TaskType.MAP ? "-m-" : "-r-")
        + Strings.padStart(Integer.toString(attempt.getTaskID().getId()), 5, '0');
  }

  /** Notes that what was written so far is the header, and that records of a dialect follow. */
  public void startRecords(Dialect dialect) {
    headerBytes = flushed + used;
    recordStarts = dialect.isQuoted() && !compressed ? LongStream.builder() : null;
  }

  /** Writes a record, or its beginning, from an array with slack. */
  public void writePadded(byte[] bytes, int from, int length) throws IOException {
    if (length > BUFFER_BYTES - used) {
      writeAfterFlush(bytes, from, length);
    } else {
      Bytes.copy(bytes, from, buffer, used, length);
      used += length;
    }
  }

  // Once for each buffer, so the index costs the other records nothing.
  private void writeAfterFlush(byte[] bytes, int from, int length) throws IOException {
    if (recordStarts != null) {
      recordStarts.add(flushed + used);
    }
    write(bytes, from, length);
  }

  public void write(byte[] bytes) throws IOException {
    write(bytes, 0, bytes.length);
  }

  public void write(byte[] bytes, int from, int length) throws IOException {
    if (length > BUFFER_BYTES - used) {
      flush();
      if (length > BUFFER_BYTES) {
        output.write(bytes, from, length);
        flushed += length;
        return;
      }
    }
    System.arraycopy(bytes, from, buffer, used, length);
    used += length;
  }

  public void writeByte(int value) throws IOException {
    if (used == BUFFER_BYTES) {
      flush();
    }
    buffer[used++] = (byte) value;
  }

  /** Writes a number as {@link Long#toString(long)} spells it. */
  public void writeNumber(long number) throws IOException {
    if (used > BUFFER_BYTES - 20) {
      flush();
    }
    used = NumberOutput.outputLong(number, buffer, used);
  }

  private void flush() throws IOException {
    output.write(buffer, 0, used);
    flushed += used;
    used = 0;
  }

  @Override
  public void close() throws IOException {
    try (output) {
      flush();
    }
    long[] starts = recordStarts == null ? new long[0] : recordStarts.build().toArray();
    recordStarts = null;
    if (starts.length > 0) {
      index = PartIndex.write(starts, folder, name, conf);
    }
  }

  /** Describes the file, once it is closed. */
  public PartSummary.StoredFile stored() {
    return new PartSummary.StoredFile(name, file.getPos(), checksum.getValue(), headerBytes, index);
  }
}
