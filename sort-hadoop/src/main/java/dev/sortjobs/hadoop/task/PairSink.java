package dev.sortjobs.hadoop.task;

import java.io.IOException;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** Takes what users' code writes to its context. */
@FunctionalInterface
public interface PairSink {
  void write(Object key, Object value) throws IOException, InterruptedException;

  default RecordWriter<Object, Object> asWriter() {
    return new RecordWriter<>() {
      @Override
      public void write(Object key, Object value) throws IOException, InterruptedException {
        PairSink.this.write(key, value);
      }

      @Override
      public void close(TaskAttemptContext context) {}
    };
  }
}
