package dev.sortjobs.hadoop.task;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sortjobs.hadoop.spec.Settings;
import dev.sortjobs.hadoop.spec.UserCode;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.map.WrappedMapper;
import org.apache.hadoop.mapreduce.task.MapContextImpl;
import org.jspecify.annotations.Nullable;

/** Runs the user's Mapper over a split of the user's InputFormat, behind its usual context. */
public final class HostedMapper {
  private HostedMapper() {}

  /** Follows the reading, and may steer it. */
  public interface Pace {
    /** Hears of the records read since the last call, and returns whether to read more. */
    boolean goesOn(int records, float fraction) throws IOException;

    /** Returns after how many records to call {@link #goesOn}. */
    default int batch() {
      return 4096;
    }

    /** Returns the part of the split to read next, or null at the end. By default, all at once. */
    default @Nullable InputSplit stretch(InputSplit split, int number) {
      return number == 0 ? split : null;
    }
  }

  public static void run(
      UserCode code,
      InputSplit split,
      TaskAttemptContext task,
      OutputCommitter committer,
      Pace pace,
      PairSink sink)
      throws IOException, InterruptedException {
    Configuration conf = task.getConfiguration();
    try (PacedReader reader = new PacedReader(code.newInputFormat(conf), split, pace)) {
      TaskReporter reporter = new TaskReporter(task);
      reporter.showUnreported(TaskCounter.MAP_INPUT_RECORDS, () -> reader.unreported);
      Mapper<Object, Object, Object, Object>.Context context =
          new WrappedMapper<Object, Object, Object, Object>()
              .getMapContext(
                  new MapContextImpl<>(
                      conf,
                      task.getTaskAttemptID(),
                      reader,
                      sink.asWriter(),
                      committer,
                      reporter,
                      split));
      reader.initialize(split, context);
      Mapper<Object, Object, Object, Object> mapper =
          UserCode.create(requireNonNullElse(code.mapper(), Mapper.class), conf);
      mapper.run(context);
      reader.reportBatch();
    }
  }

  public static void checkType(String role, @Nullable Object value, Class<?> expected)
      throws IOException {
    if (value == null || value.getClass() != expected) {
      throw new IOException(
          "The map output's "
              + role
              + " must be a "
              + expected.getName()
              + ", but is "
              + (value == null ? "null" : "a " + value.getClass().getName())
              + ". Declare the types with mapOutput(...)");
    }
  }

  private static final class PacedReader extends RecordReader<Object, Object> {
    private final InputFormat<Object, Object> format;
    private final InputSplit split;
    private final Pace pace;
    private final int batch;
    private @Nullable TaskAttemptContext context;
    private RecordReader<Object, Object> reader = new IdleReader<>(() -> 0f);
    private boolean canTimeOut;
    private int stretches;
    private int unreported;
    private boolean readsLines;
    private boolean stopped;

    PacedReader(InputFormat<Object, Object> format, InputSplit split, Pace pace) {
      this.format = format;
      this.split = split;
      this.pace = pace;
      this.batch = pace.batch();
    }

    @Override
    public void initialize(InputSplit split, TaskAttemptContext context)
        throws IOException, InterruptedException {
      this.context = context;
      readsLines = LineReader.standsInFor(format, split, context.getConfiguration());
      this.canTimeOut = !Settings.isLocal(context.getConfiguration());
      openNextStretch();
    }

    private void openNextStretch() throws IOException, InterruptedException {
      InputSplit stretch = pace.stretch(split, stretches++);
      stopped = stretch == null;
      if (stretch != null) {
        reader.close();
        reader = readsLines ? new LineReader() : format.createRecordReader(stretch, context);
        reader.initialize(stretch, context);
      }
    }

    @Override
    public boolean nextKeyValue() throws IOException, InterruptedException {
      if (unreported == batch) {
        reportBatch();
      } else if (canTimeOut) {
        // A slow Mapper may take longer than the timeout over one batch.
        requireNonNull(context).progress();
      }
      while (!stopped) {
        if (reader.nextKeyValue()) {
          unreported++;
          return true;
        }
        openNextStretch();
      }
      return false;
    }

    void reportBatch() throws IOException, InterruptedException {
      stopped |= !pace.goesOn(unreported, stopped ? 1 : reader.getProgress());
      unreported = 0;
    }

    @Override
    public Object getCurrentKey() throws IOException, InterruptedException {
      return reader.getCurrentKey();
    }

    @Override
    public Object getCurrentValue() throws IOException, InterruptedException {
      return reader.getCurrentValue();
    }

    @Override
    public float getProgress() throws IOException, InterruptedException {
      return reader.getProgress();
    }

    @Override
    public void close() throws IOException {
      reader.close();
    }
  }
}
