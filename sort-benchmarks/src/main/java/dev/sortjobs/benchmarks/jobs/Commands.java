package dev.sortjobs.benchmarks.jobs;

import dev.sortjobs.benchmarks.data.ColumnType;
import dev.sortjobs.benchmarks.data.Digest;
import dev.sortjobs.benchmarks.data.Layout;
import dev.sortjobs.benchmarks.data.Workload;
import dev.sortjobs.benchmarks.data.Workload.Task;
import dev.sortjobs.benchmarks.jobs.stock.StockDriver;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/**
 * Each contender's process. It starts in a folder that holds {@link #INPUT} and {@link #SCRATCH}
 * and must write {@link #OUTPUT}, so no path of the user's needs quoting in SQL or a shell.
 */
final class Commands {
  static final String INPUT = "input";
  static final String OUTPUT = "output";
  static final String SCRATCH = "scratch";

  private static final List<String> SPARK_PACKAGES =
      List.of(
          "java.lang",
          "java.lang.invoke",
          "java.io",
          "java.net",
          "java.nio",
          "java.util",
          "java.util.concurrent",
          "jdk.internal.ref",
          "sun.nio.ch",
          "sun.nio.cs",
          "sun.security.action",
          "sun.util.calendar");

  private final Installation installation;
  private final long megabytes;
  private final int cores = Runtime.getRuntime().availableProcessors();

  Commands(Installation installation, long megabytes) {
    this.installation = installation;
    this.megabytes = megabytes;
  }

  ProcessBuilder of(Contender contender, Workload workload, Digest input)
      throws IOException, InterruptedException {
    String classpath = installation.classpath(contender);
    String heap = "-Xmx" + megabytes + "m";
    List<String> plain = List.of(heap);
    List<String> tuned = tunedJvm(megabytes);
    ProcessBuilder process =
        new ProcessBuilder(
            switch (contender) {
              case SORTJOBS -> sortJobs(workload);
              case SORTJOBS_BUILDER ->
                  java(tuned, classpath, BuilderDriver.class, List.of(workload.name()));
              case HADOOP_TUNED, TERASORT ->
                  java(tuned, classpath, StockDriver.class, stock(workload, input, true));
              case HADOOP_DEFAULT ->
                  java(plain, classpath, StockDriver.class, stock(workload, input, false));
              case DUCKDB ->
                  java(
                      List.of("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"),
                      classpath,
                      SqlDriver.DuckDb.class,
                      Sql.duckDb(workload, cores, megabytes));
              case SPARK ->
                  java(
                      spark(workload, tuned),
                      classpath,
                      SqlDriver.Spark.class,
                      Sql.spark(workload));
              case GNU_SORT -> gnuSort(workload);
            });
    switch (contender) {
      case SORTJOBS ->
          process.environment().merge("JAVA_OPTS", heap, (user, own) -> user + " " + own);
      case SPARK -> process.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
      case GNU_SORT -> process.environment().put("LC_ALL", "C");
      default -> {}
    }
    return process;
  }

  static List<String> tunedJvm(long megabytes) {
    return List.of(
        "-Xmx" + megabytes + "m",
        "-Xms" + megabytes + "m",
        "-XX:+UseParallelGC",
        "-XX:+IgnoreUnrecognizedVMOptions",
        "-XX:+UseTransparentHugePages");
  }

  static List<String> java(
      List<String> options, String classpath, Class<?> main, List<String> arguments) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(options);
    Collections.addAll(command, "-cp", classpath, main.getName());
    command.addAll(arguments);
    return command;
  }

  private static List<String> stock(Workload workload, Digest input, boolean tuned) {
    return Stream.of(workload.name(), INPUT, OUTPUT, SCRATCH, tuned, input.rows(), input.bytes())
        .map(String::valueOf)
        .toList();
  }

  private List<String> sortJobs(Workload workload) {
    List<String> command = new ArrayList<>(List.of(installation.launcher().toString()));
    if (workload.task() == Task.VERIFY) {
      Collections.addAll(command, "verify", INPUT);
      return command;
    }
    Collections.addAll(
        command, "sort", INPUT, "-o", OUTPUT, "--reducers", String.valueOf(workload.reducers()));
    String format =
        switch (workload.layout()) {
          case FIXED -> "fixed:" + Layout.FIXED_RECORD_BYTES;
          case CSV -> "csv";
          default -> workload.sortsWholeLines() ? "lines" : "tsv";
        };
    Collections.addAll(command, "--format", format);
    String option = workload.isGrouped() ? "--group-by" : "--key";
    for (String key : workload.keySpellings()) {
      Collections.addAll(command, option, key);
      option = "--key";
    }
    if (workload.task() == Task.TOP) {
      Collections.addAll(
          command,
          workload.isGrouped() ? "--limit-per-group" : "--limit",
          String.valueOf(workload.limit()));
    }
    return command;
  }

  private List<String> spark(Workload workload, List<String> jvmOptions) {
    List<String> options = new ArrayList<>(jvmOptions);
    SPARK_PACKAGES.forEach(name -> options.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
    Stream.of(
            "master=local[" + cores + "]",
            "app.name=benchmark",
            "driver.host=127.0.0.1",
            "local.dir=" + SCRATCH,
            "log.level=ERROR",
            "ui.enabled=false",
            "shuffle.compress=false",
            "shuffle.spill.compress=false",
            "shuffle.file.buffer=1m",
            "memory.fraction=0.7",
            "sql.adaptive.enabled=false",
            "sql.files.openCostInBytes=65536",
            "sql.shuffle.partitions=" + workload.reducers())
        .forEach(setting -> options.add("-Dspark." + setting));
    return options;
  }

  private List<String> gnuSort(Workload workload) {
    String sort = "sort \"$@\" -T " + SCRATCH + " -o " + OUTPUT + "/part";
    String script =
        workload.layout() == Layout.GZIP
            ? "gzip -dc " + INPUT + "/* | " + sort
            : "exec " + sort + " " + INPUT + "/*";
    List<String> command =
        new ArrayList<>(List.of("sh", "-c", "mkdir " + OUTPUT + " && " + script, "sh"));
    Collections.addAll(command, "--parallel=" + cores, "-S", megabytes + "M", "--batch-size=100");
    if (!workload.sortsWholeLines()) {
      // -s spares it the comparison of whole lines on a tie.
      Collections.addAll(command, "-s", "-t", "\t");
      for (Workload.Key key : workload.keys()) {
        ColumnType type = workload.typeOf(key);
        String flags =
            (type.isNumeric() && type != ColumnType.DATE ? "n" : "")
                + (key.descending() ? "r" : "");
        List<String> spans =
            type == ColumnType.DATE ? List.of("#.7,#.10", "#.4,#.5", "#.1,#.2") : List.of("#,#");
        spans.forEach(
            span -> command.add("-k" + span.replace("#", String.valueOf(key.column())) + flags));
      }
    }
    return command;
  }
}
