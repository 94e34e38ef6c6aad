package dev.sortjobs.benchmarks.jobs;

import dev.sortjobs.benchmarks.jobs.Outcome.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Times a process from start to exit. */
final class TimedProcess {
  private static final Path PROCESS_STATISTICS = Path.of("/proc/self/stat");
  private static final double TICKS_PER_SECOND = 100;

  private TimedProcess() {}

  static Outcome run(ProcessBuilder command, long limitSeconds)
      throws IOException, InterruptedException {
    double cpuBefore = childrenCpuSeconds();
    long start = System.nanoTime();
    Process process = command.start();
    try {
      boolean ended = process.waitFor(limitSeconds, TimeUnit.SECONDS);
      double seconds = (System.nanoTime() - start) / 1e9;
      if (!ended) {
        return new Outcome(Status.TIMEOUT, seconds, Double.NaN, Double.NaN);
      }
      return new Outcome(
          process.exitValue() == 0 ? Status.OK : Status.FAILED,
          seconds,
          childrenCpuSeconds() - cpuBefore,
          Double.NaN);
    } finally {
      if (process.isAlive()) {
        List<ProcessHandle> descendants = process.descendants().toList();
        process.destroyForcibly();
        descendants.forEach(ProcessHandle::destroyForcibly);
        process.waitFor();
      }
    }
  }

  /** The user and system time of all children that have ended, which Linux keeps. */
  private static double childrenCpuSeconds() throws IOException {
    if (!Files.exists(PROCESS_STATISTICS)) {
      return Double.NaN;
    }
    String line = Files.readString(PROCESS_STATISTICS);
    String[] afterName = line.substring(line.lastIndexOf(')') + 2).split(" ", -1);
    return (Long.parseLong(afterName[13]) + Long.parseLong(afterName[14])) / TICKS_PER_SECOND;
  }
}
