package dev.sortjobs.hadoop.cli;

import static dev.sortjobs.api.Keys.column;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.sortjobs.api.Partitioning;
import dev.sortjobs.hadoop.SortJobs;
import dev.sortjobs.hadoop.TestFiles;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Sorts in a JVM with a 48 MB heap, no program on its PATH and no native Hadoop library. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ProcessTest {
  @TempDir Path folder;
  @TempDir Path temporary;
  private Process process;

  /** Sorts {@code in} to {@code out} through the Java API. */
  static final class Driver {
    public static void main(String[] arguments) throws Exception {
      SortJobs.total().input("in").output("out").orderBy(column(1).asLong()).run();
    }

    private Driver() {}
  }

  /** Exits while its map task is at work. */
  static final class Quitter {
    public static void main(String[] arguments) throws Exception {
      Partitioning.ByKey quitting =
          (key, parts) -> {
            new Thread(() -> System.exit(3)).start();
            Uninterruptibles.sleepUninterruptibly(500, TimeUnit.MILLISECONDS);
            return 0;
          };
      SortJobs.partial().input("in").output("out").partitioning(quitting).reducers(2).run();
    }

    private Quitter() {}
  }

  @AfterEach
  void endProcess() {
    process.destroyForcibly();
  }

  @Test
  void sortsFourTimesItsHeapWithNoTuning() throws Exception {
    int rows = 1 << 20;
    String padding = "\t" + "x".repeat(184);
    try (Writer input = Files.newBufferedWriter(folder.resolve("in"))) {
      for (long row = 0; row < rows; row++) {
        input.write(row * 600_011 % rows + padding + "\n");
      }
    }

    start(Driver.class, "");

    assertThat(process.waitFor()).as(errors()).isZero();
    int next = 0;
    for (Path part : TestFiles.partFiles(folder.resolve("out"))) {
      try (BufferedReader lines = Files.newBufferedReader(part)) {
        for (String line = lines.readLine(); line != null; line = lines.readLine(), next++) {
          if (!line.equals(next + padding)) {
            throw new AssertionError("Row " + next + " is " + line);
          }
        }
      }
    }
    assertThat(next).isEqualTo(rows);
    assertThat(temporary).isEmptyDirectory();
  }

  @Test
  void samplesWithinItsHeap() throws Exception {
    try (Writer input = Files.newBufferedWriter(folder.resolve("in"))) {
      for (int row = 0; row < 600_000; row++) {
        input.write(row + "x".repeat(20) + "\n");
      }
    }

    start(Main.class, "explain in --reducers 150");

    assertThat(process.getInputStream().readAllBytes())
        .asString(UTF_8)
        .as(errors())
        .contains("Reducers  150");
    assertThat(process.waitFor()).isZero();
  }

  @Test
  void printsOnlyRecordsAndASummary() throws Exception {
    Files.writeString(folder.resolve("12:00 [a].txt"), "3\n");
    start(Main.class, "sort - 12:*.txt -n --reducers 2");
    try (OutputStream input = process.getOutputStream()) {
      input.write("10\n9\n".getBytes(UTF_8));
    }

    assertThat(process.getInputStream()).hasContent("3\n9\n10\n");
    assertThat(process.waitFor()).isZero();
    assertThat(errors()).matches("Sorted 3 records into 2 parts in [0-9.]+ s; 0 bad records\n");
    assertThat(temporary).isEmptyDirectory();
  }

  @Test
  void endsQuietlyWhenItsReaderHasHadEnough() throws Exception {
    Files.writeString(folder.resolve("in"), "b\na\n");
    start(Main.class, "sort in");
    process.getInputStream().close();

    assertThat(process.waitFor()).isEqualTo(1);
    assertThat(errors()).isEmpty();
    assertThat(temporary).isEmptyDirectory();
  }

  @Test
  void cleansUpWhenEndedWhileItWaitsForInput() throws Exception {
    start(Main.class, "sort -");
    while (process.isAlive() && !isSpooling()) {
      Thread.sleep(20);
    }

    // Process.destroy() would also close the pipe.
    process.toHandle().destroy();

    process.waitFor();
    assertThat(errors()).isEqualTo("sortjobs: interrupted\n");
    assertThat(temporary).isEmptyDirectory();
  }

  @Test
  void cleansUpWhenADriverExitsDuringItsJob() throws Exception {
    Files.writeString(folder.resolve("in"), "a\n");
    start(Quitter.class, "");

    assertThat(process.waitFor()).as(errors()).isEqualTo(3);
    assertThat(folder.resolve("out")).doesNotExist();
    assertThat(temporary).isEmptyDirectory();
  }

  private boolean isSpooling() throws IOException {
    try (Stream<Path> files = Files.walk(temporary)) {
      return files.anyMatch(file -> file.endsWith("standard-input"));
    }
  }

  private void start(Class<?> main, String arguments) throws IOException {
    ProcessBuilder java =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-Xmx48m",
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-Djava.io.tmpdir=" + temporary,
            "-Djava.library.path=" + temporary,
            // The command line must keep quiet even where the log is turned on.
            "-Dsortjobs.test.log=" + (main == Main.class ? "INFO" : "OFF"),
            "-cp",
            System.getProperty("java.class.path"),
            main.getName());
    java.command().addAll(List.of(arguments.split(" ", 0)));
    java.environment().clear();
    java.environment().put("PATH", temporary.toString());
    process =
        java.directory(folder.toFile()).redirectError(folder.resolve("errors").toFile()).start();
  }

  private String errors() throws IOException {
    return Files.readString(folder.resolve("errors"));
  }
}
