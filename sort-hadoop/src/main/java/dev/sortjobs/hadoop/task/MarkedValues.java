package dev.sortjobs.hadoop.task;

import dev.sortjobs.hadoop.spec.ValueCodec;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.mapred.BackupStore;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** Keeps a group's values from a mark on, for Hadoop's {@code MarkableIterator}. They may spill. */
final class MarkedValues {
  static final String NO_MARK = "reset() was called with no mark";

  private final BackupStore<Object, Object> store;
  private final ValueCodec codec;
  private final ValueCodec.Sink serialized = new ValueCodec.Sink();
  private final DataInputBuffer noKey = new DataInputBuffer();
  private final DataInputBuffer stored = new DataInputBuffer();
  private boolean marked;
  private boolean replaying;

  MarkedValues(Class<?> valueClass, TaskAttemptContext task) throws IOException {
    this.store = new BackupStore<>(task.getConfiguration(), task.getTaskAttemptID());
    this.codec = ValueCodec.serializing(valueClass, task.getConfiguration());
  }

  void mark(Object current) throws IOException {
    marked = true;
    if (replaying) {
      store.mark();
    } else {
      store.reinitialize();
      note(current);
    }
  }

  /** Hears of a value that is read for the first time. */
  void note(Object value) throws IOException {
    if (replaying) {
      replaying = false;
      store.exitResetMode();
    }
    if (marked) {
      serialized.length = 0;
      codec.write(value, serialized);
      stored.reset(serialized.bytes, serialized.length);
      store.write(noKey, stored);
    }
  }

  void reset() throws IOException {
    if (!marked) {
      throw new IOException(NO_MARK);
    }
    replaying = true;
    store.reset();
  }

  boolean hasReplay() {
    try {
      return replaying && store.hasNext();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Object replay() throws IOException {
    store.next();
    DataInputBuffer value = store.nextValue();
    return codec.read(value.getData(), value.getPosition(), value.getLength());
  }

  void clearMark() throws IOException {
    marked = false;
    store.clearMark();
  }

  void forget() throws IOException {
    marked = false;
    replaying = false;
    store.reinitialize();
  }
}
