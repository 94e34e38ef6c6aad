package dev.sortjobs.hadoop;

import java.util.List;

/**
 * What a sort would do, judged by a sample.
 *
 * @param reducers the number of parts
 * @param partShares the fraction of the records that each reducer would get, before {@code
 *     unique()} or a limit; none if a Hadoop Partitioner decides, or the input is empty
 * @param report for people: the keys, the engine, the bounds, a chart of the parts, and hot keys
 */
public record Explanation(int reducers, List<Double> partShares, String report) {
  /** Returns the report. */
  @Override
  public String toString() {
    return report;
  }
}
