package dev.sortjobs.cluster;

import static dev.sortjobs.api.Keys.column;
import static java.util.Comparator.comparing;
import static java.util.Comparator.reverseOrder;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;

import com.google.common.io.ByteStreams;
import dev.sortjobs.api.Grouping;
import dev.sortjobs.api.Samplers;
import dev.sortjobs.hadoop.SortException;
import dev.sortjobs.hadoop.SortJobs;
import dev.sortjobs.hadoop.SortResult;
import dev.sortjobs.hadoop.TotalSort;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobCounter;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.TaskID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer;
import org.apache.hadoop.util.VersionInfo;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;

/**
 * A job on YARN is slow to start, so each test proves several things. Those tagged {@code versions}
 * reach all of Hadoop's plug-in points between them.
 */
@Timeout(value = 10, unit = TimeUnit.MINUTES)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class YarnIT {
  private static final String ROWS = "/rows.tsv";
  private static final int MAPS = 3;

  /** In German order, which is not that of their bytes. */
  private static final List<String> NAMES = List.of("Äpfel", "bär", "Birne", "Öl", "Zebra");

  private static final Comparator<String> BY_GROUP_AND_NUMBER =
      comparing((String row) -> field(row, 1))
          .thenComparing(row -> Long.valueOf(field(row, 2)), reverseOrder());

  private static TestCluster cluster;
  private static List<String> rows;

  @BeforeAll
  static void start() throws IOException {
    assertThat(VersionInfo.getVersion()).isEqualTo(System.getProperty("expected.hadoop"));
    assertThat(ByteStreams.class.getProtectionDomain().getCodeSource().getLocation().getPath())
        .endsWith("guava-" + System.getProperty("expected.guava") + ".jar");
    System.out.println("Hadoop " + VersionInfo.getVersion() + " on JDK " + Runtime.version());
    cluster = new TestCluster();
    Random random = new Random(1);
    rows = new ArrayList<>();
    for (int row = 0; row < 120_000; row++) {
      // Half of the rows share a key, which lies in the middle and must spread over the parts.
      String key =
          random.nextBoolean()
              ? "g25\t7"
              : "g" + (10 + random.nextInt(30)) + "\t" + random.nextInt(500);
      rows.add(key + "\t" + NAMES.get(random.nextInt(NAMES.size())) + "\trow" + row);
    }
    cluster.write(ROWS, rows);
    assertThat(cluster.files.getFileBlockLocations(new Path(ROWS), 0, 1 << 30)).hasSize(MAPS);
  }

  @AfterAll
  static void stop() {
    cluster.close();
  }

  @Test
  @Tag("versions")
  void verificationFindsASplitGroupAndLookupReadsHdfs() throws Exception {
    SortJobs.secondary()
        .conf(cluster.conf(MRConfig.FRAMEWORK_NAME, "local"))
        .input(ROWS)
        .output("/verified")
        .groupBy(column(1))
        .reducers(1)
        .run();
    Configuration conf = cluster.conf(FileInputFormat.SPLIT_MINSIZE, 2 * TestCluster.BLOCK_BYTES);
    assertThat(SortJobs.verify("/verified").conf(conf).run().records()).isEqualTo(rows.size());
    try (var found = SortJobs.lookup("/verified").conf(conf).key("g30").records()) {
      assertThat(found.map(record -> record.text()))
          .isEqualTo(rows.stream().filter(row -> row.startsWith("g30\t")).toList());
    }

    cluster.write("/foreign/a", List.of("x\t1", "y\t1"));
    cluster.write("/foreign/b", List.of("w\t1", "x\t2"));
    assertThatThrownBy(SortJobs.verify("/foreign").conf(conf).groupBy(column(1)).partial()::run)
        .hasMessageContaining("/foreign/b, line 2: the group (x) is split");
  }

  @Test
  @Tag("versions")
  void totalSortWithCompressedAndEncryptedSpills() throws Exception {
    SortResult result =
        SortJobs.total()
            .conf(
                cluster.conf(
                    MRJobConfig.MAP_OUTPUT_COMPRESS,
                    true,
                    MRJobConfig.MR_ENCRYPTED_INTERMEDIATE_DATA,
                    true,
                    "sortjobs.run.buffer.bytes",
                    "1m",
                    // Each reducer then fetches to disk.
                    MRJobConfig.REDUCE_MEMORY_TOTAL_BYTES,
                    1 << 20))
            .input(ROWS)
            .output("/total")
            .orderBy(column(3).collated(Locale.GERMAN), column(2).asDouble().descending())
            .reducers(2)
            .run();

    cluster.assertOutput(
        "/total",
        sorted(
            comparing((String row) -> NAMES.indexOf(field(row, 3)))
                .thenComparing(row -> Double.valueOf(field(row, 2)), reverseOrder())));
    assertThat(result.parts())
        .hasSize(2)
        .allSatisfy(part -> assertThat(part.records()).isBetween(55_000L, 65_000L));
    assertThat(count(result, JobCounter.DATA_LOCAL_MAPS)).isEqualTo(MAPS);
    assertThat(count(result, TaskCounter.SPILLED_RECORDS)).isGreaterThan(rows.size());
    assertThat(result.shuffledBytes()).isLessThan(count(result, TaskCounter.MAP_OUTPUT_BYTES) / 2);
  }

  @Test
  @Tag("versions")
  void secondarySortWithUsersCodeSurvivesAttemptsThatDieMidway() throws Exception {
    Grouping.Derived byName = (key, group) -> group.writeText(key.readText());
    SortResult result =
        SortJobs.secondary()
            .conf(cluster.conf(UserClasses.FAULT, "crash"))
            .input(ROWS)
            .output("/secondary")
            .mapper(UserClasses.ByGroupAndNumber.class)
            .reducer(UserClasses.Places.class)
            .groupBy(byName)
            .sampler(input -> Samplers.interval(0.01).sample(input))
            .reducers(2)
            .run();

    Map<String, Long> places = new HashMap<>();
    cluster.assertOutput(
        "/secondary",
        sorted(BY_GROUP_AND_NUMBER).stream()
            .map(row -> places.merge(field(row, 1), 1L, Long::sum) + "\t" + row)
            .toList());
    assertThat(count(result, JobCounter.NUM_FAILED_MAPS)).isOne();
    assertThat(count(result, JobCounter.NUM_FAILED_REDUCES)).isOne();
    assertThat(result.counters().findCounter("test", "shipped").getValue()).isEqualTo(MAPS);
    String jdk = "JDK " + Runtime.version().feature();
    assertThat(result.counters().findCounter("test", jdk).getValue()).isEqualTo(MAPS);
  }

  @Test
  @Tag("versions")
  void uberModeWithACombinerAndEncryption() throws Exception {
    SortResult result =
        SortJobs.partial()
            .conf(uber(MRJobConfig.MR_ENCRYPTED_INTERMEDIATE_DATA, true))
            .input(ROWS)
            .output("/uber")
            .mapper(UserClasses.Ones.class)
            .combiner(LongSumReducer.class)
            .reducer(LongSumReducer.class)
            .run();

    cluster.assertOutput("/uber", groupSizes(Comparator.naturalOrder()));
    assertThat(count(result, JobCounter.NUM_UBER_SUBMAPS)).isEqualTo(MAPS);
    assertThat(count(result, TaskCounter.REDUCE_INPUT_RECORDS)).isEqualTo(MAPS * 30);
  }

  @Test
  void partialSortAndItsVerificationUnderHadoopJar() throws Exception {
    String printed =
        cluster.hadoopJar(
            "-D",
            "mapreduce.job.reduces=2",
            "-D",
            "mapreduce.input.fileinputformat.split.minsize=9999999",
            "sort",
            ROWS,
            "-o",
            "/partial",
            "--mode",
            "partial",
            "--key",
            "2:long");

    assertThat(printed).contains("120000 records");
    List<List<String>> parts = cluster.parts("/partial");
    assertThat(parts).hasSize(2).noneMatch(List::isEmpty);
    List<String> sorted = sorted(comparing(row -> Long.valueOf(field(row, 2))));
    for (List<String> part : parts) {
      Set<String> keys = new HashSet<>(part.stream().map(row -> field(row, 2)).toList());
      assertIterableEquals(
          sorted.stream().filter(row -> keys.contains(field(row, 2))).toList(), part);
    }
    assertThat(parts.get(0).size() + parts.get(1).size()).isEqualTo(rows.size());
    assertThat(cluster.hadoopJar("verify", "/partial", "--against", ROWS))
        .contains("120000 records");
  }

  @Test
  void aFailureNamesItsCauseAndKeepsTheEarlierOutput() throws Exception {
    cluster.write("/bad/in.tsv", List.of("a\t1", "b\t2", "c\tthree"));
    cluster.write("/bad/out/part-r-00000", List.of("earlier"));
    cluster.write("/bad/out/_SUCCESS", List.of());
    TotalSort sort =
        SortJobs.total()
            .conf(cluster.conf(MRJobConfig.MAP_MAX_ATTEMPTS, 1))
            .input("/bad/in.tsv")
            .output("/bad/out")
            .orderBy(column(2).asLong())
            .overwrite();

    assertThatThrownBy(sort::run)
        .isInstanceOf(SortException.class)
        .hasMessageStartingWith("hdfs://")
        .hasMessageContainingAll("/bad/in.tsv, line 3", "three", "_m_000000_0")
        .hasMessageNotContaining("\n");
    cluster.assertOutput("/bad/out", List.of("earlier"));
    assertThat(cluster.files.listStatus(new Path("/bad")))
        .extracting(entry -> entry.getPath().getName())
        .containsExactly("in.tsv", "out");
  }

  @Test
  @Tag("long")
  void aComparatorRunsOnHadoopsSortBehindTheJobsOwnClassLoader() throws Exception {
    SortJobs.total()
        .conf(cluster.conf(MRJobConfig.MAPREDUCE_JOB_CLASSLOADER, true))
        .input(ROWS)
        .output("/comparator")
        .mapper(UserClasses.Ones.class)
        .reducer(LongSumReducer.class)
        .sortComparator(UserClasses.Backwards.class)
        .reducers(2)
        .run();

    cluster.assertOutput("/comparator", groupSizes(reverseOrder()));
    assertThat(cluster.parts("/comparator")).hasSize(2).noneMatch(List::isEmpty);
  }

  @Test
  @Tag("long")
  void tasksThatOutlastTheTimeoutReportProgress() throws Exception {
    List<String> few = rows.subList(0, 20);
    cluster.write("/few.tsv", few);
    SortJobs.total()
        .conf(
            cluster.conf(
                MRJobConfig.TASK_TIMEOUT, 12_000,
                MRJobConfig.TASK_TIMEOUT_CHECK_INTERVAL_MS, 500,
                MRJobConfig.MAP_MAX_ATTEMPTS, 1,
                MRJobConfig.REDUCE_MAX_ATTEMPTS, 1))
        .input("/few.tsv")
        .output("/slow")
        .mapper(UserClasses.SlowMapper.class)
        .reducer(UserClasses.SlowReducer.class)
        .run();

    cluster.assertOutput("/slow", few.stream().sorted().toList());
  }

  @Test
  @Tag("long")
  void aSpeculativeAttemptOvertakesAStraggler() throws Exception {
    SortResult result =
        spreadingSort(
                "/speculated", UserClasses.FAULT, "straggle", MRJobConfig.MAP_SPECULATIVE, true)
            .run();

    cluster.assertOutput("/speculated", sorted(BY_GROUP_AND_NUMBER));
    assertThat(count(result, JobCounter.TOTAL_LAUNCHED_MAPS)).isGreaterThan(MAPS);
  }

  @Test
  @Tag("long")
  void aRestartedApplicationMasterKeepsTheFinishedPart() throws Exception {
    Job job = spreadingSort("/restarted", UserClasses.FAULT, "hang").overwrite().build();
    job.submit();
    awaitOnePartDoneAndOneHanging(job);
    cluster.crashApplicationMaster(job.getJobID());

    assertThat(job.waitForCompletion(false)).isTrue();
    cluster.assertOutput("/restarted", sorted(BY_GROUP_AND_NUMBER));
    // A second ApplicationMaster numbers its attempts from 1000.
    assertThat(job.getTaskReports(TaskType.REDUCE))
        .extracting(task -> task.getSuccessfulTaskAttemptId().getId())
        .containsExactlyInAnyOrder(0, 1000);
  }

  @Test
  @Tag("long")
  void anInterruptKillsTheJobAndRemovesItsOutput() throws Exception {
    TotalSort sort = spreadingSort("/interrupted", UserClasses.FAULT, "hang");
    ExecutorService client = Executors.newSingleThreadExecutor();
    Future<SortResult> run = client.submit(() -> sort.run());
    while (!cluster.files.delete(new Path(UserClasses.WAITING), false)) {
      assertThat(run).isNotDone();
      Thread.sleep(200);
    }
    client.shutdownNow();

    assertThatThrownBy(run::get).hasCauseInstanceOf(InterruptedException.class);
    assertThat(cluster.files.exists(new Path("/interrupted"))).isFalse();
  }

  @Test
  @Tag("long")
  void theCheckoutsLauncherSubmitsToTheCluster() throws Exception {
    cluster.run(
        List.of(new File("../../bin/sortjobs").getAbsolutePath()),
        "sort",
        ROWS,
        "-o",
        "/launched",
        "--group-by",
        "1",
        "--key",
        "2:long:desc");

    cluster.assertOutput("/launched", sorted(BY_GROUP_AND_NUMBER));
  }

  /** Ends after the first parts, because a JVM for each of them would take hours. */
  @Test
  @Tag("long")
  void tenThousandReducersNeedOnlySmallHeapsAndASmallConfiguration() throws Exception {
    Job job =
        SortJobs.total()
            .conf(
                cluster.conf(
                    MRJobConfig.MAP_JAVA_OPTS, "-Xmx64m",
                    MRJobConfig.REDUCE_JAVA_OPTS, "-Xmx64m",
                    MRJobConfig.JOB_RUNNING_REDUCE_LIMIT, 2))
            .input(ROWS)
            .output("/wide")
            .orderBy(column(4))
            .reducers(10_000)
            .build();
    ByteArrayOutputStream built = new ByteArrayOutputStream();
    job.getConfiguration().writeXml(built);
    job.submit();
    assertThat(cluster.files.getFileStatus(new Path(job.getJobFile())).getLen())
        .isLessThan(built.size() + 10_000);
    Path first = new Path("/wide/part-r-00000");
    while (!cluster.files.exists(first)) {
      assertThat(job.isComplete()).isFalse();
      Thread.sleep(200);
    }
    List<String> part = cluster.lines(first);
    job.killJob();

    assertThat(part)
        .hasSizeBetween(1, 100)
        .isEqualTo(sorted(comparing(row -> field(row, 4))).subList(0, part.size()));
  }

  /** The two reducers read different attempts of a map, which must divide the hot key alike. */
  @Test
  @Order(Integer.MAX_VALUE) // It leaves the cluster one node short.
  void aNodeManagerIsLostBetweenTwoReducers() throws Exception {
    Job job = spreadingSort("/lost", UserClasses.FAULT, "hang").build();
    job.submit();
    TaskID second = new TaskID(job.getJobID(), TaskType.REDUCE, 1);
    awaitOnePartDoneAndOneHanging(job);
    cluster.loseANode(job.getJobID());
    job.killTask(new TaskAttemptID(second, 0));

    assertThat(job.waitForCompletion(false)).isTrue();
    cluster.assertOutput("/lost", sorted(BY_GROUP_AND_NUMBER));
    assertThat(cluster.parts("/lost"))
        .allMatch(part -> part.stream().anyMatch(row -> row.startsWith("g25\t7\t")));
    assertThat(job.getCounters().findCounter(JobCounter.TOTAL_LAUNCHED_MAPS).getValue())
        .isGreaterThan(MAPS);
  }

  private static void awaitOnePartDoneAndOneHanging(Job job) throws Exception {
    while (!cluster.files.exists(new Path(UserClasses.WAITING))
        || Arrays.stream(job.getTaskCompletionEvents(0, 100))
            .allMatch(event -> event.isMapTask())) {
      assertThat(job.isComplete()).isFalse();
      Thread.sleep(200);
    }
    cluster.files.delete(new Path(UserClasses.WAITING), false);
  }

  private static TotalSort spreadingSort(String output, Object... settings) {
    return SortJobs.total()
        .conf(cluster.conf(settings))
        .input(ROWS)
        .output(output)
        .mapper(UserClasses.ByGroupAndNumber.class)
        .outputFormat(UserClasses.RowsOnly.class)
        .reducers(2);
  }

  private static Configuration uber(Object... settings) {
    Configuration conf = cluster.conf(settings);
    conf.setBoolean(MRJobConfig.JOB_UBERTASK_ENABLE, true);
    conf.setInt(MRJobConfig.JOB_UBERTASK_MAXBYTES, MAPS * TestCluster.BLOCK_BYTES);
    return conf;
  }

  private static List<String> sorted(Comparator<String> order) {
    return rows.stream().sorted(order).toList();
  }

  private static List<String> groupSizes(Comparator<String> order) {
    return rows.stream().collect(groupingBy(row -> field(row, 1), counting())).entrySet().stream()
        .map(group -> group.getKey() + "\t" + group.getValue())
        .sorted(order)
        .toList();
  }

  private static String field(String row, int number) {
    return row.split("\t", -1)[number - 1];
  }

  private static long count(SortResult result, Enum<?> counter) {
    return result.counters().findCounter(counter).getValue();
  }
}
