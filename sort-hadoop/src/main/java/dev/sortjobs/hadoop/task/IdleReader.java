package dev.sortjobs.hadoop.task;

import java.util.NoSuchElementException;
import java.util.function.Supplier;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** A reader with no records, only progress. */
class IdleReader<K, V> extends RecordReader<K, V> {
  private final Supplier<Float> progress;

  IdleReader(Supplier<Float> progress) {
    this.progress = progress;
  }

  @Override
  public void initialize(InputSplit split, TaskAttemptContext context) {}

  @Override
  public boolean nextKeyValue() {
    return false;
  }

  @Override
  public K getCurrentKey() {
    throw new NoSuchElementException();
  }

  @Override
  public V getCurrentValue() {
    throw new NoSuchElementException();
  }

  @Override
  public float getProgress() {
    return progress.get();
  }

  @Override
  public void close() {}
}
