package dev.sortjobs.benchmarks.jobs;

/**
 * How a run ended and what it took, or the medians of several. What is unknown is NaN.
 *
 * @param cpuSeconds of the whole process, or on YARN of the tasks
 * @param shuffledPercent the bytes that the maps wrote, against those of the input's records
 */
record Outcome(Status status, double seconds, double cpuSeconds, double shuffledPercent) {
  /** Only a run that is OK has a time that counts. */
  enum Status {
    OK,
    TIMEOUT,
    FAILED,
    WRONG
  }

  boolean isOk() {
    return status == Status.OK;
  }

  Outcome with(Status other) {
    return new Outcome(other, seconds, cpuSeconds, shuffledPercent);
  }
}
