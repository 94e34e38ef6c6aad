package dev.sortjobs.cluster;

import static dev.sortjobs.api.Keys.column;
import static java.util.Comparator.comparing;
import static java.util.Comparator.reverseOrder;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;

import dev.sortjobs.api.Grouping;
import dev.sortjobs.api.Samplers;
import dev.sortjobs.hadoop.SortException;
import dev.sortjobs.hadoop.SortJobs;
import dev.sortjobs.hadoop.SortResult;
import dev.sortjobs.hadoop.TotalSort;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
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
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/**
 * A job on YARN is slow to start, so each test proves several things. Those tagged {@code versions}
 * reach all of Hadoop's plug-in points between them.
 */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class YarnIT extends OnCluster {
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
}
