package dev.sortjobs.hadoop.io;

import com.fasterxml.jackson.core.io.NumberOutput;
import com.google.common.base.Strings;
import dev.sortjobs.api.internal.Bytes;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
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

/** Writes a reducer's file through one large buffer, compressed as the job asks. */
public final class PartWriter implements Closeable {
  /** Stays in a core's L2 cache beside the merge's blocks. */
  private static final int BUFFER_BYTES = 128 << 10;

  private final String name;
  private final CRC32C checksum = new CRC32C();
  private final FSDataOutputStream file;
  private final OutputStream output;
  private final byte[] buffer = new byte[BUFFER_BYTES + Bytes.SLACK];
  private int used;

  public PartWriter(TaskAttemptContext task, OutputCommitter committer) throws IOException {
    Configuration conf = task.getConfiguration();
    CompressionCodec codec =
        FileOutputFormat.getCompressOutput(task)
            ? ReflectionUtils.newInstance(
                FileOutputFormat.getOutputCompressorClass(task, GzipCodec.class), conf)
            : null;
    name = fileName(task) + (codec == null ? "" : codec.getDefaultExtension());
    Path path = JobPaths.child(((PathOutputCommitter) committer).getWorkPath(), name);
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

  /** Writes from an array with slack. */
  public void writePadded(byte[] bytes, int from, int length) throws IOException {
    if (length > BUFFER_BYTES - used) {
      write(bytes, from, length);
    } else {
      Bytes.copy(bytes, from, buffer, used, length);
      used += length;
    }
  }

  public void write(byte[] bytes) throws IOException {
    write(bytes, 0, bytes.length);
  }

  public void write(byte[] bytes, int from, int length) throws IOException {
    if (length > BUFFER_BYTES - used) {
      flush();
      if (length > BUFFER_BYTES) {
        output.write(bytes, from, length);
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
    used = 0;
  }

  @Override
  public void close() throws IOException {
    try (output) {
      flush();
    }
  }

  /** Describes the file, once it is closed. */
  public PartSummary.StoredFile stored() {
    return new PartSummary.StoredFile(name, file.getPos(), checksum.getValue());
  }
}
