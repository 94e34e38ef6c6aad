package dev.sortjobs.hadoop.cli;

import dev.sortjobs.hadoop.spec.Settings;
import java.io.PrintStream;
import java.util.function.DoubleConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** Draws one line on a terminal, and wipes it at the end. Anywhere else it draws nothing. */
final class ProgressBar implements DoubleConsumer, AutoCloseable {
  private static final int WIDTH = 40;

  private final PrintStream terminal;
  private final boolean shown;

  // Java cannot tell whether standard error alone is a terminal, so the launcher says.
  @SuppressWarnings("SystemConsoleNull")
  ProgressBar(PrintStream terminal, Configuration conf) {
    this.terminal = terminal;
    String told = System.getProperty("sortjobs.terminal");
    this.shown = told != null ? Boolean.parseBoolean(told) : System.console() != null;
    if (shown && Settings.isLocal(conf)) {
      Settings.setDefault(conf, MRJobConfig.TASK_PROGRESS_REPORT_INTERVAL, 200);
    }
  }

  @Override
  public void accept(double done) {
    int filled = (int) (Math.min(1, done) * WIDTH);
    draw("[" + "#".repeat(filled) + "-".repeat(WIDTH - filled) + "] " + (int) (done * 100) + "%");
  }

  @Override
  public void close() {
    draw(" ".repeat(WIDTH + 7) + "\r");
  }

  private void draw(String line) {
    if (shown) {
      terminal.print("\r" + line);
      terminal.flush();
    }
  }
}
