package dev.sortjobs.cluster;

import static dev.sortjobs.api.Keys.column;
import static java.util.Comparator.comparing;
import static java.util.Comparator.reverseOrder;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sortjobs.hadoop.SortJobs;
import dev.sortjobs.hadoop.SortResult;
import dev.sortjobs.hadoop.TotalSort;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobCounter;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The rarer faults and settings. */
@Tag("long")
class LongYarnIT extends OnCluster {
  @Test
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
  void aSpeculativeAttemptOvertakesAStraggler() throws Exception {
    SortResult result =
        spreadingSort(
                "/speculated", UserClasses.FAULT, "straggle", MRJobConfig.MAP_SPECULATIVE, true)
            .run();

    cluster.assertOutput("/speculated", sorted(BY_GROUP_AND_NUMBER));
    assertThat(count(result, JobCounter.TOTAL_LAUNCHED_MAPS)).isGreaterThan(MAPS);
  }

  @Test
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
}
