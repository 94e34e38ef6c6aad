package dev.sortjobs.hadoop.cli;

import com.fasterxml.jackson.core.JsonFactory;
import java.io.IOException;
import java.io.OutputStream;
import java.security.NoSuchAlgorithmException;
import javax.crypto.KeyGenerator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.metrics2.MetricsSystem;
import org.apache.hadoop.metrics2.impl.MetricsSystemImpl;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;
import org.apache.hadoop.yarn.util.ProcfsBasedProcessTree;

/**
 * Shortens a process's start, which is most of a small sort and serial: Hadoop spends it loading
 * classes and XML. While the main thread reads the arguments, another does what the job will need.
 */
final class Warmup {
  private Warmup() {}

  static void start() {
    // Hadoop's would start JMX and a timer, to publish metrics that end with this process.
    DefaultMetricsSystem.setInstance(
        new MetricsSystemImpl() {
          @Override
          public synchronized MetricsSystem init(String prefix) {
            return this;
          }
        });
    Thread thread = new Thread(Warmup::run, "warm-up");
    thread.setDaemon(true);
    // Whatever fails here fails again in the job, which reports it.
    thread.setUncaughtExceptionHandler((failed, failure) -> {});
    thread.start();
  }

  private static void run() {
    try {
      Configuration small = new Configuration(false);
      small.set("name", "value");
      small.writeXml(OutputStream.nullOutputStream());
      FileSystem.getFileSystemClass("file", small);
      KeyGenerator.getInstance("HmacSHA1").generateKey();
      ProcfsBasedProcessTree.isAvailable();
      new JsonFactory().createGenerator(OutputStream.nullOutputStream()).close();
    } catch (IOException | NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
