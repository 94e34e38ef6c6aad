package dev.sortjobs.hadoop.plan;

import static java.util.Objects.requireNonNull;

import dev.sortjobs.api.SampleInput;
import dev.sortjobs.api.SampledKey;
import dev.sortjobs.hadoop.spec.JobOrder;
import dev.sortjobs.hadoop.spec.SortSpec;
import dev.sortjobs.hadoop.task.HostedMapper;
import dev.sortjobs.hadoop.task.PairSink;
import dev.sortjobs.hadoop.task.SortSplit;
import java.io.IOException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat;
import org.jspecify.annotations.Nullable;

/**
 * A split as a sampler sees it, through the user's Mapper. The Mapper runs in the client, with
 * counters and an output folder that are thrown away.
 */
final class MapperSample implements SampleInput.Split {
  /** How far apart a SequenceFile's sync marks are. */
  private static final long SYNC_INTERVAL_BYTES = 100 << 10;

  private final SortSpec spec;
  private final SortSplit split;
  private final JobOrder order;
  private final JobContext job;
  private final InputFormat<Object, Object> format;

  MapperSample(SortSpec spec, SortSplit split, JobOrder order, JobContext job) {
    this.spec = spec;
    this.split = split;
    this.order = order;
    this.job = job;
    this.format = spec.code().newInputFormat(job.getConfiguration());
  }

  @Override
  public long length() {
    return Math.max(1, split.getLength());
  }

  /** A format that lets Hadoop cut its files anywhere can also be read from anywhere. */
  @Override
  public boolean isSeekable() {
    if (!(split.hosted() instanceof FileSplit file) || file.getClass() != FileSplit.class) {
      return false;
    }
    try {
      Method isSplittable =
          FileInputFormat.class.getDeclaredMethod("isSplitable", JobContext.class, Path.class);
      isSplittable.setAccessible(true);
      return format.getClass().getMethod("getSplits", JobContext.class).getDeclaringClass()
              == FileInputFormat.class
          && (Boolean) isSplittable.invoke(format, job, file.getPath())
          && new CompressionCodecFactory(job.getConfiguration()).getCodec(file.getPath()) == null;
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Cannot ask whether " + file.getPath() + " is splittable", e);
    }
  }

  @Override
  public long blockLength() {
    return format instanceof SequenceFileInputFormat ? SYNC_INTERVAL_BYTES : 1;
  }

  InputSplit hosted() {
    return split.hosted();
  }

  // A Mapper's records have no position that sampling and the task would agree on, only a split.
  @Override
  public void scan(List<SampleInput.Stretch> stretches, SampleInput.Visitor visitor)
      throws IOException {
    scanPairs(
        stretches,
        (key, value) -> visitor.visit(() -> new SampledKey(order.key(key), split.ordinal(), 0, 1)));
  }

  /** Shows what the Mapper writes for the records that start in the stretches. */
  void scanPairs(List<SampleInput.Stretch> stretches, PairVisitor visitor) throws IOException {
    if (stretches.isEmpty()) {
      return;
    }
    Scan scan = new Scan(stretches, visitor);
    try (SampleTask task = new SampleTask(spec.code(), job, split.ordinal())) {
      HostedMapper.run(spec.code(), split.hosted(), task.context(), task.committer(), scan, scan);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("Sampling was interrupted", e);
    } catch (IOException | RuntimeException e) {
      throw new IOException("Sampling the map output of " + split + " failed: " + e, e);
    }
  }

  /** Sees the Mapper's own objects, and returns whether to go on. */
  @FunctionalInterface
  interface PairVisitor {
    boolean visit(Object key, Object value);
  }

  private final class Scan implements HostedMapper.Pace, PairSink {
    private final List<SampleInput.Stretch> stretches;
    private final PairVisitor visitor;
    private final boolean seekable = isSeekable();

    /** A Mapper may need its file's first line, a header, so it gets that whatever is sampled. */
    private final boolean readsHeader;

    // A ChainMapper reads in one thread and writes in another.
    private volatile boolean wantsMore = true;
    private volatile boolean inHeader;

    Scan(List<SampleInput.Stretch> stretches, PairVisitor visitor) {
      this.stretches = new ArrayList<>(stretches);
      this.visitor = visitor;
      this.readsHeader =
          seekable
              && blockLength() == 1
              && ((FileSplit) split.hosted()).getStart() == 0
              && stretches.get(0).from() > 0;
      if (readsHeader) {
        this.stretches.add(0, new SampleInput.Stretch(0, 1));
      }
    }

    @Override
    public int batch() {
      return 1;
    }

    @Override
    public boolean goesOn(int records, float fraction) {
      return wantsMore && (seekable || fraction * (double) length() <= stretches.get(0).to());
    }

    @Override
    public @Nullable InputSplit stretch(InputSplit whole, int number) {
      inHeader = readsHeader && number == 0;
      if (number >= stretches.size() || !seekable) {
        return number == 0 ? whole : null;
      }
      FileSplit file = (FileSplit) whole;
      SampleInput.Stretch stretch = stretches.get(number);
      return new FileSplit(
          file.getPath(), file.getStart() + stretch.from(), stretch.to() - stretch.from(), null);
    }

    @Override
    public void write(Object key, Object value) throws IOException {
      HostedMapper.checkType("key", key, requireNonNull(spec.code().keyClass()));
      HostedMapper.checkType("value", value, requireNonNull(spec.code().valueClass()));
      if (wantsMore && !inHeader && !visitor.visit(key, value)) {
        wantsMore = false;
      }
    }
  }
}
