package dev.sortjobs.hadoop.user;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sortjobs.api.Keys;
import dev.sortjobs.api.Partitioning;
import dev.sortjobs.api.SampleInput;
import dev.sortjobs.api.SampledKey;
import dev.sortjobs.api.Sampler;
import dev.sortjobs.api.Samplers;
import dev.sortjobs.hadoop.PartitionFiles;
import dev.sortjobs.hadoop.SortJobs;
import dev.sortjobs.hadoop.SortResult;
import dev.sortjobs.hadoop.TotalSort;
import dev.sortjobs.hadoop.user.UserClasses.Backwards;
import dev.sortjobs.hadoop.user.UserClasses.ByNumber;
import dev.sortjobs.hadoop.user.UserClasses.SameYear;
import dev.sortjobs.hadoop.user.UserClasses.SwapBack;
import dev.sortjobs.hadoop.user.UserClasses.ToCompositeKey;
import dev.sortjobs.hadoop.user.UserClasses.ToYearTemp;
import dev.sortjobs.hadoop.user.UserClasses.YearTemp;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.KeyValueTextInputFormat;
import org.apache.hadoop.mapreduce.lib.jobcontrol.ControlledJob;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.partition.InputSampler;
import org.junit.jupiter.api.Test;

/** Samplers of ours, of Hadoop's and of the user's, and partition files. */
class SamplingTest extends UserJobsTestBase {
  /** Keeps one record in fifty of the input's last part. */
  static class Rare extends ByNumber {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      context.getCounter("own", "records").increment(1);
      if (offset.get() > 500_000 && column(line.toString(), 1) % 50 == 0) {
        super.map(offset, line, context);
      }
    }

    @Override
    protected void cleanup(Context context) throws IOException, InterruptedException {
      Path side = FileOutputFormat.getPathForWorkFile(context, "side", "");
      side.getFileSystem(context.getConfiguration()).create(side, false).close();
    }
  }

  @Test
  void eachSamplerReadsOnBehindFilteringMapperAndLeavesNoTrace() throws Exception {
    String input = input(shuffled(pairs(60_000)));
    for (Sampler sampler :
        List.of(
            Samplers.auto(),
            Samplers.random(0.001, 1000, 1),
            Samplers.split(300, 1),
            Samplers.interval(0.001, 1))) {
      TotalSort sort =
          total(input, FileInputFormat.SPLIT_MAXSIZE, 200_000).mapper(Rare.class).sampler(sampler);
      SortResult result = sort.run();
      assertThat(lines().stream().map(line -> column(line, 0)).toList())
          .hasSizeBetween(300, 600)
          .isSorted();
      assertEvenParts(0.2);
      assertThat(result.inputRecords()).isEqualTo(60_000);
      assertThat(result.counters().findCounter("own", "records").getValue()).isEqualTo(60_000);
      assertThat(output().toFile().list((folder, name) -> name.startsWith("side"))).hasSize(4);

      List<List<String>> first = parts();
      sort.output(newOutput()).run();
      assertThat(parts()).as("a seeded sampler's second run").isEqualTo(first);
    }
  }

  @Test
  void customSamplerKeepsKeysThatDoNotChangeUnderIt() throws Exception {
    Sampler keepsAll =
        input -> {
          List<SampledKey> keys = new ArrayList<>();
          for (SampleInput.Split split : input.splits()) {
            split.scan(key -> keys.add(key.get()));
          }
          assertThat(keys.stream().map(key -> key.key().values().get(0)).distinct()).hasSize(30);
          assertThat(keys.stream().map(SampledKey::key).distinct().count()).isGreaterThan(290);
          return keys;
        };
    total(input(readings(300))).mapper(ToCompositeKey.class).sampler(keepsAll).run();
    assertEvenParts(0.02);
  }

  @Test
  void hadoopsSamplersSeeTheMapOutput() throws Exception {
    String input = input(shuffled(pairs(3000)));
    for (InputSampler.Sampler<Object, Object> sampler :
        List.<InputSampler.Sampler<Object, Object>>of(
            new InputSampler.RandomSampler<>(0.9, 3000, 10),
            new InputSampler.SplitSampler<>(600, 10),
            new InputSampler.IntervalSampler<>(0.3, 10))) {
      total(input, FileInputFormat.SPLIT_MAXSIZE, 20_000)
          .mapper(ByNumber.class)
          .reducer(SwapBack.class)
          .sampler(sampler)
          .run();
      assertThat(lines()).isEqualTo(pairs(3000));
      assertEvenParts(0.2);
    }
    total(input)
        .orderBy(Keys.column(2).asLong())
        .sampler(new InputSampler.IntervalSampler<>(0.3))
        .run();
    assertThat(lines()).isEqualTo(pairs(3000));
    assertEvenParts(0.2);
  }

  /** Takes the first two keys, and leaves its reader open. */
  private static YearTemp[] firstTwo(InputFormat<YearTemp, LongWritable> format, Job job)
      throws IOException, InterruptedException {
    FileSplit split = (FileSplit) format.getSplits(job).get(0);
    RecordReader<YearTemp, LongWritable> reader = format.createRecordReader(split, null);
    YearTemp[] keys = new YearTemp[2];
    for (int index = 0; index < 2 && reader.nextKeyValue(); index++) {
      keys[index] = WritableUtils.clone(reader.getCurrentKey(), job.getConfiguration());
      assertThat(reader.getCurrentValue().get()).isEqualTo(7L * index);
    }
    return keys;
  }

  @Test
  void ownHadoopSamplerGetsRealKeysAndOutlivesItsBuilder() throws Exception {
    List<String> lines = new ArrayList<>(List.of("1921\t0", "1911\t0"));
    lines.addAll(readings(2000));
    for (boolean declared : List.of(false, true)) {
      TotalSort sort = total(input(lines)).mapper(ToYearTemp.class);
      sort.sampler((InputFormat<YearTemp, LongWritable> format, Job job) -> firstTwo(format, job));
      Job built = (declared ? sort.keyFields(YearTemp.class, YearTemp::fields) : sort).build();
      Job copy = new ControlledJob(built.getConfiguration()).getJob();
      sort = null;
      built = null;
      System.gc();
      assertThat(copy.waitForCompletion(false)).isTrue();
      assertThat(parts().get(1).get(0)).startsWith("1921\t0\t");
    }
  }

  @Test
  void failureOfTheMapperReachesThroughHadoopsSampler() throws Exception {
    TotalSort sort = total(input(List.of("a\tx"))).mapper(ByNumber.class);
    assertThatThrownBy(sort.sampler(new InputSampler.SplitSampler<>(9))::run)
        .hasMessageContainingAll("Sampling", "\"x\"");
  }

  @Test
  void partitionFileServesStockHadoopAndIsReadBackAsBounds() throws Exception {
    Path file = path(temp.resolve("bounds"));
    Job job = plainJob(input(shuffled(pairs(900))));
    job.setMapperClass(ByNumber.class);
    job.setReducerClass(SwapBack.class);
    job.setNumReduceTasks(3);
    job.setMapOutputKeyClass(LongWritable.class);
    assertThat(PartitionFiles.write(job, Samplers.auto(), file)).isEqualTo(3);
    runStock(job);
    assertThat(lines()).isEqualTo(pairs(900));
    assertEvenParts(0.02);
    List<List<String>> stockParts = parts();

    Partitioning bounds = PartitionFiles.read(file, conf());
    SortJobs.total().from(job).partitioning(bounds).output(newOutput()).run();
    assertThat(parts()).isEqualTo(stockParts);
    total(input(pairs(900))).orderBy(Keys.column(2).asLong()).partitioning(bounds).run();
    assertThat(parts()).isEqualTo(stockParts);
  }

  @Test
  void partitionFileHasNoEqualKeysAndFollowsTheComparator() throws Exception {
    List<String> lines = new ArrayList<>(Collections.nCopies(90, "m\t"));
    lines.add("z\t");
    Job job = plainJob(input(lines), FileInputFormat.SPLIT_MAXSIZE, 100);
    job.setInputFormatClass(KeyValueTextInputFormat.class);
    job.setOutputKeyClass(Text.class);
    job.setMapOutputKeyClass(Text.class);
    for (int direction = 0; direction < 2; direction++) {
      job.setNumReduceTasks(4);
      assertThat(PartitionFiles.write(job, Samplers.auto(), path(temp.resolve("b")))).isEqualTo(2);
      runStock(job);
      assertThat(lines()).isEqualTo(lines);
      job.setSortComparatorClass(ReversedText.class);
      Collections.reverse(lines);
    }
    job.setGroupingComparatorClass(SameYear.class);
    assertThatThrownBy(() -> PartitionFiles.write(job, Samplers.auto(), path("unused")))
        .hasMessageContaining("divide the groups");
  }

  static class ReversedText extends Backwards {
    @Override
    public int compare(Object left, Object right) {
      return ((Text) right).compareTo((Text) left);
    }
  }
}
