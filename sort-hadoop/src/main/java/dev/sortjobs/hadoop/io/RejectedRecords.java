package dev.sortjobs.hadoop.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sortjobs.api.internal.RecordScanner;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.PathOutputCommitter;
import org.jspecify.annotations.Nullable;

/** Writes a map task's bad records as lines of file, byte offset, reason and record, with tabs. */
public final class RejectedRecords implements Closeable {
  static final String FOLDER = "_rejected";

  private final TaskAttemptContext task;
  private final OutputCommitter committer;
  private @Nullable OutputStream output;

  public RejectedRecords(TaskAttemptContext task, OutputCommitter committer) {
    this.task = task;
    this.committer = committer;
  }

  public void write(FilePiece piece, RecordScanner record, String reason) throws IOException {
    if (output == null) {
      Path work = committer instanceof PathOutputCommitter files ? files.getWorkPath() : null;
      if (work == null) {
        throw new IOException(
            "BadRecords.KEEP needs an output folder to keep this record in: " + reason);
      }
      Path folder = new Path(work, FOLDER);
      Path file = new Path(folder, PartWriter.fileName(task));
      output = new BufferedOutputStream(file.getFileSystem(task.getConfiguration()).create(file));
    }
    String place = oneCell(JobPaths.shown(new Path(piece.path()))) + "\t" + record.offset();
    output.write((place + "\t" + oneCell(reason) + "\t").getBytes(UTF_8));
    output.write(record.bytes(), record.start(), record.contentEnd() - record.start());
    output.write('\n');
  }

  private static String oneCell(String text) {
    return text.replace('\t', ' ').replace('\n', ' ').replace('\r', ' ');
  }

  @Override
  public void close() throws IOException {
    if (output != null) {
      output.close();
    }
  }
}
