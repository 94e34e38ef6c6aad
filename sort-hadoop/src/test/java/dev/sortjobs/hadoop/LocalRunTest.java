package dev.sortjobs.hadoop;

import static dev.sortjobs.api.Keys.column;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.collect.Lists;
import dev.sortjobs.api.Partitioning;
import dev.sortjobs.hadoop.spec.Settings;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Every test also checks that its run leaves no scratch files. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LocalRunTest {
  private static final List<String> SORTED =
      IntStream.range(0, 2000).mapToObj(String::valueOf).toList();

  private static final Partitioning.ByKey MEETING = (key, parts) -> meet();

  private static volatile CountDownLatch arrivals = new CountDownLatch(0);

  @TempDir Path folder;
  @TempDir Path scratch;
  private Configuration conf;
  private String input;

  @BeforeEach
  void writeInput() throws IOException {
    conf = TestFiles.conf("hadoop.tmp.dir", scratch, Settings.RUN_BUFFER_BYTES, "8k");
    conf.setLong(FileInputFormat.SPLIT_MAXSIZE, 3000);
    List<String> rows = new ArrayList<>(SORTED);
    Collections.shuffle(rows, new Random(1));
    input = TestFiles.write(folder.resolve("in"), rows);
  }

  @AfterEach
  void leavesNoScratchFiles() {
    assertThat(scratch).isEmptyDirectory();
  }

  @Test
  void spillsIntoTheChosenFolderAndReportsProgress() throws Exception {
    String place = scratch.toString();
    Partitioning.ByKey watching = (key, parts) -> new File(place).list().length;
    List<Double> progress = new ArrayList<>();

    SortResult result = sort("out").partitioning(watching).reducers(2).run(progress::add);

    assertThat(TestFiles.parts(folder.resolve("out"))).containsExactly(List.of(), SORTED);
    assertThat(result.counters().findCounter(TaskCounter.SPILLED_RECORDS).getValue())
        .isEqualTo(2L * SORTED.size());
    assertThat(progress).allMatch(done -> 0 <= done && done <= 1).endsWith(1.0);
  }

  @Test
  void reportsATasksOwnException() {
    Partitioning.ByKey failing =
        (key, parts) -> {
          if (key.readLong() == 1234) {
            throw new ArithmeticException("no part for 1234");
          }
          return 0;
        };

    assertThatThrownBy(sort("out").partitioning(failing).reducers(2)::run)
        .isInstanceOf(SortException.class)
        .hasMessageContaining("no part for 1234")
        .hasCauseInstanceOf(ArithmeticException.class);
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  void reportsAFailureOfAReducer() {
    conf.setBoolean(FileOutputFormat.COMPRESS, true);
    conf.set(FileOutputFormat.COMPRESS_CODEC, "no.such.Codec");

    assertThatThrownBy(sort("out")::run).hasMessageContaining("no.such.Codec");
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  void reportsACommitterThatCannotBeCreated() {
    conf.setInt("mapreduce.fileoutputcommitter.algorithm.version", 3);

    assertThatThrownBy(sort("out")::run).hasMessageContaining("algorithm version");
  }

  @Test
  void cleansUpAfterARefusalAtSubmission() throws Exception {
    assertThatThrownBy(sort("out").orderBy(column("absent"))::run).hasMessageContaining("absent");
    assertThatThrownBy(sort("out").input(input + "2").build()::submit)
        .hasMessageContaining("does not exist");
    conf.setInt(MRJobConfig.JOB_MAX_MAP, 1);
    assertThatThrownBy(sort("out")::run).hasMessageContaining("exceeded limit");
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  void cleansUpAfterAPlainJobFails() throws Exception {
    Job job = sort("out").input(TestFiles.write(folder.resolve("last"), "x\n")).build();

    assertThat(job.waitForCompletion(false)).isFalse();
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  void anInterruptKillsTheJob() throws Exception {
    arrivals = new CountDownLatch(Integer.MAX_VALUE);
    Thread caller = Thread.currentThread();
    TotalSort stuck = sort("out").partitioning(MEETING).reducers(2);

    assertThatThrownBy(
            () ->
                stuck.run(
                    done -> {
                      if (arrivals.getCount() < Integer.MAX_VALUE) {
                        caller.interrupt();
                      }
                    }))
        .isInstanceOf(InterruptedException.class);
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  void anInterruptEndsASubmission() {
    TotalSort sort = sort("out").reducers(2);
    Thread.currentThread().interrupt();

    assertThatThrownBy(sort::run).isInstanceOf(InterruptedException.class);
  }

  @Test
  void runsTwoJobsAtOnce() throws Exception {
    arrivals = new CountDownLatch(2);
    conf.setInt(Settings.LOCAL_MAPS, 1);
    TotalSort up = sort("up").partitioning(MEETING).reducers(2);
    TotalSort down = sort("down").partitioning(MEETING).reducers(2);
    FutureTask<SortResult> other = new FutureTask<>(up::run);
    new Thread(other).start();

    down.orderBy(column(1).asLong().descending()).run();
    other.get();

    assertThat(TestFiles.lines(folder.resolve("up"))).isEqualTo(SORTED);
    assertThat(TestFiles.lines(folder.resolve("down"))).isEqualTo(Lists.reverse(SORTED));
  }

  @Test
  void theUsersSettingsWin() throws Exception {
    Map<String, String> chosen =
        Map.of(
            Settings.LOCAL_MAPS,
            "3",
            Settings.LOCAL_REDUCES,
            "1",
            Job.COMPLETION_POLL_INTERVAL_KEY,
            "7",
            MRJobConfig.NUM_REDUCES,
            "3",
            MRJobConfig.JOB_NAME,
            "mine",
            "mapreduce.output.basename",
            "part-of");
    chosen.forEach(conf::set);
    Job job = sort("out").build();

    assertThat(job.waitForCompletion(false)).isTrue();
    chosen.forEach((name, value) -> assertThat(job.getConfiguration().get(name)).isEqualTo(value));
    assertThat(folder.resolve("out/part-of-r-00002")).isNotEmptyFile();
    assertThat(TestFiles.lines(folder.resolve("out"))).isEqualTo(SORTED);
  }

  @Test
  void usesEveryCoreByDefault() throws Exception {
    Configuration built = sort("out").build().getConfiguration();
    int cores = Runtime.getRuntime().availableProcessors();
    assumeTrue(Runtime.getRuntime().maxMemory() >> 26 >= cores, "The heap is too small for that");

    assertThat(built.getInt(Settings.LOCAL_MAPS, 0)).isEqualTo(cores);
    assertThat(built.getInt(Settings.LOCAL_REDUCES, 0)).isEqualTo(cores);
    assertThat(Job.getCompletionPollInterval(built)).isLessThanOrEqualTo(100);
  }

  @Test
  void spillsAtHadoopsSortBufferIfThatIsSet() throws Exception {
    conf = TestFiles.conf(MRConfig.LOCAL_DIR, scratch, MRJobConfig.IO_SORT_MB, 1);
    TestFiles.write(Path.of(input), "1\n".repeat(100_000));

    assertThat(sort("out").run().counters().findCounter(TaskCounter.SPILLED_RECORDS).getValue())
        .isEqualTo(200_000);
  }

  @Test
  void neverTakesHalfOfAFoldersNameForScratchSpace() {
    conf.set("hadoop.tmp.dir", folder + ",2");

    assertThatThrownBy(sort("out")::run).hasMessageContainingAll(folder + ",2", "comma");
    assertThat(Path.of(input)).exists();
  }

  /** Holds each map task until enough have come. */
  private static int meet() {
    arrivals.countDown();
    try {
      arrivals.await();
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
    return 0;
  }

  private TotalSort sort(String output) {
    return SortJobs.total()
        .conf(conf)
        .input(input)
        .output(folder.resolve(output).toString())
        .orderBy(column(1).asLong());
  }
}
