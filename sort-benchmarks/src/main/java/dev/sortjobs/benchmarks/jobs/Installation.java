package dev.sortjobs.benchmarks.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;

/** Finds each contender's code, building or fetching it before any clock starts. */
final class Installation {
  private final Path root;
  private final Path module;
  private final boolean onYarn;
  private final Map<Contender, String> classpaths = new EnumMap<>(Contender.class);

  Installation(Path root, boolean onYarn) {
    this.onYarn = onYarn;
    this.root = root;
    module = root.resolve("sort-benchmarks");
  }

  Path launcher() {
    return root.resolve("bin/sortjobs");
  }

  String classpath(Contender contender) throws IOException, InterruptedException {
    String classpath = classpaths.get(contender);
    if (classpath == null) {
      classpath = find(contender);
      classpaths.put(contender, classpath);
    }
    return classpath;
  }

  /** Returns the classpath of stock Hadoop, and of the drivers. */
  String hadoop() throws IOException, InterruptedException {
    return System.getProperty("java.class.path") + yarn();
  }

  private String yarn() throws IOException, InterruptedException {
    return onYarn ? File.pathSeparator + Files.readString(fetch("yarn")) : "";
  }

  private String find(Contender contender) throws IOException, InterruptedException {
    String drivers = module.resolve("target/classes") + File.pathSeparator;
    return switch (contender) {
      case SORTJOBS, SORTJOBS_BUILDER -> drivers + run(launcher().toString(), "classpath") + yarn();
      case HADOOP_TUNED, HADOOP_DEFAULT -> hadoop();
      case TERASORT -> hadoop() + File.pathSeparator + Files.readString(fetch("terasort"));
      case SPARK -> drivers + Files.readString(fetch("spark"));
      case DUCKDB -> drivers + fetch("duckdb").resolveSibling("duckdb/classes");
      case GNU_SORT -> "";
    };
  }

  /** Returns the peer's classpath file. */
  private Path fetch(String peer) throws IOException, InterruptedException {
    Path pom = module.resolve("peers.xml");
    Path file = module.resolve("target/peers/" + peer + ".classpath");
    if (!Files.exists(file)
        || Files.getLastModifiedTime(pom).compareTo(Files.getLastModifiedTime(file)) > 0) {
      System.err.println("Fetching " + peer + "...");
      Files.deleteIfExists(file);
      run("mvn", "-q", "-B", "-f", pom.toString(), "-P" + peer);
    }
    return file;
  }

  private static String run(String... command) throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
    if (process.waitFor() != 0) {
      throw new IOException(String.join(" ", command) + " failed: " + output);
    }
    return output;
  }
}
