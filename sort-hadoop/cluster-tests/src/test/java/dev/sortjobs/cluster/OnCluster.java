package dev.sortjobs.cluster;

import static java.util.Comparator.comparing;
import static java.util.Comparator.reverseOrder;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.ByteStreams;
import dev.sortjobs.hadoop.SortJobs;
import dev.sortjobs.hadoop.SortResult;
import dev.sortjobs.hadoop.TotalSort;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.util.VersionInfo;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;

/** Starts a cluster for a class of tests, with one input on it. */
@Timeout(value = 10, unit = TimeUnit.MINUTES)
abstract class OnCluster {
  static final String ROWS = "/rows.tsv";
  static final int MAPS = 3;

  /** In German order, which is not that of their bytes. */
  static final List<String> NAMES = List.of("Äpfel", "bär", "Birne", "Öl", "Zebra");

  static final Comparator<String> BY_GROUP_AND_NUMBER =
      comparing((String row) -> field(row, 1))
          .thenComparing(row -> Long.valueOf(field(row, 2)), reverseOrder());

  static TestCluster cluster;
  static List<String> rows;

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

  static void awaitOnePartDoneAndOneHanging(Job job) throws Exception {
    while (!cluster.files.exists(new Path(UserClasses.WAITING))
        || Arrays.stream(job.getTaskCompletionEvents(0, 100))
            .allMatch(event -> event.isMapTask())) {
      assertThat(job.isComplete()).isFalse();
      Thread.sleep(200);
    }
    cluster.files.delete(new Path(UserClasses.WAITING), false);
  }

  static TotalSort spreadingSort(String output, Object... settings) {
    return SortJobs.total()
        .conf(cluster.conf(settings))
        .input(ROWS)
        .output(output)
        .mapper(UserClasses.ByGroupAndNumber.class)
        .outputFormat(UserClasses.RowsOnly.class)
        .reducers(2);
  }

  static Configuration uber(Object... settings) {
    Configuration conf = cluster.conf(settings);
    conf.setBoolean(MRJobConfig.JOB_UBERTASK_ENABLE, true);
    conf.setInt(MRJobConfig.JOB_UBERTASK_MAXBYTES, MAPS * TestCluster.BLOCK_BYTES);
    return conf;
  }

  static List<String> sorted(Comparator<String> order) {
    return rows.stream().sorted(order).toList();
  }

  static List<String> groupSizes(Comparator<String> order) {
    return rows.stream().collect(groupingBy(row -> field(row, 1), counting())).entrySet().stream()
        .map(group -> group.getKey() + "\t" + group.getValue())
        .sorted(order)
        .toList();
  }

  static String field(String row, int number) {
    return row.split("\t", -1)[number - 1];
  }

  static long count(SortResult result, Enum<?> counter) {
    return result.counters().findCounter(counter).getValue();
  }
}
