package dev.sortjobs.hadoop.task;

import static java.util.Objects.requireNonNull;

import com.google.common.io.ByteStreams;
import dev.sortjobs.hadoop.engine.Blocks;
import dev.sortjobs.hadoop.engine.Heartbeat;
import dev.sortjobs.hadoop.engine.Merge;
import dev.sortjobs.hadoop.engine.Run;
import dev.sortjobs.hadoop.engine.RunStore;
import dev.sortjobs.hadoop.io.KeptOpenInput;
import dev.sortjobs.hadoop.io.SegmentFiles;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.RawKeyValueIterator;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.task.reduce.MapHost;
import org.apache.hadoop.mapreduce.task.reduce.MapOutput;
import org.apache.hadoop.mapreduce.task.reduce.MergeManager;
import org.apache.hadoop.mapreduce.task.reduce.ShuffleClientMetrics;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the runs that Hadoop's fetchers bring, several at a time. Small ones stay in memory until
 * it is full, and are then merged into one on disk. Large ones go straight to disk.
 */
final class FetchedRuns implements MergeManager<Object, Object> {
  /** What a run in memory costs besides its bytes. */
  private static final int RUN_OVERHEAD_BYTES = 256;

  private final SegmentFiles segments;
  private final RunStore store;
  private final Heartbeat heartbeat;
  private final long memoryBytes;
  private final long mergeBytes;
  private final AtomicLong reservedBytes = new AtomicLong();
  private final AtomicLong fetchedBytes = new AtomicLong();

  // Free of locks, because Hadoop commits under its scheduler's lock, perhaps during a merge.
  private final Queue<byte[]> inMemory = new ConcurrentLinkedQueue<>();
  private final Queue<Run> onDisk = new ConcurrentLinkedQueue<>();

  /** Stays above zero once a merge has failed. */
  private int runsInMerge;

  FetchedRuns(SegmentFiles segments, RunStore store, Configuration conf, Reporter reporter) {
    this.segments = segments;
    this.store = store;
    this.heartbeat = bytes -> reporter.progress();
    this.memoryBytes = TaskMemory.fetchBytes(conf);
    this.mergeBytes = TaskMemory.mergeBytes(conf);
  }

  /** Returns at once: {@link #reserve} makes room itself. */
  @Override
  public void waitForResource() {}

  @Override
  public MapOutput<Object, Object> reserve(TaskAttemptID map, long size, int fetcher)
      throws IOException {
    return new Fetch(map, size, size <= Math.min(memoryBytes / 4, 1 << 30) && reserveMemory(size));
  }

  private synchronized boolean reserveMemory(long size) throws IOException {
    long needed = size + RUN_OVERHEAD_BYTES;
    if (reservedBytes.get() + needed > memoryBytes && !inMemory.isEmpty()) {
      List<Run> runs = new ArrayList<>();
      long freed = takeFromMemory(runs);
      runsInMerge += runs.size();
      try (Merge merge = Merge.open(runs, mergeBytes, store, heartbeat)) {
        onDisk.add(merge.storeIn(store, heartbeat));
      } catch (IOException e) {
        // A fetcher would take an IOException for one map's fault, and go on without these runs.
        throw new UncheckedIOException(e);
      }
      runsInMerge -= runs.size();
      reservedBytes.addAndGet(-freed);
    }
    boolean fits = reservedBytes.get() + needed <= memoryBytes;
    reservedBytes.addAndGet(fits ? needed : 0);
    return fits;
  }

  private long takeFromMemory(List<Run> runs) {
    long taken = 0;
    for (byte[] next = inMemory.poll(); next != null; next = inMemory.poll()) {
      byte[] bytes = next;
      runs.add(() -> new ByteArrayInputStream(bytes));
      taken += bytes.length + RUN_OVERHEAD_BYTES;
    }
    return taken;
  }

  /**
   * Adds all runs to a list, and returns their size. The shuffle can end while the fetcher of a
   * map's duplicate attempt is still merging, so this waits for that merge.
   */
  synchronized long handOver(List<Run> runs) throws IOException {
    if (runsInMerge > 0) {
      throw new IOException("Merging fetched runs to disk failed");
    }
    takeFromMemory(runs);
    runs.addAll(onDisk);
    return fetchedBytes.get();
  }

  @Override
  public RawKeyValueIterator close() {
    return new RunShuffle.NoRecords();
  }

  private final class Fetch extends MapOutput<Object, Object> {
    private final byte @Nullable [] memory;
    private @Nullable Run stored;

    Fetch(TaskAttemptID map, long size, boolean toMemory) {
      super(map, size, true);
      this.memory = toMemory ? new byte[(int) size] : null;
    }

    // Blocks are checked here, where a failure makes Hadoop fetch again or rerun the map.
    @Override
    public void shuffle(
        MapHost host,
        InputStream input,
        long storedLength,
        long rawLength,
        ShuffleClientMetrics metrics,
        Reporter reporter)
        throws IOException {
      // Several maps share the connection: read exactly this one's bytes, and leave it open.
      InputStream segment = ByteStreams.limit(input, storedLength);
      try (InputStream run = segments.decompressed(new KeptOpenInput(segment))) {
        if (memory == null) {
          stored = store.store(output -> Blocks.copy(run, output, heartbeat));
        } else {
          ByteStreams.readFully(run, memory);
          Blocks.copy(new ByteArrayInputStream(memory), OutputStream.nullOutputStream(), heartbeat);
        }
      }
      ByteStreams.exhaust(segment);
      metrics.inputBytes(storedLength);
    }

    @Override
    public void commit() {
      fetchedBytes.addAndGet(getSize());
      if (memory != null) {
        inMemory.add(memory);
      } else {
        onDisk.add(requireNonNull(stored));
      }
    }

    /** Frees the memory. A file goes with the task's other scratch files. */
    @Override
    public void abort() {
      reservedBytes.addAndGet(memory == null ? 0 : -(getSize() + RUN_OVERHEAD_BYTES));
    }

    @Override
    public String getDescription() {
      return memory != null ? "MEMORY" : "DISK";
    }
  }
}
