package dev.sortjobs.hadoop.task;

import dev.sortjobs.hadoop.engine.Heartbeat;
import dev.sortjobs.hadoop.io.LocalRun;
import java.io.IOException;
import org.apache.hadoop.mapreduce.Mapper;

/** Tells Hadoop how far a map task is, and stops the task if its local run has ended. */
final class MapProgress implements Heartbeat {
  private final Mapper<?, ?, ?, ?>.Context context;
  private final SortSplit split;
  private final LocalRun run;

  MapProgress(Mapper<?, ?, ?, ?>.Context context, SortSplit split, LocalRun run) {
    this.context = context;
    this.split = split;
    this.run = run;
  }

  void report(long bytesDone) throws IOException {
    report((float) bytesDone / Math.max(1, split.getLength()));
  }

  void report(float fraction) throws IOException {
    run.checkRunning();
    split.setProgress(Math.min(1, fraction));
    try {
      // Hadoop takes a map's progress from its reader, each time that it is asked for a record.
      context.nextKeyValue();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("The task was interrupted", e);
    }
  }

  @Override
  public void beat(int bytes) throws IOException {
    run.checkRunning();
    context.progress();
  }
}
