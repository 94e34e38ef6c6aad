package dev.sortjobs.hadoop.plan;

import dev.sortjobs.hadoop.io.OutputTarget;
import dev.sortjobs.hadoop.io.Scratch;
import dev.sortjobs.hadoop.io.SortCommitter;
import dev.sortjobs.hadoop.spec.SortSpec;
import dev.sortjobs.hadoop.task.PairSink;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.task.JobContextImpl;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;

/**
 * The job's OutputFormat: the first of our code that submission calls. Reducers write by
 * themselves.
 */
public final class SortOutputFormat extends OutputFormat<Object, Object> {
  @Override
  public void checkOutputSpecs(JobContext job) throws IOException, InterruptedException {
    Configuration conf = job.getConfiguration();
    SortSpec spec = Wiring.complete(job);
    OutputTarget target = OutputTarget.of(spec, conf);
    if (target != null) {
      target.check(InputPaths.of(job));
    }
    // The user's format would refuse output that we are to replace, so it is shown a new folder.
    JobConf shown = new JobConf(conf);
    OutputTarget.redirect(spec, new JobID(spec.id(), 0), shown);
    spec.code().newOutputFormat(shown).checkOutputSpecs(new JobContextImpl(shown, null));
    job.getCredentials().mergeAll(shown.getCredentials());
    JobCode.choose(job, spec);
    if (spec.local()) {
      // LocalJobRunner never ends a job whose committer it cannot create, so that is tried here.
      TaskAttemptID attempt = new TaskAttemptID(spec.id(), 0, TaskType.MAP, 0, 0);
      spec.code()
          .newOutputFormat(shown)
          .getOutputCommitter(new TaskAttemptContextImpl(shown, attempt));
      Codecs.check(job);
      Scratch.create(conf);
    }
  }

  @Override
  public OutputCommitter getOutputCommitter(TaskAttemptContext task)
      throws IOException, InterruptedException {
    return new SortCommitter(SortSpec.of(task.getConfiguration()), task);
  }

  @Override
  public RecordWriter<Object, Object> getRecordWriter(TaskAttemptContext task) {
    PairSink unused =
        (key, value) -> {
          throw new IOException("The job's Reducer was replaced after build(): use reducer(...)");
        };
    return unused.asWriter();
  }
}
