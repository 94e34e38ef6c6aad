package dev.sortjobs.hadoop;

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
}
