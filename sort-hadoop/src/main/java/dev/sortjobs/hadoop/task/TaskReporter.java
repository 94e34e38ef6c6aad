package dev.sortjobs.hadoop.task;

import java.util.IdentityHashMap;
import java.util.function.LongSupplier;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.StatusReporter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.counters.GenericCounter;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;

/** Gives hosted code the counters and status of the real task. */
final class TaskReporter extends StatusReporter {
  private final TaskAttemptContext task;
  private final IdentityHashMap<Counter, Counter> liveViews = new IdentityHashMap<>();

  TaskReporter(TaskAttemptContext task) {
    this.task = task;
  }

  /** Shows a counter with the records that we have counted, but add to it only later. */
  void showUnreported(TaskCounter name, LongSupplier unreported) {
    Counter counter = task.getCounter(name);
    liveViews.put(
        counter,
        new GenericCounter(counter.getName(), counter.getDisplayName()) {
          @Override
          public synchronized long getValue() {
            return counter.getValue() + unreported.getAsLong();
          }

          @Override
          public synchronized void increment(long amount) {
            counter.increment(amount);
          }
        });
  }

  /** Returns the task's context with this reporter's counters. */
  TaskAttemptContext context() {
    return new TaskAttemptContextImpl(task.getConfiguration(), task.getTaskAttemptID(), this);
  }

  private Counter live(Counter counter) {
    return liveViews.getOrDefault(counter, counter);
  }

  @Override
  public Counter getCounter(Enum<?> name) {
    return live(task.getCounter(name));
  }

  @Override
  public Counter getCounter(String group, String name) {
    return live(task.getCounter(group, name));
  }

  @Override
  public void progress() {
    task.progress();
  }

  @Override
  public float getProgress() {
    return task.getProgress();
  }

  @Override
  public void setStatus(String status) {
    task.setStatus(status);
  }
}
