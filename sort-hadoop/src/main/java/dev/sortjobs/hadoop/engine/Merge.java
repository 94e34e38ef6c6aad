package dev.sortjobs.hadoop.engine;

import com.google.common.io.Closer;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;

/**
 * Merges any number of runs in bounded memory. While there are more than can be open at once, some
 * are merged into a stored run. Any may be, because records carry their origin along.
 */
public final class Merge implements Closeable {
  /** Keeps several tasks in one process well under the usual limit on open files. */
  private static final int MAX_OPEN_RUNS = 400;

  private final List<RunReader> readers = new ArrayList<>();
  private final Closer closer = Closer.create();
  private RunHeader header = new RunHeader(0, 0);

  private Merge() {}

  /** Opens the last pass of merging the runs, after making any earlier passes. */
  public static Merge open(
      Collection<? extends Run> runs, long budgetBytes, RunStore store, Heartbeat heartbeat)
      throws IOException {
    Deque<Run> waiting = new ArrayDeque<>(runs);
    int width = MAX_OPEN_RUNS;
    while (true) {
      // An early pass takes no more runs than it must to let the last pass hold the rest.
      int wanted = waiting.size() <= width ? width : Math.min(width, waiting.size() - width + 1);
      Merge merge = new Merge();
      try {
        merge.openSome(waiting, wanted, budgetBytes, store.streamBytes(), heartbeat);
        if (waiting.isEmpty()) {
          return merge;
        }
        width = merge.readers.size() < wanted ? merge.readers.size() : width;
        waiting.add(merge.storeIn(store, heartbeat));
      } catch (Throwable failure) {
        try (merge) {
          throw failure;
        }
      }
      merge.close();
    }
  }

  private void openSome(
      Deque<Run> waiting, int wanted, long budgetBytes, int streamBytes, Heartbeat heartbeat)
      throws IOException {
    long heldBytes = 0;
    while (!waiting.isEmpty()
        && readers.size() < wanted
        && (readers.size() < 2 || heldBytes < budgetBytes)) {
      RunReader reader = closer.register(new RunReader(waiting.remove().open(), heartbeat));
      readers.add(reader);
      RunHeader opened = reader.readHeader();
      header = header.plus(opened);
      heldBytes += streamBytes + Blocks.TARGET_BYTES + 2L * opened.largestRecord();
    }
  }

  /** Returns the header of all runs together. */
  public RunHeader header() {
    return header;
  }

  /** Returns the merged records. Call it once. */
  public RecordCursor records() {
    return new LoserTree(readers);
  }

  /** Writes the merged records as one run. */
  public Run storeIn(RunStore store, Heartbeat heartbeat) throws IOException {
    return store.store(
        output -> {
          RunWriter writer = new RunWriter(heartbeat);
          writer.begin(output, header);
          RecordCursor records = records();
          for (RecordView record = records.next(); record != null; record = records.next()) {
            writer.write(record, record.origin);
          }
          writer.finish();
        });
  }

  @Override
  public void close() throws IOException {
    closer.close();
  }
}
