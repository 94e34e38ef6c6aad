package dev.sortjobs.hadoop.user;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sortjobs.api.Grouping;
import dev.sortjobs.api.Groupings;
import dev.sortjobs.api.Partitioning;
import dev.sortjobs.hadoop.SortBuilder;
import dev.sortjobs.hadoop.SortJobs;
import dev.sortjobs.hadoop.TotalSort;
import dev.sortjobs.hadoop.spec.Settings;
import dev.sortjobs.hadoop.user.UserClasses.Backwards;
import dev.sortjobs.hadoop.user.UserClasses.ByNumber;
import dev.sortjobs.hadoop.user.UserClasses.SameYear;
import dev.sortjobs.hadoop.user.UserClasses.SwapBack;
import dev.sortjobs.hadoop.user.UserClasses.ToCompositeKey;
import dev.sortjobs.hadoop.user.UserClasses.ToYearTemp;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.jar.JarOutputStream;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobPriority;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.MultipleInputs;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.mapreduce.lib.map.InverseMapper;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.LazyOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.apache.hadoop.mapreduce.lib.partition.HashPartitioner;
import org.apache.hadoop.mapreduce.lib.partition.TotalOrderPartitioner;
import org.junit.jupiter.api.Test;

/** Adopting a job, and changing one that is built. */
class BuiltJobTest extends UserJobsTestBase {
  @Test
  void adoptsPathsClassesNamePriorityAndJarAndLeavesTheJobAlone() throws Exception {
    Job plain = plainJob(input(shuffled(pairs(90))));
    plain.setJobName("mine");
    plain.setPriority(JobPriority.HIGH);
    plain.setJar(temp.resolve("mine.jar").toString());
    new JarOutputStream(Files.newOutputStream(temp.resolve("mine.jar"))).close();
    plain.setMapperClass(ByNumber.class);
    plain.setReducerClass(SwapBack.class);
    plain.setPartitionerClass(TotalOrderPartitioner.class);
    plain.setNumReduceTasks(3);
    FileOutputFormat.setOutputPath(plain, path(newOutput()));
    Map<String, String> before = plain.getConfiguration().getPropsWithPrefix("");

    Job job = SortJobs.total().from(plain).build();
    assertThat(job.getJobName()).isEqualTo("mine");
    assertThat(job.getConfiguration().get(MRJobConfig.PRIORITY)).isEqualTo("HIGH");
    assertThat(job.getJar()).isEqualTo(plain.getJar());
    assertThat(job.waitForCompletion(false)).isTrue();
    assertThat(lines()).isEqualTo(pairs(90));
    assertEvenParts(0.05);
    assertThat(plain.getConfiguration().getPropsWithPrefix("")).isEqualTo(before);
  }

  @Test
  void adoptedReducerKeepsHadoopsDefaultOfOne() throws Exception {
    Job plain = plainJob(input(pairs(9)));
    plain.setMapperClass(ByNumber.class);
    plain.setReducerClass(SwapBack.class);
    TotalSort sort = SortJobs.total().from(plain).output(newOutput());
    assertThat(Settings.isSetByUser(sort.build().getConfiguration(), MRJobConfig.NUM_REDUCES))
        .isTrue();
    assertThat(sort.run().parts()).hasSize(1);
    assertThat(sort.upperBounds(4).overwrite().run().parts()).hasSize(2);
  }

  @Test
  void changesThatCannotBeHonouredAreRefusedWithTheMethodToUse() throws Exception {
    String input = input(pairs(9));
    List<Map.Entry<String, Consumer<Job>>> changes =
        List.of(
            Map.entry("mapper(", job -> job.setMapperClass(InverseMapper.class)),
            Map.entry("reducer(", job -> job.setReducerClass(SwapBack.class)),
            Map.entry("combiner(", job -> job.setCombinerClass(SwapBack.class)),
            Map.entry("inputFormat(", job -> job.setInputFormatClass(TextInputFormat.class)),
            Map.entry("outputFormat(", job -> job.setOutputFormatClass(TextOutputFormat.class)),
            Map.entry("partitioner(", job -> job.setPartitionerClass(HashPartitioner.class)),
            Map.entry("sortComparator(", job -> job.setSortComparatorClass(Backwards.class)),
            Map.entry("groupingComparator(", job -> job.setGroupingComparatorClass(SameYear.class)),
            Map.entry("mapOutput(", job -> job.setMapOutputKeyClass(Text.class)),
            Map.entry("mapOutput(", job -> job.setMapOutputValueClass(Text.class)),
            Map.entry("at least 1 reducer", job -> job.setNumReduceTasks(0)),
            Map.entry(
                "from(job)",
                job -> LazyOutputFormat.setOutputFormatClass(job, TextOutputFormat.class)),
            Map.entry(
                "from(job)",
                job ->
                    MultipleInputs.addInputPath(
                        job, path(input), TextInputFormat.class, ByNumber.class)));
    for (var change : changes) {
      for (var mapper : List.of(ToCompositeKey.class, ToYearTemp.class)) {
        Job job = total(input).mapper(mapper).build();
        change.getValue().accept(job);
        assertThatThrownBy(job::submit).hasMessageContaining(change.getKey());
        assertThat(output()).doesNotExist();
      }
    }
  }

  @Test
  void jobWithBothFormatsReplacedNeverSucceeds() throws Exception {
    Job job = total(input(pairs(9)), MRConfig.LOCAL_DIR, temp).mapper(ByNumber.class).build();
    job.setInputFormatClass(TextInputFormat.class);
    job.setOutputFormatClass(TextOutputFormat.class);
    job.setMapperClass(ByNumber.class);
    job.setReducerClass(SwapBack.class);
    assertThat(job.waitForCompletion(false)).isFalse();
  }

  @Test
  void pathsAndReducersMayStillChange() throws Exception {
    for (var mapper : List.of(ToCompositeKey.class, ToYearTemp.class)) {
      Job job = total("missing").mapper(mapper).reducers(4).build();
      FileInputFormat.setInputPaths(job, path(input(readings(300))));
      FileOutputFormat.setOutputPath(job, path(newOutput()));
      job.setNumReduceTasks(3);
      assertThat(job.waitForCompletion(false)).isTrue();
      assertThat(lines().stream().map(line -> column(line, 0)).toList()).hasSize(300).isSorted();
      assertEvenParts(0.05);
    }
  }

  @Test
  void mistakesAboutKeysAreRefusedInBuild() {
    assertThatThrownBy(total("in").mapper(InverseMapper.class)::build)
        .hasMessageContaining("mapOutput(");
    assertThatThrownBy(
            total("in").mapper(ByNumber.class).mapOutput(String.class, Text.class)::build)
        .hasMessageContainingAll("java.lang.String", "no order");
    assertThatThrownBy(
            total("in").mapper(ByNumber.class).mapOutput(Text.class, String.class)::build)
        .hasMessageContaining("cannot serialize java.lang.String");
    assertThatThrownBy(
            secondary("in").mapper(ToYearTemp.class).groupBy(Groupings.leadingFields(1))::build)
        .hasMessageContainingAll("YearTemp", "keyFields(");
  }

  @Test
  void strategyThatCannotBeShippedIsRefusedInBuild() {
    Thread held = Thread.currentThread();
    Partitioning.ByKey partitioning = (group, parts) -> held.getPriority();
    Grouping.Derived grouping = (key, group) -> group.writeText(held.getName());
    for (SortBuilder<?> sort :
        List.of(
            total("in").sampler(input -> held.isAlive() ? List.of() : null),
            partial("in").partitioning(partitioning),
            secondary("in").groupBy(grouping),
            total("in").keyFields(LongWritable.class, (key, to) -> to.writeText(held.getName())))) {
      assertThatThrownBy(sort.mapper(ByNumber.class)::build)
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageContainingAll("cannot be shipped", held.getClass().getName());
    }
  }
}
