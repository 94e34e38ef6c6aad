package dev.sortjobs.hadoop.user;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sortjobs.api.Groupings;
import dev.sortjobs.api.Sampler;
import dev.sortjobs.api.Samplers;
import dev.sortjobs.hadoop.SortJobs;
import dev.sortjobs.hadoop.TestFiles;
import dev.sortjobs.hadoop.user.UserClasses.ByNumber;
import dev.sortjobs.hadoop.user.UserClasses.FirstKey;
import dev.sortjobs.hadoop.user.UserClasses.SameYear;
import dev.sortjobs.hadoop.user.UserClasses.SwapBack;
import dev.sortjobs.hadoop.user.UserClasses.ToCompositeKey;
import dev.sortjobs.hadoop.user.UserClasses.ToYearTemp;
import java.io.IOException;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.lib.input.KeyValueTextInputFormat;
import org.apache.hadoop.mapreduce.lib.jobcontrol.ControlledJob;
import org.apache.hadoop.mapreduce.lib.jobcontrol.JobControl;
import org.apache.hadoop.mapreduce.lib.map.TokenCounterMapper;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer;
import org.junit.jupiter.api.Test;

/** Whole drivers of well-known jobs, each with three reducers. */
class DriversTest extends UserJobsTestBase {
  private ControlledJob wordCount(String text, String counts) throws IOException {
    Job job = plainJob(text, MRConfig.LOCAL_DIR, temp.resolve("local"));
    job.setMapperClass(TokenCounterMapper.class);
    job.setReducerClass(IntSumReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(IntWritable.class);
    job.setNumReduceTasks(3);
    FileOutputFormat.setOutputPath(job, path(counts));
    return new ControlledJob(job, null);
  }

  private ControlledJob sortAfter(ControlledJob count, String counts, Sampler sampler, String out)
      throws IOException {
    Job sort =
        SortJobs.total()
            .conf(conf())
            .input(counts)
            .inputFormat(KeyValueTextInputFormat.class)
            .output(out)
            .sampler(sampler)
            .reducers(3)
            .build();
    return new ControlledJob(sort, List.of(count));
  }

  @Test
  void jobControlChainsWordCountIntoTotalSortWithEachSampler() throws Exception {
    Random random = new Random(1);
    List<String> words = random.ints(9000, 0, 3000).mapToObj(number -> "w" + number).toList();
    String counts = newOutput();
    JobControl control = new JobControl("words");
    ControlledJob count = wordCount(input(words), counts);
    control.addJob(count);
    Map<java.nio.file.Path, ControlledJob> sorts = new LinkedHashMap<>();
    for (Sampler sampler :
        List.of(
            Samplers.auto(),
            Samplers.random(0.1, 1000, 10),
            Samplers.split(1000, 10),
            Samplers.interval(0.1, 10))) {
      ControlledJob sort = sortAfter(count, counts, sampler, newOutput());
      sorts.put(output(), sort);
      control.addJob(sort);
    }
    Thread thread = new Thread(control);
    thread.setDaemon(true);
    thread.start();

    Map<String, Integer> expected = new TreeMap<>();
    words.forEach(word -> expected.merge(word, 1, Integer::sum));
    for (var sort : sorts.entrySet()) {
      // JobControl itself would take another 5 seconds to notice the end.
      while (EnumSet.of(ControlledJob.State.WAITING, ControlledJob.State.READY)
          .contains(sort.getValue().getJobState())) {
        Thread.sleep(10);
      }
      assertThat(sort.getValue().getJob().waitForCompletion(false)).isTrue();
      assertThat(TestFiles.parts(sort.getKey())).hasSize(3).noneMatch(List::isEmpty);
      assertThat(TestFiles.lines(sort.getKey()))
          .isEqualTo(expected.keySet().stream().map(w -> w + "\t" + expected.get(w)).toList());
    }
    control.stop();
  }

  @Test
  void mapperKeysFromColumnTwoGiveEvenPartsAndAreSwappedBack() throws Exception {
    SortJobs.total()
        .conf(conf())
        .input(input(shuffled(pairs(3000))))
        .output(newOutput())
        .mapper(ByNumber.class)
        .reducer(SwapBack.class)
        .reducers(3)
        .run();

    assertThat(lines()).isEqualTo(pairs(3000));
    assertEvenParts(0.05);
  }

  @Test
  void highestTemperatureWithCompositeKey() throws Exception {
    SortJobs.secondary()
        .conf(conf())
        .input(input(readings(2000)))
        .output(newOutput())
        .mapper(ToCompositeKey.class)
        .groupBy(Groupings.leadingFields(1))
        .reducer(FirstKey.class)
        .reducers(3)
        .run();

    assertHighestOfEachYear();
  }

  @Test
  void highestTemperatureWithHandWrittenKeyAndGroupingComparator() throws Exception {
    SortJobs.secondary()
        .conf(conf())
        .input(input(readings(2000)))
        .output(newOutput())
        .mapper(ToYearTemp.class)
        .groupingComparator(SameYear.class)
        .reducer(FirstKey.class)
        .reducers(3)
        .run();

    assertHighestOfEachYear();
  }

  private void assertHighestOfEachYear() throws IOException {
    Map<Integer, Integer> highest = new TreeMap<>();
    readings(2000).forEach(line -> highest.merge(column(line, 0), column(line, 1), Math::max));
    assertThat(lines())
        .isEqualTo(highest.keySet().stream().map(year -> year + "\t" + highest.get(year)).toList());
    assertEvenParts(0.25);
  }
}
