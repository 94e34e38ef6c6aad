package dev.sortjobs.hadoop.io;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.sortjobs.hadoop.engine.RunBufferPool;
import dev.sortjobs.hadoop.spec.SortSpec;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * What {@code LocalJobRunner} lacks: it drops a task's exception, lets the other tasks run on after
 * it, and aborts a killed job while they still write.
 */
public final class LocalRun {
  private static final Map<String, LocalRun> ACTIVE = new ConcurrentHashMap<>();

  private final CountDownLatch ended = new CountDownLatch(1);
  private volatile boolean stopped;
  private @Nullable Throwable failure;
  private volatile @Nullable List<PartSummary> parts;
  private int working;
  private @Nullable Thread exitHook;

  private LocalRun() {}

  /** Work of a task or of the committer. */
  @FunctionalInterface
  public interface Work {
    void run(LocalRun run) throws IOException, InterruptedException;
  }

  /** Returns the job's run, which is known by its id until it ends. */
  public static LocalRun begin(SortSpec spec) {
    return spec.local() ? ACTIVE.computeIfAbsent(spec.id(), id -> watched()) : new LocalRun();
  }

  /** Returns a run that an exiting JVM stops and waits for, so that it removes what it wrote. */
  private static LocalRun watched() {
    LocalRun run = new LocalRun();
    run.exitHook =
        new Thread(
            () -> {
              run.stopped = true;
              var unused = Uninterruptibles.awaitUninterruptibly(run.ended, 10, TimeUnit.SECONDS);
            });
    try {
      Runtime.getRuntime().addShutdownHook(run.exitHook);
    } catch (IllegalStateException exiting) {
      // A job that starts during the exit is its starter's to wait for.
    }
    return run;
  }

  private void finish() {
    ended.countDown();
    try {
      Runtime.getRuntime().removeShutdownHook(exitHook);
    } catch (IllegalStateException exiting) {
      // The hook is running, and ends with the run.
    }
  }

  /** Does work unless the run has stopped, and keeps the first failure. */
  public static void perform(SortSpec spec, Work work) throws IOException {
    LocalRun run = spec.local() ? ACTIVE.get(spec.id()) : new LocalRun();
    if (run == null) {
      throw new IOException("The job has ended");
    }
    run.enter();
    try {
      work.run(run);
    } catch (InterruptedException e) {
      run.fail(e);
      Thread.currentThread().interrupt();
      throw new IOException("The task was interrupted", e);
    } catch (Throwable e) {
      run.fail(e);
      throw e;
    } finally {
      run.leave();
    }
  }

  /** Makes the tasks stop, and waits a while until they have. */
  static void stop(SortSpec spec) {
    LocalRun run = ACTIVE.get(spec.id());
    if (run != null) {
      run.stopAndWait();
    }
  }

  /** Removes the run's scratch space, and forgets it. */
  public static void end(SortSpec spec, Configuration conf) throws IOException {
    if (!spec.local()) {
      return;
    }
    LocalRun run = ACTIVE.remove(spec.id());
    try {
      RunBufferPool.drain();
      Scratch.delete(conf);
    } finally {
      if (run != null) {
        run.finish();
      }
    }
  }

  /** Throws if the run has stopped. Tasks call it now and then. */
  public void checkRunning() throws IOException {
    if (stopped) {
      throw new IOException("The job was stopped");
    }
  }

  /** Waits for the end, and returns whether it came in time. */
  public boolean awaitEnd(long millis) throws InterruptedException {
    return ended.await(millis, TimeUnit.MILLISECONDS);
  }

  /** Returns what the reducers wrote, if the job was committed in this process. */
  public @Nullable List<PartSummary> parts() {
    return parts;
  }

  void setParts(List<PartSummary> parts) {
    this.parts = parts;
  }

  public synchronized @Nullable Throwable failure() {
    return failure;
  }

  private synchronized void enter() throws IOException {
    checkRunning();
    working++;
  }

  private synchronized void fail(Throwable cause) {
    if (!stopped) {
      failure = cause;
      stopped = true;
    }
  }

  private synchronized void leave() {
    working--;
    notifyAll();
  }

  private synchronized void stopAndWait() {
    stopped = true;
    // A Mapper that never returns must not keep the job from ending.
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(10);
    try {
      while (working > 0 && System.nanoTime() < deadline) {
        wait(100);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
