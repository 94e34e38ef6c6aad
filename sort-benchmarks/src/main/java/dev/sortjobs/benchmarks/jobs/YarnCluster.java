package dev.sortjobs.benchmarks.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Throwables;
import dev.sortjobs.benchmarks.jobs.stock.JobSite;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.service.Service;

/** Hadoop's YARN test cluster, on loopback and local files, in a process of its own. */
final class YarnCluster implements AutoCloseable {
  private static final String MINI_CLUSTER = "org.apache.hadoop.mapreduce.v2.MiniMRYarnCluster";
  private static final String READY = "ready";
  private static final String LOOPBACK = "127.0.0.1";
  private static final int CONTAINER_MEGABYTES = 1024;

  private final Process process;
  private final Path settings;

  /** Starts the cluster in a folder. Its tasks, one per core, share the memory. */
  YarnCluster(String classpath, long megabytes, Path folder) throws IOException {
    Path log = Files.createDirectories(folder).resolve("cluster.log");
    settings = folder.resolve(JobSite.CLUSTER_FILE);
    ProcessBuilder command =
        new ProcessBuilder(
            Commands.java(
                List.of("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"),
                classpath,
                YarnCluster.class,
                List.of(String.valueOf(megabytes))));
    command.environment().put("JAVA_HOME", System.getProperty("java.home"));
    process = command.directory(folder.toFile()).redirectError(log.toFile()).start();
    BufferedReader lines = process.inputReader(UTF_8);
    if (lines.lines().noneMatch(READY::equals)) {
      throw new IOException("The YARN test cluster did not start: see " + log);
    }
  }

  Path settings() {
    return settings;
  }

  @Override
  public void close() throws IOException {
    process.getOutputStream().close();
    process.onExit().join();
  }

  /** Takes the megabytes of all tasks together, and serves until standard input ends. */
  public static void main(String[] arguments) {
    try (Service cluster =
        Class.forName(MINI_CLUSTER)
            .asSubclass(Service.class)
            .getConstructor(String.class)
            .newInstance("benchmark")) {
      cluster.init(configuration(Long.parseLong(arguments[0])));
      cluster.start();
      writeChanges(cluster.getConfig());
      System.out.println(READY);
      System.in.transferTo(OutputStream.nullOutputStream());
    } catch (IOException | ReflectiveOperationException | RuntimeException e) {
      System.err.println(Throwables.getStackTraceAsString(e));
    }
    // Some of its threads outlive it.
    System.exit(0);
  }

  private static Configuration configuration(long megabytes) {
    int cores = Runtime.getRuntime().availableProcessors();
    Configuration conf = new Configuration();
    conf.set("hadoop.tmp.dir", Path.of("scratch").toAbsolutePath().toString());
    for (String server :
        List.of("yarn.resourcemanager", "yarn.nodemanager", "mapreduce.jobhistory")) {
      conf.set(server + ".bind-host", LOOPBACK);
    }
    conf.setBoolean("yarn.nodemanager.disk-health-checker.enable", false);
    // The test cluster does not enforce a container's size, which therefore only counts slots.
    conf.setInt(
        "yarn.minicluster.yarn.nodemanager.resource.memory-mb", (cores + 1) * CONTAINER_MEGABYTES);
    conf.setInt("yarn.app.mapreduce.am.resource.mb", CONTAINER_MEGABYTES);
    conf.setFloat("mapreduce.job.reduce.slowstart.completedmaps", 1);
    for (String task : List.of("mapreduce.map", "mapreduce.reduce")) {
      conf.setInt(task + ".memory.mb", CONTAINER_MEGABYTES);
      conf.set(task + ".java.opts", String.join(" ", Commands.tunedJvm(megabytes / cores)));
      conf.setBoolean(task + ".speculative", false);
    }
    return conf;
  }

  /** Leaves out Hadoop's defaults, which a job would take for choices of its user. */
  private static void writeChanges(Configuration cluster) throws IOException {
    Configuration changes = new Configuration(false);
    for (Map.Entry<String, String> setting : cluster) {
      String[] sources = cluster.getPropertySources(setting.getKey());
      if (sources == null || !sources[0].endsWith("-default.xml")) {
        changes.set(setting.getKey(), setting.getValue());
      }
    }
    try (OutputStream file = Files.newOutputStream(Path.of(JobSite.CLUSTER_FILE))) {
      changes.writeXml(file);
    }
  }
}
