package dev.sortjobs.cluster;

import dev.sortjobs.hadoop.keys.CompositeKey;
import java.io.IOException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;

/** Users' classes for rows of {@code group TAB number TAB name}. They come from a class folder. */
final class UserClasses {
  /** The number of records after which a task's first attempt meets its fault. */
  private static final int MIDWAY = 10_000;

  private static final boolean IN_CONTAINER = System.getenv("CONTAINER_ID") != null;

  static final String FAULT = "test.fault";
  static final String WAITING = "/waiting";

  private UserClasses() {}

  private static boolean meets(String fault, TaskAttemptContext task, int taskNumber) {
    TaskAttemptID attempt = task.getTaskAttemptID();
    return fault.equals(task.getConfiguration().get(FAULT))
        && attempt.getTaskID().getId() == taskNumber
        && attempt.getId() == 0;
  }

  private static void waitUntilKilled(TaskAttemptContext task) throws InterruptedException {
    while (true) {
      task.progress();
      Thread.sleep(200);
    }
  }

  /** Keys each row by its group, then its number descending. */
  public static final class ByGroupAndNumber extends Mapper<Object, Text, CompositeKey, Text> {
    private final CompositeKey key = new CompositeKey();
    private int records;

    @Override
    protected void setup(Context context) {
      if (IN_CONTAINER) {
        String jar =
            CompositeKey.class.getProtectionDomain().getCodeSource().getLocation().getPath();
        context.getCounter("test", jar.contains("sortjobs-code-") ? "shipped" : jar).increment(1);
        context.getCounter("test", "JDK " + Runtime.version().feature()).increment(1);
      }
    }

    @Override
    protected void map(Object offset, Text row, Context context)
        throws IOException, InterruptedException {
      // Sampling runs the Mapper in the client too, where no fault must strike.
      if (++records == MIDWAY && IN_CONTAINER) {
        if (meets("crash", context, 0)) {
          Runtime.getRuntime().halt(137);
        } else if (meets("straggle", context, 0)) {
          waitUntilKilled(context);
        }
      }
      String[] fields = row.toString().split("\t", -1);
      context.write(key.clear().add(fields[0]).descending().add(Long.parseLong(fields[1])), row);
    }
  }

  /** Puts each row's place in its group before it. */
  public static final class Places extends Reducer<CompositeKey, Text, LongWritable, Text> {
    private int records;

    @Override
    protected void reduce(CompositeKey key, Iterable<Text> rows, Context context)
        throws IOException, InterruptedException {
      long place = 0;
      for (Text row : rows) {
        if (++records == MIDWAY && meets("crash", context, 1)) {
          Runtime.getRuntime().halt(137);
        }
        context.write(new LongWritable(++place), row);
      }
    }
  }

  /**
   * Writes only the rows. The second part's first attempt has fetched its input, and then hangs.
   */
  public static final class RowsOnly extends TextOutputFormat<Object, Object> {
    @Override
    public RecordWriter<Object, Object> getRecordWriter(TaskAttemptContext task)
        throws IOException, InterruptedException {
      RecordWriter<Object, Object> lines = super.getRecordWriter(task);
      if (meets("hang", task, 1)) {
        FileSystem.get(task.getConfiguration()).createNewFile(new Path(WAITING));
        waitUntilKilled(task);
      }
      return new RecordWriter<>() {
        @Override
        public void write(Object key, Object row) throws IOException, InterruptedException {
          lines.write(null, row);
        }

        @Override
        public void close(TaskAttemptContext context) throws IOException, InterruptedException {
          lines.close(context);
        }
      };
    }
  }

  /** Emits each row's group with a count of one. */
  public static final class Ones extends Mapper<Object, Text, Text, LongWritable> {
    @Override
    protected void map(Object offset, Text row, Context context)
        throws IOException, InterruptedException {
      context.write(new Text(row.toString().split("\t", -1)[0]), new LongWritable(1));
    }
  }

  /** An order that only Hadoop's own sort can run. */
  public static final class Backwards extends WritableComparator {
    public Backwards() {
      super(Text.class, true);
    }

    @Override
    @SuppressWarnings("rawtypes") // Hadoop's signature
    public int compare(WritableComparable left, WritableComparable right) {
      return right.toString().compareTo(left.toString());
    }
  }

  /** Takes a second for each record, and counts on Hadoop to report progress meanwhile. */
  public static final class SlowMapper extends Mapper<Object, Text, Text, NullWritable> {
    @Override
    protected void map(Object offset, Text row, Context context)
        throws IOException, InterruptedException {
      Thread.sleep(1000);
      context.write(row, NullWritable.get());
    }
  }

  /** As {@link SlowMapper}. */
  public static final class SlowReducer extends Reducer<Text, NullWritable, Text, NullWritable> {
    @Override
    protected void reduce(Text row, Iterable<NullWritable> nothing, Context context)
        throws IOException, InterruptedException {
      Thread.sleep(1000);
      context.write(row, NullWritable.get());
    }
  }
}
