package dev.sortjobs.hadoop.engine;

import java.io.IOException;

/** Hears of work as it is done, so that a task can report progress or be stopped. */
@FunctionalInterface
public interface Heartbeat {
  /** Called about once per block, with the bytes handled since the last call. */
  void beat(int bytes) throws IOException;
}
