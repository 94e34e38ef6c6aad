package dev.sortjobs.hadoop.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.sortjobs.hadoop.spec.UserCode;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32C;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.PathOutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.jspecify.annotations.Nullable;

/** Takes a Reducer's output to the job's OutputFormat, counting it. */
public final class PairOutput extends RecordWriter<Object, Object> implements Closeable {
  private final TaskAttemptContext task;
  private final OutputCommitter committer;
  private final @Nullable RecordWriter<Object, Object> writer;

  /** Stands in for {@code TextOutputFormat}, whose writer takes several locks for each record. */
  private final @Nullable PartWriter text;

  private final byte[] separator;
  private long records;

  public PairOutput(TaskAttemptContext task, OutputCommitter committer, UserCode code)
      throws IOException, InterruptedException {
    Configuration conf = task.getConfiguration();
    this.task = task;
    this.committer = committer;
    boolean isText = code.outputFormat() == null || code.outputFormat() == TextOutputFormat.class;
    this.text = isText ? new PartWriter(task, committer) : null;
    this.writer = isText ? null : code.newOutputFormat(conf).getRecordWriter(task);
    this.separator = conf.get(TextOutputFormat.SEPARATOR, "\t").getBytes(UTF_8);
  }

  @Override
  public void write(@Nullable Object key, @Nullable Object value)
      throws IOException, InterruptedException {
    records++;
    if (text == null) {
      requireNonNull(writer).write(key, value);
      return;
    }
    boolean hasKey = key != null && !(key instanceof NullWritable);
    boolean hasValue = value != null && !(value instanceof NullWritable);
    if (hasKey) {
      writeText(text, requireNonNull(key));
    }
    if (hasKey && hasValue) {
      for (byte each : separator) {
        text.writeByte(each);
      }
    }
    if (hasValue) {
      writeText(text, requireNonNull(value));
    }
    if (hasKey || hasValue) {
      text.writeByte('\n');
    }
  }

  private static void writeText(PartWriter text, Object value) throws IOException {
    if (value instanceof Text bytes) {
      text.write(bytes.getBytes(), 0, bytes.getLength());
    } else if (value.getClass() == LongWritable.class) {
      text.writeNumber(((LongWritable) value).get());
    } else if (value.getClass() == IntWritable.class) {
      text.writeNumber(((IntWritable) value).get());
    } else {
      text.write(value.toString().getBytes(UTF_8));
    }
  }

  public long records() {
    return records;
  }

  @Override
  public void close(TaskAttemptContext context) throws IOException, InterruptedException {
    if (text != null) {
      text.close();
    } else {
      requireNonNull(writer).close(context);
    }
  }

  @Override
  public void close() throws IOException {
    try {
      close(task);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("Interrupted while closing the output", e);
    }
  }

  /** Describes all files that the task wrote, side files included, once this is closed. */
  public List<PartSummary.StoredFile> files() throws IOException {
    List<PartSummary.StoredFile> files = new ArrayList<>();
    if (text != null) {
      files.add(text.stored());
    }
    Path folder = committer instanceof PathOutputCommitter paths ? paths.getWorkPath() : null;
    if (folder != null && folder.getFileSystem(task.getConfiguration()).exists(folder)) {
      addFiles(folder, "", files);
    }
    return files;
  }

  private void addFiles(Path folder, String prefix, List<PartSummary.StoredFile> files)
      throws IOException {
    FileSystem fileSystem = folder.getFileSystem(task.getConfiguration());
    FileStatus[] entries = fileSystem.listStatus(folder);
    Arrays.sort(entries);
    for (FileStatus entry : entries) {
      String name = prefix + entry.getPath().getName();
      if (entry.isDirectory()) {
        addFiles(entry.getPath(), name + "/", files);
      } else if (text == null || !name.equals(text.stored().name())) {
        CRC32C checksum = new CRC32C();
        try (InputStream input = fileSystem.open(entry.getPath())) {
          byte[] chunk = new byte[128 << 10];
          for (int length = input.read(chunk); length >= 0; length = input.read(chunk)) {
            checksum.update(chunk, 0, length);
            task.progress();
          }
        }
        files.add(new PartSummary.StoredFile(name, entry.getLen(), checksum.getValue()));
      }
    }
  }
}
