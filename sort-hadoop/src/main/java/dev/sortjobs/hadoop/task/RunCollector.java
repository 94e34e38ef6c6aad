package dev.sortjobs.hadoop.task;

import static java.util.Objects.requireNonNull;

import org.apache.hadoop.mapred.MapOutputCollector;
import org.apache.hadoop.mapred.MapOutputFile;

/**
 * Replaces Hadoop's map output buffer with nothing. {@link MapSorter} writes the task's output file
 * itself, and only needs to be told where.
 */
public final class RunCollector implements MapOutputCollector<Object, Object> {
  /** Hadoop creates the collector, then runs the Mapper in the same thread. */
  private static final ThreadLocal<MapOutputFile> FILES = new ThreadLocal<>();

  static MapOutputFile files() {
    return requireNonNull(FILES.get(), "The job's map output collector was replaced");
  }

  @Override
  public void init(Context context) {
    FILES.set(context.getMapTask().getMapOutputFile());
  }

  @Override
  public void collect(Object key, Object value, int partition) {
    throw new UnsupportedOperationException("Records do not pass through the collector");
  }

  @Override
  public void flush() {}

  @Override
  public void close() {
    FILES.remove();
  }
}
