package dev.sortjobs.hadoop;

import static com.google.common.base.Verify.verify;
import static dev.sortjobs.api.Keys.column;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.sortjobs.hadoop.cli.Main;
import dev.sortjobs.hadoop.spec.Settings;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each fault strikes an overwrite, and leaves the earlier output or the new one, whole. */
class LocalFaultsTest {
  private static final List<String> EARLIER = List.of("earlier 1", "earlier 2");
  private static final List<String> ROWS =
      new Random(1).ints(2000, 0, 1000).mapToObj(number -> "row " + number).toList();
  private static final List<String> SORTED = ROWS.stream().sorted().toList();

  @TempDir Path folder;
  private Path input;
  private Path home;

  @BeforeEach
  void writeInputAndEarlierOutput() throws IOException {
    input = Path.of(TestFiles.write(folder.resolve("in.txt"), ROWS));
    home = folder.resolve("home");
    writeEarlierOutput(home);
  }

  private static void writeEarlierOutput(Path home) throws IOException {
    TestFiles.write(home.resolve("out/part-r-00000"), EARLIER.subList(0, 1));
    TestFiles.write(home.resolve("out/part-r-00001"), EARLIER.subList(1, 2));
    TestFiles.write(home.resolve("out/_SUCCESS"), "");
  }

  private static TotalSort overwrite(Path input, Path home, Configuration conf) {
    return SortJobs.total()
        .conf(conf)
        .input(input.toString())
        .output(home.resolve("out").toString())
        .reducers(2)
        .overwrite();
  }

  private void assertNothingChanged() throws IOException {
    assertThat(home.toFile().list()).containsExactly("out");
    assertThat(TestFiles.lines(home.resolve("out"))).isEqualTo(EARLIER);
  }

  @ParameterizedTest
  @EnabledOnOs(OS.LINUX)
  @ValueSource(
      strings = {
        "sortjobs.plan",
        "spill0.out",
        "file.out",
        "file.out.index",
        "part-r-00001",
        "sortjobs.part.1",
        "_manifest.json"
      })
  void aFullDisk(String fileThatDoesNotFit) throws IOException {
    Path scratch = Files.createDirectory(folder.resolve("scratch"));
    Configuration conf =
        WatchedFileSystem.conf(
            (change, file) ->
                change.equals("write") && file.getName().equals(fileThatDoesNotFit)
                    ? new org.apache.hadoop.fs.Path("file:/dev/full")
                    : file,
            Settings.RUN_BUFFER_BYTES,
            "64k",
            MRConfig.LOCAL_DIR,
            scratch);

    assertThatThrownBy(overwrite(input, home, conf)::run)
        .isInstanceOf(SortException.class)
        .hasMessageContainingAll("No space left on device", scratch.toString(), home.toString());
    assertNothingChanged();
    assertThat(scratch).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 8, 1000})
  void aTruncatedGzipFile(int missingBytes) throws IOException {
    ByteArrayOutputStream whole = new ByteArrayOutputStream();
    try (OutputStream gzip = new GZIPOutputStream(whole)) {
      Files.copy(input, gzip);
    }
    Path cut =
        Files.write(
            folder.resolve("cut.gz"),
            Arrays.copyOf(whole.toByteArray(), whole.size() - missingBytes));

    assertThatThrownBy(overwrite(cut, home, TestFiles.conf())::run)
        .isInstanceOf(IOException.class)
        .hasMessageContaining(cut.toString());
    assertNothingChanged();
  }

  @ParameterizedTest
  @ValueSource(strings = {"job.xml", "spill0.out"})
  void anInputThatChangesAfterPlanningOrWhileItIsRead(String moment) throws IOException {
    Configuration conf =
        WatchedFileSystem.conf(
            (change, file) -> {
              if (change.equals("write") && file.getName().equals(moment)) {
                TestFiles.write(input, ROWS.subList(0, 1500));
              }
              return file;
            },
            Settings.RUN_BUFFER_BYTES,
            "16k");

    assertThatThrownBy(overwrite(input, home, conf)::run)
        .isInstanceOf(SortException.class)
        .hasMessageContainingAll(input.toString(), "has changed");
    assertNothingChanged();
  }

  /** A copy of the folder, made just before a change, is what {@code kill -9} would leave there. */
  @Test
  void aRerunRecoversFromEveryStateOfAnOverwrite() throws Exception {
    List<Path> states = new ArrayList<>();
    Configuration conf =
        WatchedFileSystem.conf(
            (change, file) -> {
              if (file.toUri().getPath().startsWith(home.toString())) {
                states.add(folder.resolve("state" + states.size()));
                FileUtils.copyDirectory(home.toFile(), states.get(states.size() - 1).toFile());
              }
              return file;
            });
    overwrite(input, home, conf).run();

    assertThat(states).hasSizeGreaterThan(10);
    for (Path state : states) {
      assertRerunRecovers(state);
    }
  }

  private void assertRerunRecovers(Path home) throws Exception {
    Path output = home.resolve("out");
    boolean wasComplete = Files.exists(output);
    if (wasComplete) {
      assertThat(TestFiles.lines(output)).isIn(EARLIER, SORTED);
      assertThat(output.resolve("_SUCCESS")).exists();
    }
    // Even a sort that is refused puts the earlier output back.
    assertThatThrownBy(
            SortJobs.total()
                    .conf(TestFiles.conf())
                    .input(input.toString())
                    .output(output.toString())
                ::run)
        .hasMessageContaining("already exists");
    assertThat(TestFiles.lines(output)).isIn(EARLIER, wasComplete ? SORTED : EARLIER);

    overwrite(input, home, TestFiles.conf()).run();
    assertThat(TestFiles.lines(output)).isEqualTo(SORTED);
    assertThat(home.toFile().list()).containsExactly("out");
  }

  @Test
  @Tag("long")
  void aProcessIsKilledAtEachPointOfAnOverwrite() throws Exception {
    for (int point = 0; ; point++) {
      Path state = folder.resolve("killed" + point);
      writeEarlierOutput(state);
      Process process = startAndPause(state, point);
      boolean paused = process.inputReader(UTF_8).readLine() != null;
      if (!paused) {
        assertThat(process.waitFor()).isZero();
        assertThat(point).isGreaterThan(10);
        return;
      }
      assertThat(process.destroyForcibly().waitFor()).isEqualTo(128 + 9);
      assertRerunRecovers(state);
    }
  }

  @Test
  @EnabledOnOs({OS.LINUX, OS.MAC})
  void ctrlC() throws Exception {
    Process process = startAndPause(home, 0);
    assertThat(process.inputReader(UTF_8).readLine()).isNotNull();
    // A shell's background jobs ignore SIGINT, and the JVM handles SIGTERM in the same way.
    process.toHandle().destroy();

    assertThat(process.waitFor()).isEqualTo(128 + 15);
    assertNothingChanged();
    assertThat(folder.resolve("tmp")).isEmptyDirectory();
  }

  private Process startAndPause(Path home, int point) throws IOException {
    return new ProcessBuilder(
            System.getProperty("java.home") + "/bin/java",
            "-XX:TieredStopAtLevel=1",
            "-Djava.io.tmpdir=" + Files.createDirectories(folder.resolve("tmp")),
            "-cp",
            System.getProperty("java.class.path"),
            PausingCommand.class.getName(),
            input.toString(),
            home.toString(),
            Integer.toString(point))
        .redirectError(ProcessBuilder.Redirect.DISCARD)
        .start();
  }

  /** The command line, which prints a line and pauses before one of its changes to the output. */
  static final class PausingCommand {
    public static void main(String[] arguments) throws Exception {
      AtomicInteger changesLeft = new AtomicInteger(Integer.parseInt(arguments[2]));
      CountDownLatch signalled = new CountDownLatch(1);
      Runtime.getRuntime().addShutdownHook(new Thread(signalled::countDown));
      WatchedFileSystem.conf(
          (change, file) -> {
            if (file.toUri().getPath().startsWith(arguments[1])
                && changesLeft.getAndDecrement() == 0) {
              System.out.println("paused");
              verify(Uninterruptibles.awaitUninterruptibly(signalled, 1, TimeUnit.MINUTES));
              // Gives the command's own hook time to kill so small a job.
              Uninterruptibles.sleepUninterruptibly(1, TimeUnit.SECONDS);
            }
            return file;
          });
      Main.main(
          new String[] {
            "-Dfs.file.impl=" + WatchedFileSystem.class.getName(),
            "-Dfs.file.impl.disable.cache=true",
            "sort",
            arguments[0],
            "-o",
            arguments[1] + "/out",
            "--reducers=2",
            "--overwrite"
          });
    }

    private PausingCommand() {}
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void scratchFilesShowRecordsOnlyWithoutEncryption(boolean encrypted) throws Exception {
    List<Boolean> showsRecords = new ArrayList<>();
    Configuration conf =
        WatchedFileSystem.conf(
            (change, file) -> {
              if (change.equals("delete") && file.getName().endsWith(".out")) {
                Path scratch = Path.of(file.toUri().getPath());
                showsRecords.add(Files.readString(scratch, ISO_8859_1).contains("row "));
              }
              return file;
            },
            Settings.RUN_BUFFER_BYTES,
            "64k",
            MRJobConfig.MR_ENCRYPTED_INTERMEDIATE_DATA,
            encrypted);

    overwrite(input, home, conf).run();

    assertThat(showsRecords).hasSizeGreaterThan(1).containsOnly(!encrypted);
    assertThat(TestFiles.lines(home.resolve("out"))).isEqualTo(SORTED);
  }

  @Test
  void partsAreReadInNumericOrderHoweverTheyAreListed() throws Exception {
    List<String> rows = new ArrayList<>();
    for (String number : List.of("00000", "00001", "00002", "10001", "99999", "100000")) {
      rows.add("tie\t" + number);
      TestFiles.write(folder.resolve("parts/part-r-" + number), List.of("tie\t" + number));
    }
    // It lists in reverse.
    Configuration conf = WatchedFileSystem.conf((change, file) -> file);

    overwrite(folder.resolve("parts"), home, conf).orderBy(column(1)).run();

    assertThat(TestFiles.lines(home.resolve("out"))).isEqualTo(rows);
  }
}
