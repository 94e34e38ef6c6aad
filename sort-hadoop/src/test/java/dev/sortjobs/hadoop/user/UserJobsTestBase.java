package dev.sortjobs.hadoop.user;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sortjobs.hadoop.PartialSort;
import dev.sortjobs.hadoop.SecondarySort;
import dev.sortjobs.hadoop.SortJobs;
import dev.sortjobs.hadoop.TestFiles;
import dev.sortjobs.hadoop.TotalSort;
import dev.sortjobs.hadoop.plan.LocalDefaults;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.junit.jupiter.api.io.TempDir;

/** A folder for each test, and plain Hadoop jobs that run in it. */
abstract class UserJobsTestBase {
  @TempDir Path temp;
  private int outputs;

  /** Returns settings with which stock Hadoop runs small jobs quickly, and inside the folder. */
  Configuration conf(Object... settings) {
    Configuration conf = TestFiles.conf(settings);
    conf.setInt(MRJobConfig.IO_SORT_MB, 1);
    conf.setInt(Job.COMPLETION_POLL_INTERVAL_KEY, 5);
    LocalDefaults.useNioFileSystem(conf);
    return conf;
  }

  String input(List<String> lines) throws IOException {
    return TestFiles.write(temp.resolve("in/lines"), lines);
  }

  /** Returns a new output folder, which {@link #output()} then names. */
  String newOutput() {
    outputs++;
    return output().toString();
  }

  Path output() {
    return temp.resolve("out" + outputs);
  }

  List<String> lines() throws IOException {
    return TestFiles.lines(output());
  }

  List<List<String>> parts() throws IOException {
    return TestFiles.parts(output());
  }

  /** Returns a job that nothing of ours has touched. */
  Job plainJob(String input, Object... settings) throws IOException {
    Job job = Job.getInstance(conf(settings));
    if (input != null) {
      FileInputFormat.addInputPath(job, path(input));
    }
    return job;
  }

  /** Runs a copy of a plain job on stock Hadoop, into a new output folder. */
  Counters runStock(Job plain) throws Exception {
    Job job = Job.getInstance(plain.getConfiguration());
    job.getConfiguration().set(MRConfig.LOCAL_DIR, temp.resolve("local").toString());
    job.getConfiguration()
        .set("mapreduce.jobtracker.staging.root.dir", temp.resolve("staging").toString());
    FileOutputFormat.setOutputPath(job, path(newOutput()));
    assertThat(job.waitForCompletion(false)).as("the stock job succeeds").isTrue();
    return job.getCounters();
  }

  /** Starts a total sort into three parts. */
  TotalSort total(String input, Object... settings) {
    return SortJobs.total().conf(conf(settings)).input(input).output(newOutput()).reducers(3);
  }

  SecondarySort secondary(String input, Object... settings) {
    return SortJobs.secondary().conf(conf(settings)).input(input).output(newOutput()).reducers(3);
  }

  PartialSort partial(String input, Object... settings) {
    return SortJobs.partial().conf(conf(settings)).input(input).output(newOutput()).reducers(3);
  }

  void assertEvenParts(double tolerance) throws IOException {
    double share = lines().size() / 3.0;
    assertThat(parts().stream().map(part -> part.size() / share))
        .hasSize(3)
        .allSatisfy(size -> assertThat(size).isBetween(1 - tolerance, 1 + tolerance));
  }

  static org.apache.hadoop.fs.Path path(Object path) {
    return new org.apache.hadoop.fs.Path(path.toString());
  }

  /** Returns lines {@code w7 TAB 7} for the numbers from 0, in order. */
  static List<String> pairs(int count) {
    return IntStream.range(0, count).mapToObj(number -> "w" + number + "\t" + number).toList();
  }

  static List<String> shuffled(List<String> lines) {
    List<String> shuffled = new ArrayList<>(lines);
    Collections.shuffle(shuffled, new Random(1));
    return shuffled;
  }

  /** Returns lines {@code year TAB temperature}. */
  static List<String> readings(int count) {
    Random random = new Random(1);
    return Stream.generate(() -> (1901 + random.nextInt(30)) + "\t" + (random.nextInt(900) - 450))
        .limit(count)
        .toList();
  }

  static int column(String line, int index) {
    return Integer.parseInt(line.split("\t", -1)[index]);
  }
}
