package dev.sortjobs.hadoop;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import dev.sortjobs.hadoop.io.JobPaths;
import dev.sortjobs.hadoop.io.LocalRun;
import dev.sortjobs.hadoop.io.ManifestFile;
import dev.sortjobs.hadoop.io.PartSummary;
import dev.sortjobs.hadoop.spec.Settings;
import dev.sortjobs.hadoop.spec.SortSpec;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleConsumer;
import org.apache.hadoop.fs.FSError;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormatCounter;

/** Submits a built job, waits for it, and tells how it ended. */
final class JobRunner {
  private JobRunner() {}

  static SortResult run(Job job, DoubleConsumer progress) throws IOException, InterruptedException {
    long start = System.nanoTime();
    SortSpec spec = SortSpec.of(job.getConfiguration());
    LocalRun run = LocalRun.begin(spec);
    try {
      job.submit();
    } catch (ClassNotFoundException e) {
      LocalRun.end(spec, job.getConfiguration());
      throw missingClass(e);
    } catch (FSError e) {
      LocalRun.end(spec, job.getConfiguration());
      throw diskFailure(e, job);
    } catch (Throwable refusal) {
      LocalRun.end(spec, job.getConfiguration());
      if (Thread.interrupted()) {
        throw (InterruptedException) new InterruptedException().initCause(refusal);
      }
      throw refusal;
    }
    Duration planning = Duration.ofNanos(System.nanoTime() - start);
    try {
      await(job, run, spec.local() ? 100 : 500, progress);
    } catch (InterruptedException | RuntimeException e) {
      job.killJob();
      await(job, run, 100, done -> {});
      throw e;
    }
    if (!job.isSuccessful()) {
      throw failure(job, spec, run);
    }
    progress.accept(1);
    Counters counters = requireNonNullElse(job.getCounters(), new Counters());
    return new SortResult(
        counters,
        parts(job, spec, run, counters),
        planning,
        Duration.ofNanos(System.nanoTime() - start));
  }

  /** Runs a job that is no sort, and so has no {@link LocalRun} to wait on. */
  static void runPlain(Job job) throws IOException, InterruptedException {
    boolean local = Settings.isLocal(job.getConfiguration());
    try {
      job.submit();
      awaitPlain(job, local);
    } catch (ClassNotFoundException e) {
      throw missingClass(e);
    } catch (InterruptedException e) {
      job.killJob();
      awaitPlain(job, local);
      throw e;
    }
    if (!job.isSuccessful()) {
      throw unexplainedFailure(job, local);
    }
  }

  private static void awaitPlain(Job job, boolean local) throws IOException, InterruptedException {
    while (!job.isComplete()) {
      Thread.sleep(local ? 5 : 500);
    }
  }

  private static SortException missingClass(ClassNotFoundException e) {
    return new SortException("The class " + e.getMessage() + " is not on the classpath", e);
  }

  private static void await(Job job, LocalRun run, long pollMillis, DoubleConsumer progress)
      throws IOException, InterruptedException {
    while (!job.isComplete()) {
      JobStatus status = job.getStatus();
      progress.accept((status.getMapProgress() + status.getReduceProgress()) / 2);
      if (run.awaitEnd(pollMillis)) {
        // The runner publishes the job's state just after the committer has ended the run.
        Thread.sleep(1);
      }
    }
  }

  private static SortException failure(Job job, SortSpec spec, LocalRun run)
      throws IOException, InterruptedException {
    Throwable cause = run.failure();
    if (cause instanceof FSError error) {
      return diskFailure(error, job);
    } else if (cause != null) {
      cause =
          cause instanceof UncheckedIOException unchecked
              ? requireNonNull(unchecked.getCause())
              : cause;
      boolean explainsItself = cause instanceof IOException && cause.getMessage() != null;
      return new SortException(
          explainsItself ? requireNonNull(cause.getMessage()) : cause.toString(), cause);
    }
    return unexplainedFailure(job, spec.local());
  }

  private static SortException unexplainedFailure(Job job, boolean local)
      throws IOException, InterruptedException {
    return local
        ? new SortException(
            "The job ended as " + job.getJobState() + ": Hadoop's log has the cause", null)
        : ClusterFailure.of(job);
  }

  /** Hadoop makes an Error of a local disk's failure, and does not say which file it was. */
  private static SortException diskFailure(FSError error, Job job) {
    Path output = FileOutputFormat.getOutputPath(job);
    return new SortException(
        Throwables.getRootCause(error).getMessage()
            + ". The sort keeps scratch files in "
            + job.getConfiguration().get(MRConfig.LOCAL_DIR)
            + " (move them with hadoop.tmp.dir)"
            + (output == null ? "" : " and writes to " + JobPaths.shown(output)),
        error);
  }

  private static List<SortResult.Part> parts(
      Job job, SortSpec spec, LocalRun run, Counters counters) throws IOException {
    Path output = FileOutputFormat.getOutputPath(job);
    if (output == null) {
      return List.of();
    } else if (spec.singleFile()) {
      return List.of(
          new SortResult.Part(
              List.of(output),
              counters.findCounter(TaskCounter.REDUCE_OUTPUT_RECORDS).getValue(),
              counters.findCounter(FileOutputFormatCounter.BYTES_WRITTEN).getValue()));
    }
    List<PartSummary> summaries = run.parts();
    if (summaries == null) {
      summaries = ManifestFile.read(output, job.getConfiguration()).orElseThrow().parts();
    }
    List<SortResult.Part> parts = new ArrayList<>();
    for (PartSummary part : summaries) {
      List<Path> files = new ArrayList<>();
      for (PartSummary.StoredFile file : part.files()) {
        files.add(JobPaths.child(output, file.name()));
      }
      parts.add(new SortResult.Part(List.copyOf(files), part.records(), part.bytes()));
    }
    return parts;
  }
}
