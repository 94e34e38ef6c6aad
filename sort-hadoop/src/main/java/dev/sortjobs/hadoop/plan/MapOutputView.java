package dev.sortjobs.hadoop.plan;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.io.Closer;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.sortjobs.api.SampleInput;
import dev.sortjobs.api.SampledKey;
import dev.sortjobs.api.SortKey;
import dev.sortjobs.api.internal.Bytes;
import dev.sortjobs.hadoop.keys.CompositeKey;
import dev.sortjobs.hadoop.spec.UserCode;
import dev.sortjobs.hadoop.spec.ValueCodec;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.security.PrivilegedExceptionAction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/**
 * Shows a job's map output as an InputFormat. With no Mapper, that is each record's keys as a
 * {@link CompositeKey}, with no value. A Mapper pushes its output and a reader is pulled, so each
 * reader runs its split in a thread.
 */
final class MapOutputView extends InputFormat<Object, Object> implements Closeable {
  private static final Pair END = new Pair(new byte[0], new byte[0]);
  private static final int PAIRS_AHEAD = 256;

  private final Planner planner;
  private final boolean hasMapper;
  private final Class<?> keyClass;
  private final Class<?> valueClass;
  private final IdentityHashMap<InputSplit, SampleInput.Split> sources = new IdentityHashMap<>();
  private final List<InputSplit> splits = new ArrayList<>();
  private final Closer readers = Closer.create();

  private record Pair(byte[] key, byte[] value) {}

  MapOutputView(Planner planner) {
    UserCode code = planner.spec().code();
    this.planner = planner;
    this.hasMapper = planner.spec().records() == null;
    this.keyClass = hasMapper ? requireNonNull(code.keyClass()) : CompositeKey.class;
    this.valueClass = hasMapper ? requireNonNull(code.valueClass()) : NullWritable.class;
    for (SampleInput.Split source : planner.splits()) {
      InputSplit split =
          source instanceof MapperSample mapped ? mapped.hosted() : new Piece(source.length());
      splits.add(split);
      sources.put(split, source);
    }
  }

  /** Returns the sort key of a key that a reader gave. */
  SortKey sortKey(Object key) {
    return hasMapper ? planner.order().key(key) : ((CompositeKey) key).fieldsFrom(0).toKey();
  }

  @Override
  public List<InputSplit> getSplits(JobContext job) {
    return new ArrayList<>(splits);
  }

  @Override
  public RecordReader<Object, Object> createRecordReader(InputSplit split, TaskAttemptContext task)
      throws IOException {
    SampleInput.Split source = sources.get(split);
    checkArgument(source != null, "A sampler can read only the splits it was given, not %s", split);
    return readers.register(new PairReader(requireNonNull(source)));
  }

  @Override
  public void close() throws IOException {
    readers.close();
  }

  private static final class Piece extends InputSplit {
    private final long length;

    Piece(long length) {
      this.length = length;
    }

    @Override
    public long getLength() {
      return length;
    }

    @Override
    public String[] getLocations() {
      return new String[0];
    }
  }

  private final class PairReader extends RecordReader<Object, Object> {
    private final BlockingQueue<Pair> pairs = new ArrayBlockingQueue<>(PAIRS_AHEAD);
    private final ValueCodec keys = ValueCodec.of(keyClass, planner.conf());
    private final ValueCodec values = ValueCodec.of(valueClass, planner.conf());
    private final FutureTask<Boolean> scan;
    private volatile boolean closed;
    private boolean ended;
    private @Nullable Object key;
    private @Nullable Object value;

    PairReader(SampleInput.Split source) throws IOException {
      UserGroupInformation user = UserGroupInformation.getCurrentUser();
      PrivilegedExceptionAction<Boolean> produce = () -> produce(source);
      scan = new FutureTask<>(() -> user.doAs(produce));
      Thread thread = new Thread(scan, "sortjobs-sample");
      thread.setDaemon(true);
      thread.start();
    }

    private boolean produce(SampleInput.Split source) throws IOException {
      try {
        ValueCodec keyCodec = ValueCodec.of(keyClass, planner.conf());
        ValueCodec valueCodec = ValueCodec.of(valueClass, planner.conf());
        MapperSample.PairVisitor visitor =
            (key, value) -> {
              Uninterruptibles.putUninterruptibly(
                  pairs, new Pair(bytesOf(key, keyCodec), bytesOf(value, valueCodec)));
              return !closed;
            };
        if (source instanceof MapperSample mapped) {
          mapped.scanPairs(List.of(new SampleInput.Stretch(0, source.length())), visitor);
        } else {
          source.scan(sampled -> visitor.visit(compositeKey(sampled), NullWritable.get()));
        }
        return true;
      } finally {
        Uninterruptibles.putUninterruptibly(pairs, END);
      }
    }

    private CompositeKey compositeKey(Supplier<SampledKey> sampled) {
      // All splits encode with the one order.
      synchronized (planner) {
        return new CompositeKey().set(sampled.get().key().reader());
      }
    }

    private static byte[] bytesOf(Object object, ValueCodec codec) {
      ValueCodec.Sink sink = new ValueCodec.Sink();
      try {
        codec.write(object, sink);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      return Arrays.copyOf(sink.bytes, sink.length + Bytes.SLACK);
    }

    @Override
    public void initialize(InputSplit split, TaskAttemptContext task) {}

    @Override
    public boolean nextKeyValue() throws IOException, InterruptedException {
      Pair pair = ended ? END : pairs.take();
      ended = pair.equals(END);
      if (ended) {
        awaitScan();
        return false;
      }
      key = keys.read(pair.key(), 0, pair.key().length - Bytes.SLACK);
      value = values.read(pair.value(), 0, pair.value().length - Bytes.SLACK);
      return true;
    }

    private void awaitScan() throws IOException {
      try {
        Uninterruptibles.getUninterruptibly(scan);
      } catch (ExecutionException e) {
        Throwable cause = requireNonNull(e.getCause());
        throw new IOException(cause.getMessage(), cause);
      }
    }

    @Override
    public @Nullable Object getCurrentKey() {
      return key;
    }

    @Override
    public @Nullable Object getCurrentValue() {
      return value;
    }

    @Override
    public float getProgress() {
      return ended ? 1 : 0;
    }

    @Override
    public void close() {
      closed = true;
      while (!ended) {
        ended = Uninterruptibles.takeUninterruptibly(pairs).equals(END);
      }
    }
  }
}
