package dev.sortjobs.hadoop;

import dev.sortjobs.hadoop.io.JobPaths;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.fs.Path;

/**
 * Builds Hadoop jobs that sort.
 *
 * <pre>{@code
 * Job job = SortJobs.total()
 *     .input("scores").output("ranked")
 *     .orderBy(column(2).asLong())
 *     .reducers(3)
 *     .build();
 * }</pre>
 *
 * <p>Records with equal keys keep their input order: files by name, then position.
 */
public final class SortJobs {
  private SortJobs() {}

  /** Starts a sort whose parts are each in order, with records spread by a hash of their key. */
  public static PartialSort partial() {
    return new PartialSort();
  }

  /** Starts a sort whose parts, read in turn, are one sorted file. */
  public static TotalSort total() {
    return new TotalSort();
  }

  /** Starts a sort that gathers groups, each whole in one part and in order within itself. */
  public static SecondarySort secondary() {
    return new SecondarySort();
  }

  /**
   * Starts a check of a sort's output folder, or of files, folders and globs that any tool sorted.
   */
  public static Verifier verify(String... outputs) {
    return verify(Arrays.stream(outputs).map(JobPaths::parse).toArray(Path[]::new));
  }

  /** As {@link #verify(String...)}. */
  public static Verifier verify(Path... outputs) {
    return new Verifier(List.of(outputs));
  }

  /** Starts reading records by key from a sort's output folder. */
  public static Lookup lookup(String output) {
    return lookup(JobPaths.parse(output));
  }

  /** As {@link #lookup(String)}. */
  public static Lookup lookup(Path output) {
    return new Lookup(output);
  }
}
