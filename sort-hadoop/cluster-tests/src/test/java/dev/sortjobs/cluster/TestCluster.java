package dev.sortjobs.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TypeConverter;
import org.apache.hadoop.mapreduce.v2.MiniMRYarnCluster;
import org.apache.hadoop.util.RunJar;
import org.apache.hadoop.yarn.api.records.Container;
import org.apache.hadoop.yarn.api.records.NodeId;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.nodemanager.NodeManager;
import org.apache.hadoop.yarn.server.resourcemanager.RMContext;
import org.apache.hadoop.yarn.server.resourcemanager.rmnode.RMNodeEvent;
import org.apache.hadoop.yarn.server.resourcemanager.rmnode.RMNodeEventType;

/**
 * HDFS and YARN with two NodeManagers. Containers have Hadoop's default sizes, and only Hadoop on
 * their classpath. Logs stay under {@code target/}.
 */
final class TestCluster implements AutoCloseable {
  static final int BLOCK_BYTES = 1 << 20;

  private static final File HOME = new File("target/test/cluster").getAbsoluteFile();
  private static final String JAVA_HOME = "JAVA_HOME=" + System.getProperty("java.home");
  private static final String QUICK_JVM = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC";

  /** What a job must bring along: it is on the tests' classpath, but on no cluster. */
  private static final Pattern NOT_HADOOPS =
      Pattern.compile(
          "(sort-|icu4j|fastdoubleparser|jspecify|loopback|surefire|junit|jqwik|assertj"
              + "|hadoop-mapreduce-examples).*");

  private final MiniDFSCluster hdfs;
  private final MiniMRYarnCluster yarn = new MiniMRYarnCluster("yarn", 2);
  private final Configuration site = new Configuration(false);
  final FileSystem files;

  TestCluster() throws IOException {
    FileUtil.fullyDelete(HOME);
    // The servers' web libraries would fill the console.
    java.util.logging.LogManager.getLogManager().reset();
    Configuration conf = new Configuration();
    conf.set("hadoop.tmp.dir", HOME + "/tmp");
    conf.setInt("dfs.blocksize", BLOCK_BYTES);
    hdfs = new MiniDFSCluster.Builder(conf, new File(HOME, "hdfs")).build();
    files = hdfs.getFileSystem();
    configureYarn(conf);
    yarn.init(conf);
    yarn.start();
    // As in a site's files, Hadoop's defaults stay out: a job would take them for its user's
    // choice.
    for (Map.Entry<String, String> setting : yarn.getConfig()) {
      String[] sources = yarn.getConfig().getPropertySources(setting.getKey());
      if (sources == null || !sources[0].endsWith("-default.xml")) {
        site.set(setting.getKey(), setting.getValue());
      }
    }
    // With this on, containers would inherit the tests' whole classpath.
    site.setBoolean(YarnConfiguration.IS_MINI_YARN_CLUSTER, false);
    site.set(YarnConfiguration.YARN_APPLICATION_CLASSPATH, linkHadoopsJars());
    site.set(MRJobConfig.MAPREDUCE_APPLICATION_CLASSPATH, "$PWD");
    site.unset("fs.permissions.umask-mode");
  }

  private static void configureYarn(Configuration conf) {
    conf.set(MRJobConfig.MR_AM_STAGING_DIR, "/staging");
    conf.setBoolean(YarnConfiguration.NM_DISK_HEALTH_CHECK_ENABLE, false);
    conf.setFloat("yarn.scheduler.capacity.maximum-am-resource-percent", 1);
    conf.set(
        MRJobConfig.MR_AM_ADMIN_COMMAND_OPTS,
        QUICK_JVM
            + " --add-opens=java.base/java.lang=ALL-UNNAMED -javaagent:"
            + new File("target/loopback-agent.jar").getAbsolutePath());
    conf.set(MRJobConfig.MAPRED_MAP_ADMIN_JAVA_OPTS, QUICK_JVM);
    conf.set(MRJobConfig.MAPRED_REDUCE_ADMIN_JAVA_OPTS, QUICK_JVM);
    conf.set(MRJobConfig.MR_AM_ADMIN_USER_ENV, JAVA_HOME);
    conf.set(MRJobConfig.MAPRED_ADMIN_USER_ENV, JAVA_HOME);
    conf.setBoolean(MRJobConfig.MAP_SPECULATIVE, false);
    conf.setBoolean(MRJobConfig.REDUCE_SPECULATIVE, false);
    conf.setInt(YarnConfiguration.RM_NM_HEARTBEAT_INTERVAL_MS, 200);
    conf.setInt(MRJobConfig.MR_AM_TO_RM_HEARTBEAT_INTERVAL_MS, 200);
    conf.setInt(MRJobConfig.TASK_PROGRESS_REPORT_INTERVAL, 500);
    // A lost node is given up on in seconds, not minutes.
    conf.setInt(YarnConfiguration.CLIENT_NM_CONNECT_MAX_WAIT_MS, 2000);
    conf.setInt(YarnConfiguration.CLIENT_NM_CONNECT_RETRY_INTERVAL_MS, 500);
    conf.setInt("ipc.client.connect.max.retries", 1);
    conf.setBoolean(MRJobConfig.SHUFFLE_FETCH_RETRY_ENABLED, false);
  }

  private static String linkHadoopsJars() throws IOException {
    File folder = new File(HOME, "hadoop");
    Files.createDirectories(folder.toPath());
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      File jar = new File(entry).getAbsoluteFile();
      File link = new File(folder, jar.getName());
      if (jar.isFile() && !link.exists() && !NOT_HADOOPS.matcher(jar.getName()).matches()) {
        Files.createSymbolicLink(link.toPath(), jar.toPath());
      }
    }
    return folder + "/*";
  }

  /** Returns a client's configuration, with these further names and values. */
  Configuration conf(Object... settings) {
    Configuration conf = new Configuration();
    site.forEach(setting -> conf.set(setting.getKey(), setting.getValue()));
    for (int index = 0; index < settings.length; index += 2) {
      conf.set((String) settings[index], settings[index + 1].toString());
    }
    return conf;
  }

  /** Runs what {@code hadoop jar} runs, with only Hadoop on the classpath. */
  String hadoopJar(String... arguments) throws IOException, InterruptedException {
    return run(
        List.of(
            System.getProperty("java.home") + "/bin/java",
            "-XX:TieredStopAtLevel=1",
            "-cp",
            site.get(YarnConfiguration.YARN_APPLICATION_CLASSPATH),
            RunJar.class.getName(),
            System.getProperty("hadoop.jar")),
        arguments);
  }

  /** Runs a Tool on this cluster, checks that it succeeds, and returns what it printed. */
  String run(List<String> tool, String... arguments) throws IOException, InterruptedException {
    File settings = new File(HOME, "site.xml");
    try (OutputStream output = Files.newOutputStream(settings.toPath())) {
      site.writeXml(output);
    }
    List<String> command = new ArrayList<>(tool);
    command.addAll(List.of("-conf", settings.getPath()));
    command.addAll(List.of(arguments));
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(printed).isZero();
    return printed;
  }

  /** Stops the NodeManager that does not run the job's ApplicationMaster, and has YARN notice. */
  void loseANode(JobID job) {
    RMContext manager = yarn.getResourceManager().getRMContext();
    NodeId master = masterContainer(job).getNodeId();
    NodeManager lost =
        yarn.getNodeManager(
            yarn.getNodeManager(0).getNMContext().getNodeId().equals(master) ? 1 : 0);
    NodeId id = lost.getNMContext().getNodeId();
    lost.stop();
    manager.getDispatcher().getEventHandler().handle(new RMNodeEvent(id, RMNodeEventType.EXPIRE));
  }

  /** Kills the job's ApplicationMaster, which YARN then starts again. */
  void crashApplicationMaster(JobID job) {
    String logs = masterContainer(job).getId().toString();
    List<ProcessHandle> masters =
        ProcessHandle.current()
            .descendants()
            .filter(process -> process.info().command().orElse("").endsWith("/java"))
            .filter(process -> process.info().commandLine().orElse("").contains(logs))
            .toList();
    assertThat(masters).singleElement().matches(ProcessHandle::destroyForcibly);
  }

  private Container masterContainer(JobID job) {
    return yarn.getResourceManager()
        .getRMContext()
        .getRMApps()
        .get(TypeConverter.toYarn(job).getAppId())
        .getCurrentAppAttempt()
        .getMasterContainer();
  }

  void write(String file, List<String> lines) throws IOException {
    try (OutputStream output = files.create(new Path(file))) {
      output.write((String.join("\n", lines) + "\n").getBytes(UTF_8));
    }
  }

  /** Returns the lines of each part of a finished output. */
  List<List<String>> parts(String folder) throws IOException {
    assertThat(files.exists(new Path(folder, "_SUCCESS"))).isTrue();
    List<List<String>> parts = new ArrayList<>();
    for (FileStatus part : files.globStatus(new Path(folder, "part-*"))) {
      parts.add(lines(part.getPath()));
    }
    return parts;
  }

  List<String> lines(Path file) throws IOException {
    try (InputStream input = files.open(file)) {
      return new String(input.readAllBytes(), UTF_8).lines().toList();
    }
  }

  /** Checks that the parts, read in turn, are exactly these lines. */
  void assertOutput(String folder, List<String> expected) throws IOException {
    assertIterableEquals(expected, parts(folder).stream().flatMap(List::stream).toList());
  }

  @Override
  public void close() {
    yarn.stop();
    hdfs.shutdown();
  }
}
