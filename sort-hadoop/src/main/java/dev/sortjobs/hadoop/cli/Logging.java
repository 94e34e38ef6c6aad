package dev.sortjobs.hadoop.cli;

import org.apache.log4j.BasicConfigurator;
import org.apache.log4j.ConsoleAppender;
import org.apache.log4j.Level;
import org.apache.log4j.LogManager;
import org.apache.log4j.PatternLayout;

/** Keeps Hadoop's log off the terminal, unless it is asked for. */
final class Logging {
  private Logging() {}

  static void configure(boolean verbose) {
    LogManager.getLoggerRepository().setThreshold(verbose ? Level.INFO : Level.OFF);
    if (verbose && !LogManager.getRootLogger().getAllAppenders().hasMoreElements()) {
      BasicConfigurator.configure(
          new ConsoleAppender(new PatternLayout("%6r %p %c{1}: %m%n"), ConsoleAppender.SYSTEM_ERR));
    }
  }
}
