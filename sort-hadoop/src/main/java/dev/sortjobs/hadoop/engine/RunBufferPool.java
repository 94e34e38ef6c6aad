package dev.sortjobs.hadoop.engine;

import java.lang.ref.SoftReference;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;

/**
 * Passes buffers from one task to the next in the same JVM, because fresh memory costs about as
 * much to touch as to sort. The collector takes idle ones back when it needs the room.
 */
public final class RunBufferPool {
  private static final Deque<SoftReference<RunBuffer>> IDLE = new ConcurrentLinkedDeque<>();

  private RunBufferPool() {}

  public static RunBuffer take(int budgetBytes) {
    SoftReference<RunBuffer> idle = IDLE.poll();
    RunBuffer buffer = idle == null ? null : idle.get();
    return buffer != null && buffer.budgetBytes() == budgetBytes
        ? buffer
        : new RunBuffer(budgetBytes);
  }

  public static void giveBack(RunBuffer buffer) {
    buffer.clear();
    IDLE.push(new SoftReference<>(buffer));
  }

  /** Lets go of the idle buffers. */
  public static void drain() {
    IDLE.clear();
  }
}
