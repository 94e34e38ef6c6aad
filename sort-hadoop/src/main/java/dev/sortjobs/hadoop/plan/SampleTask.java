package dev.sortjobs.hadoop.plan;

import dev.sortjobs.hadoop.io.JobPaths;
import dev.sortjobs.hadoop.spec.Settings;
import dev.sortjobs.hadoop.spec.UserCode;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import java.util.UUID;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;

/** The surroundings of a Mapper that runs in the client: nothing that it does there is kept. */
final class SampleTask implements Closeable {
  /** The setting by which a Mapper can tell that it is being sampled. */
  private static final String SAMPLING = "sortjobs.sampling";

  private static final String NAMED_OUTPUT_FORMAT =
      "^mapreduce\\.multipleoutputs\\.namedOutput\\.\\w+\\.format$";

  private final JobConf conf;
  private final File folder;
  private final TaskAttemptContext context;

  SampleTask(UserCode code, JobContext job, int number) throws IOException {
    TaskAttemptID attempt = new TaskAttemptID("sample", 0, TaskType.MAP, number, 0);
    conf = new JobConf(job.getConfiguration());
    folder = newFolderName();
    code.showIn(conf);
    conf.set(MRJobConfig.TASK_ATTEMPT_ID, attempt.toString());
    conf.set(MRJobConfig.TASK_ID, attempt.getTaskID().toString());
    conf.setInt(MRJobConfig.TASK_PARTITION, number);
    conf.setBoolean(MRJobConfig.TASK_ISMAP, true);
    conf.setBoolean(SAMPLING, true);
    // MultipleOutputs can write outside the output folder, or to a database.
    Set<String> formats = new HashSet<>(conf.getValByRegex(NAMED_OUTPUT_FORMAT).keySet());
    formats.add(MRJobConfig.OUTPUT_FORMAT_CLASS_ATTR);
    formats.forEach(setting -> Settings.setClass(conf, setting, NullOutputFormat.class));
    JobPaths.setOutput(conf, new Path(folder.toURI()));
    context = new TaskAttemptContextImpl(conf, attempt, new OwnCounters());
  }

  static File newFolderName() {
    return new File(System.getProperty("java.io.tmpdir"), "sortjobs-sample-" + UUID.randomUUID());
  }

  TaskAttemptContext context() {
    return context;
  }

  OutputCommitter committer() throws IOException {
    return new TextOutputFormat<>().getOutputCommitter(context);
  }

  @Override
  public void close() throws IOException {
    FileSystem.getLocal(conf).delete(new Path(folder.toURI()), true);
  }

  private static final class OwnCounters extends TaskAttemptContextImpl.DummyReporter {
    private final Counters counters = new Counters();

    @Override
    public Counter getCounter(Enum<?> name) {
      return counters.findCounter(name);
    }

    @Override
    public Counter getCounter(String group, String name) {
      return counters.findCounter(group, name);
    }
  }
}
