package dev.sortjobs.benchmarks.jobs;

import static com.google.common.io.RecursiveDeleteOption.ALLOW_INSECURE;

import com.google.common.io.MoreFiles;
import dev.sortjobs.benchmarks.data.Checker;
import dev.sortjobs.benchmarks.data.Input;
import dev.sortjobs.benchmarks.data.Records;
import dev.sortjobs.benchmarks.data.Workload;
import dev.sortjobs.benchmarks.data.WrongOutputException;
import dev.sortjobs.benchmarks.jobs.Outcome.Status;
import dev.sortjobs.benchmarks.jobs.stock.JobSite;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A temporary folder in which contenders take turns at one workload, and are checked. */
final class Arena implements Closeable {
  /** What all runs of one benchmark command share. Without a cluster, jobs run locally. */
  record Rules(Commands commands, @Nullable YarnCluster cluster, long limitSeconds, Path work) {}

  private final Workload workload;
  private final Input input;
  private final Rules rules;
  private final Checker checker;
  private final Path folder;
  private final Path stage;
  private final Path sorted;

  Arena(Workload workload, Input input, Rules rules) throws IOException {
    this.workload = workload;
    this.input = input;
    this.rules = rules;
    checker = new Checker(workload, input);
    folder = Files.createTempDirectory(rules.work(), "run-");
    stage = folder.resolve("stage");
    sorted = folder.resolve("sorted");
  }

  /** Times a contender, checks its output and deletes it. */
  Outcome run(Contender contender) throws IOException, InterruptedException {
    boolean verifying = workload.task() == Workload.Task.VERIFY;
    if (verifying && !Files.exists(sorted)) {
      // What is verified is an output of ours, with its manifest.
      if (!runAndCheck(Contender.SORTJOBS, Workload.PAIRS, input.folder()).isOk()) {
        throw new IOException("There is nothing to verify, because the sort failed");
      }
      Files.move(stage.resolve(Commands.OUTPUT), sorted);
      MoreFiles.deleteRecursively(stage, ALLOW_INSECURE);
    }
    Outcome outcome = runAndCheck(contender, workload, verifying ? sorted : input.folder());
    MoreFiles.deleteRecursively(stage, ALLOW_INSECURE);
    return outcome;
  }

  private Outcome runAndCheck(Contender contender, Workload job, Path source)
      throws IOException, InterruptedException {
    Files.createDirectories(stage.resolve(Commands.SCRATCH));
    Files.createSymbolicLink(stage.resolve(Commands.INPUT), source);
    YarnCluster cluster = rules.cluster();
    if (cluster != null) {
      Files.copy(cluster.settings(), stage.resolve(JobSite.CLUSTER_FILE));
    }
    Path log = rules.work().resolve(job + "." + contender + ".log");
    ProcessBuilder command = rules.commands().of(contender, job, input.digest());
    command.directory(stage.toFile()).redirectErrorStream(true).redirectOutput(log.toFile());
    // No contender is to wait for the disk because it came first.
    for (Path file : Records.files(source)) {
      Files.copy(file, OutputStream.nullOutputStream());
    }
    Outcome outcome = TimedProcess.run(command, rules.limitSeconds());
    if (!outcome.isOk()) {
      System.err.println(outcome.status() + ": " + contender + " on " + job + ", see " + log);
      return outcome;
    }
    try {
      if (job.task() != Workload.Task.VERIFY) {
        checker.check(stage.resolve(Commands.OUTPUT));
      }
    } catch (WrongOutputException | IOException e) {
      System.err.println("WRONG OUTPUT: " + contender + " on " + job + ": " + e.getMessage());
      return outcome.with(Status.WRONG);
    }
    return JobSite.load(stage)
        .map(
            totals ->
                new Outcome(
                    Status.OK,
                    outcome.seconds(),
                    cluster != null ? totals.cpuMillis() / 1e3 : outcome.cpuSeconds(),
                    100.0 * totals.shuffledBytes() / input.digest().bytes()))
        .orElse(outcome);
  }

  @Override
  public void close() throws IOException {
    MoreFiles.deleteRecursively(folder, ALLOW_INSECURE);
  }
}
