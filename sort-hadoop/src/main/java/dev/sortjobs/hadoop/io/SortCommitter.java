package dev.sortjobs.hadoop.io;

import static java.util.Objects.requireNonNull;

import dev.sortjobs.api.Partitioning;
import dev.sortjobs.api.SortKey;
import dev.sortjobs.hadoop.spec.JobOrder;
import dev.sortjobs.hadoop.spec.SortSpec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.task.JobContextImpl;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.jspecify.annotations.Nullable;

/**
 * Wraps the OutputFormat's own committer. Before that commits the job, this checks the order across
 * parts and writes the manifest; afterwards it publishes the output and ends a local run.
 */
public final class SortCommitter extends OutputCommitter {
  private final SortSpec spec;
  private final @Nullable OutputTarget target;
  private final OutputCommitter delegate;
  private @Nullable PartSummary summary;
  private volatile boolean claimed;

  /**
   * In a local run the context's settings date from before submission, so later calls bring them.
   */
  public SortCommitter(SortSpec spec, TaskAttemptContext context)
      throws IOException, InterruptedException {
    this.spec = spec;
    this.target = OutputTarget.of(spec, context.getConfiguration());
    Configuration conf = redirected(context);
    this.delegate =
        spec.code()
            .newOutputFormat(conf)
            .getOutputCommitter(new TaskAttemptContextImpl(conf, context.getTaskAttemptID()));
  }

  public SortSpec spec() {
    return spec;
  }

  /** Returns the OutputFormat's committer, which is the one that users' code expects. */
  public OutputCommitter delegate() {
    return delegate;
  }

  /** Takes what this reduce attempt wrote, which counts only if the attempt commits. */
  public void report(PartSummary summary) {
    this.summary = summary;
  }

  @Override
  public void setupJob(JobContext job) throws IOException {
    LocalRun.begin(spec);
    LocalRun.perform(
        spec,
        run -> {
          if (target != null) {
            target.claim();
          }
          claimed = true;
          delegate.setupJob(forDelegate(job));
        });
  }

  @Override
  public void commitJob(JobContext job) throws IOException {
    LocalRun.perform(spec, run -> commit(job, run));
    LocalRun.end(spec, job.getConfiguration());
  }

  private void commit(JobContext job, LocalRun run) throws IOException {
    Configuration conf = job.getConfiguration();
    List<PartSummary> parts = new ArrayList<>();
    for (int part = 0; part < job.getNumReduceTasks(); part++) {
      parts.add(JobFiles.readSummary(conf, part));
    }
    run.setParts(parts);
    if (spec.ordered()) {
      checkOrder(parts, JobOrder.of(SortSpec.of(conf), conf));
    }
    if (target == null) {
      delegate.commitJob(forDelegate(job));
      return;
    }
    Manifest manifest = Manifest.of(spec, JobFiles.readPlan(conf), parts);
    Path work = target.workFolder(job.getJobID());
    ManifestFile.write(manifest, work, conf);
    delegate.commitJob(forDelegate(job));
    FileSystem fileSystem = work.getFileSystem(conf);
    for (String name : manifest.fileNames()) {
      if (!fileSystem.exists(JobPaths.child(work, name))) {
        fileSystem.delete(new Path(work, "_SUCCESS"), false);
        throw new IOException(name + " was removed from " + work + " while the job ran");
      }
    }
    target.publish(job, manifest.fileNames());
  }

  private void checkOrder(List<PartSummary> parts, JobOrder order) throws IOException {
    PartSummary earlier = null;
    for (PartSummary part : parts) {
      if (part.firstKey() == null) {
        continue;
      }
      if (earlier != null) {
        SortKey last = requireNonNull(earlier.lastKey());
        int comparison = order.compare(last, part.firstKey());
        // Only our own bounds divide equal keys in input order.
        if (comparison > 0
            || (order.isSameGroup(last, part.firstKey())
                && !(spec.partitioning() instanceof Partitioning.ByRange))) {
          Class<?> partitioner =
              spec.partitioning() == null
                  ? spec.code().partitioner()
                  : spec.partitioning().getClass();
          throw new IOException(
              "The partitioning "
                  + requireNonNull(partitioner).getName()
                  + " breaks the total order: part "
                  + earlier.number()
                  + " ends with "
                  + order.show(last)
                  + ", but part "
                  + part.number()
                  + " starts with "
                  + order.show(part.firstKey()));
        }
      }
      earlier = part;
    }
  }

  @Override
  public void abortJob(JobContext job, JobStatus.State state) throws IOException {
    LocalRun.stop(spec);
    try {
      // A local job that did not get as far as its folder would be removing another job's.
      if (claimed || !spec.local()) {
        delegate.abortJob(forDelegate(job), state);
        if (target != null) {
          target.discard(job.getJobID());
        }
      }
    } catch (RuntimeException e) {
      // LocalJobRunner would never end the job after anything but an IOException.
      throw new IOException(e);
    } finally {
      LocalRun.end(spec, job.getConfiguration());
    }
  }

  @Override
  public void setupTask(TaskAttemptContext task) throws IOException {
    LocalRun.perform(spec, run -> delegate.setupTask(task));
  }

  @Override
  public boolean needsTaskCommit(TaskAttemptContext task) throws IOException {
    return summary != null || delegate.needsTaskCommit(task);
  }

  @Override
  public void commitTask(TaskAttemptContext task) throws IOException {
    LocalRun.perform(
        spec,
        run -> {
          if (delegate.needsTaskCommit(task)) {
            delegate.commitTask(task);
          }
          if (summary != null) {
            JobFiles.writeSummary(task.getConfiguration(), summary);
          }
        });
  }

  @Override
  public void abortTask(TaskAttemptContext task) throws IOException {
    delegate.abortTask(task);
  }

  @Override
  public boolean isRecoverySupported(JobContext job) throws IOException {
    return delegate.isRecoverySupported(job);
  }

  @Override
  public void recoverTask(TaskAttemptContext task) throws IOException {
    delegate.recoverTask(task);
  }

  private JobContext forDelegate(JobContext job) throws IOException {
    return new JobContextImpl(redirected(job), job.getJobID());
  }

  private Configuration redirected(JobContext job) throws IOException {
    JobConf conf = new JobConf(job.getConfiguration());
    OutputTarget.redirect(spec, job.getJobID(), conf);
    return conf;
  }
}
