package dev.sortjobs.hadoop;

import dev.sortjobs.hadoop.spec.SortCounter;
import java.time.Duration;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.TaskCounter;

/** What a finished sort did. */
public final class SortResult {
  /**
   * What one reducer wrote; after {@code singleFile()}, the one file.
   *
   * @param files one, unless an OutputFormat or a Reducer wrote more
   * @param records not counting a header
   * @param bytes as stored, so after compression
   */
  public record Part(List<Path> files, long records, long bytes) {}

  private final Counters counters;
  private final List<Part> parts;
  private final Duration planningTime;
  private final Duration totalTime;

  SortResult(Counters counters, List<Part> parts, Duration planningTime, Duration totalTime) {
    this.counters = counters;
    this.parts = List.copyOf(parts);
    this.planningTime = planningTime;
    this.totalTime = totalTime;
  }

  /** Returns the number of records read, bad ones included. */
  public long inputRecords() {
    return count(TaskCounter.MAP_INPUT_RECORDS);
  }

  /** Returns the number of records written. */
  public long outputRecords() {
    return count(TaskCounter.REDUCE_OUTPUT_RECORDS);
  }

  /** Returns the number of records left out because their key could not be read. */
  public long badRecords() {
    return count(SortCounter.BAD_RECORDS);
  }

  /** Returns the number of empty rows left out. */
  public long blankRows() {
    return count(SortCounter.BLANK_ROWS);
  }

  /** Returns the bytes that passed from the maps to the reducers. */
  public long shuffledBytes() {
    return count(TaskCounter.MAP_OUTPUT_MATERIALIZED_BYTES);
  }

  /** Returns the parts in order; none if the output is not files. */
  public List<Part> parts() {
    return parts;
  }

  /** Returns how long submission took, sampling included. */
  public Duration planningTime() {
    return planningTime;
  }

  /** Returns the time from submission to the end. */
  public Duration totalTime() {
    return totalTime;
  }

  /** Returns all of the job's counters, your own too. */
  public Counters counters() {
    return counters;
  }

  private long count(Enum<?> counter) {
    return counters.findCounter(counter).getValue();
  }

  /** Returns a one-line summary. */
  @Override
  public String toString() {
    long tenths = (totalTime.toMillis() + 50) / 100;
    return "Sorted "
        + counted(outputRecords(), "record")
        + (inputRecords() == outputRecords() ? "" : " of " + inputRecords())
        + " into "
        + counted(parts.size(), "part")
        + " in "
        + tenths / 10
        + "."
        + tenths % 10
        + " s; "
        + counted(badRecords(), "bad record")
        + (blankRows() == 0 ? "" : ", " + counted(blankRows(), "blank row"));
  }

  static String counted(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }
}
