package dev.sortjobs.hadoop.engine;

/**
 * What a reader knows of a run before its first record.
 *
 * @param recordsInEarlierParts how many records the run's map tasks sent to lower partitions, from
 *     which a reducer knows its first record's number in the whole order
 * @param largestRecord the most bytes that key and value of one record have
 */
public record RunHeader(long recordsInEarlierParts, int largestRecord) {
  /** Returns the header of two runs merged. */
  public RunHeader plus(RunHeader other) {
    return new RunHeader(
        recordsInEarlierParts + other.recordsInEarlierParts,
        Math.max(largestRecord, other.largestRecord));
  }
}
