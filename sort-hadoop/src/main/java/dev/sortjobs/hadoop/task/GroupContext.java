package dev.sortjobs.hadoop.task;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sortjobs.hadoop.engine.GroupTracker;
import dev.sortjobs.hadoop.engine.RecordCursor;
import dev.sortjobs.hadoop.engine.RecordView;
import dev.sortjobs.hadoop.spec.Settings;
import dev.sortjobs.hadoop.spec.UserCode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.NoSuchElementException;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.ReduceContext;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.reduce.WrappedReducer;
import org.apache.hadoop.mapreduce.task.TaskInputOutputContextImpl;
import org.jspecify.annotations.Nullable;

/**
 * The context of a Reducer or Combiner over sorted records. As in Hadoop, values stream, and the
 * key and value objects are reused and advance together.
 */
final class GroupContext extends TaskInputOutputContextImpl<Object, Object, Object, Object>
    implements ReduceContext<Object, Object, Object, Object> {
  private final RecordCursor records;
  private final PairCodec codec;
  private final GroupTracker tracker;
  private final boolean canTimeOut;
  private final Values values = new Values();

  @SuppressWarnings("UnnecessaryLambda") // One instance serves all groups.
  private final Iterable<Object> group = () -> values;

  private @Nullable RecordView upcoming;
  private boolean groupGoesOn;
  private boolean firstIsUnread;
  private @Nullable Object key;
  private @Nullable Object value;
  private long groupsRead;
  private long recordsRead;

  GroupContext(
      RecordCursor records,
      int groupFields,
      PairCodec codec,
      TaskAttemptContext task,
      OutputCommitter committer,
      RecordWriter<Object, Object> output)
      throws IOException {
    super(
        task.getConfiguration(),
        task.getTaskAttemptID(),
        output,
        committer,
        new TaskReporter(task));
    this.records = records;
    this.codec = codec;
    this.tracker = new GroupTracker(groupFields);
    this.canTimeOut = !Settings.isLocal(conf);
    advance();
  }

  /** Runs a Reducer of the user's, or with null one that passes everything on. */
  void run(@Nullable Class<?> reducerClass) throws IOException, InterruptedException {
    Reducer<Object, Object, Object, Object> reducer =
        UserCode.create(requireNonNullElse(reducerClass, Reducer.class), conf);
    reducer.run(new WrappedReducer<Object, Object, Object, Object>().getReducerContext(this));
  }

  long groupsRead() {
    return groupsRead;
  }

  long recordsRead() {
    return recordsRead;
  }

  @Override
  public boolean nextKey() throws IOException {
    while (groupGoesOn) {
      recordsRead++;
      advance();
    }
    groupsRead += upcoming == null ? 0 : 1;
    return upcoming != null && nextKeyValue();
  }

  @Override
  public boolean nextKeyValue() throws IOException {
    RecordView record = upcoming;
    if (record == null) {
      key = null;
      value = null;
      return false;
    }
    if (canTimeOut) {
      // A slow Reducer may take longer than the timeout over one block of records.
      progress();
    }
    firstIsUnread = !groupGoesOn;
    key = codec.decodeKey(record);
    value = codec.decodeValue(record);
    recordsRead++;
    advance();
    return true;
  }

  private void advance() throws IOException {
    RecordView record = records.next();
    upcoming = record;
    groupGoesOn = record != null && !tracker.startsGroup(record);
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
  public Iterable<Object> getValues() {
    return group;
  }

  private final class Values implements ReduceContext.ValueIterator<Object> {
    private @Nullable MarkedValues marked;

    @Override
    public boolean hasNext() {
      return firstIsUnread || groupGoesOn || (marked != null && marked.hasReplay());
    }

    @Override
    public @Nullable Object next() {
      try {
        if (marked != null && marked.hasReplay()) {
          value = marked.replay();
        } else if (firstIsUnread) {
          firstIsUnread = false;
        } else if (groupGoesOn) {
          nextKeyValue();
          if (marked != null) {
            marked.note(requireNonNull(value));
          }
        } else {
          throw new NoSuchElementException("The group has no more values");
        }
        return value;
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public void mark() throws IOException {
      if (marked == null) {
        marked = new MarkedValues(requireNonNull(value).getClass(), GroupContext.this);
      }
      marked.mark(requireNonNull(value));
    }

    @Override
    public void reset() throws IOException {
      if (marked == null) {
        throw new IOException(MarkedValues.NO_MARK);
      }
      marked.reset();
    }

    @Override
    public void clearMark() throws IOException {
      if (marked != null) {
        marked.clearMark();
      }
    }

    @Override
    public void resetBackupStore() throws IOException {
      if (marked != null) {
        marked.forget();
      }
    }
  }
}
