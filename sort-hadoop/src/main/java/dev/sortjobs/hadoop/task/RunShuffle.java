package dev.sortjobs.hadoop.task;

import static java.util.Objects.requireNonNull;

import dev.sortjobs.hadoop.engine.Run;
import dev.sortjobs.hadoop.io.ScratchRuns;
import dev.sortjobs.hadoop.io.SegmentFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.DoubleConsumer;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.mapred.IndexRecord;
import org.apache.hadoop.mapred.MapOutputFile;
import org.apache.hadoop.mapred.RawKeyValueIterator;
import org.apache.hadoop.mapreduce.task.reduce.MergeManager;
import org.apache.hadoop.mapreduce.task.reduce.Shuffle;
import org.apache.hadoop.util.Progress;
import org.jspecify.annotations.Nullable;

/**
 * Brings a reducer its runs, and leaves merging them to {@link ReduceStage}. On a cluster Hadoop's
 * fetchers do the fetching. Where the maps ran in the same process, their output is read in place.
 */
public final class RunShuffle extends Shuffle<Object, Object> {
  /** Hadoop runs the shuffle, then the Reducer, in the same thread. */
  private static final ThreadLocal<Shuffled> SHUFFLED = new ThreadLocal<>();

  /**
   * A reducer's input.
   *
   * @param bytes the runs' size before compression
   */
  record Shuffled(List<Run> runs, long bytes, ScratchRuns scratch, DoubleConsumer progress) {}

  private @Nullable Context<Object, Object> context;
  private @Nullable SegmentFiles segments;
  private @Nullable ScratchRuns scratch;
  private @Nullable FetchedRuns fetched;

  static Shuffled take() {
    Shuffled shuffled = requireNonNull(SHUFFLED.get(), "The job's shuffle plug-in was replaced");
    SHUFFLED.remove();
    return shuffled;
  }

  @Override
  @SuppressWarnings({"rawtypes", "unchecked"}) // Hadoop's signature
  public void init(Context context) {
    this.context = context;
    try {
      segments = new SegmentFiles(context.getJobConf());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    scratch = new ScratchRuns(segments, context.getMapOutputFile());
    if (context.getLocalMapFiles() == null) {
      fetched = new FetchedRuns(segments, scratch, context.getJobConf(), context.getReporter());
      super.init(context);
    }
  }

  @Override
  @SuppressWarnings("rawtypes") // Hadoop's signature
  protected MergeManager<Object, Object> createMergeManager(Context context) {
    return requireNonNull(fetched);
  }

  @Override
  public RawKeyValueIterator run() throws IOException, InterruptedException {
    Context<Object, Object> task = requireNonNull(context);
    List<Run> runs = new ArrayList<>();
    long bytes;
    if (fetched == null) {
      bytes = findInPlace(task, requireNonNull(segments), runs);
    } else {
      super.run();
      bytes = fetched.handOver(runs);
    }
    org.apache.hadoop.mapred.Task.TaskReporter reporter =
        (org.apache.hadoop.mapred.Task.TaskReporter) task.getReporter();
    SHUFFLED.set(
        new Shuffled(
            runs, bytes, requireNonNull(scratch), done -> reporter.setProgress((float) done)));
    return new NoRecords();
  }

  private static long findInPlace(
      Context<Object, Object> task, SegmentFiles segments, List<Run> runs) throws IOException {
    long bytes = 0;
    for (MapOutputFile map : List.copyOf(task.getLocalMapFiles().values())) {
      Path file = map.getOutputFile();
      IndexRecord segment = segments.readIndex(file, task.getReduceId().getTaskID().getId());
      runs.add(() -> segments.open(file, segment));
      bytes += segment.rawLength;
      task.getReduceShuffleBytes().increment(segment.partLength);
    }
    task.getShuffledMapsCounter().increment(runs.size());
    task.getCopyPhase().complete();
    return bytes;
  }

  /** What Hadoop's own reduce context is given to read. */
  static final class NoRecords implements RawKeyValueIterator {
    private final Progress progress = new Progress();

    @Override
    public boolean next() {
      return false;
    }

    @Override
    public DataInputBuffer getKey() {
      throw new NoSuchElementException();
    }

    @Override
    public DataInputBuffer getValue() {
      throw new NoSuchElementException();
    }

    @Override
    public Progress getProgress() {
      return progress;
    }

    @Override
    public void close() {}
  }
}
