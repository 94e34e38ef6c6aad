package dev.sortjobs.hadoop.user;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sortjobs.api.Groupings;
import dev.sortjobs.hadoop.SecondarySort;
import dev.sortjobs.hadoop.SortBuilder;
import dev.sortjobs.hadoop.SortJobs;
import dev.sortjobs.hadoop.TotalSort;
import dev.sortjobs.hadoop.keys.CompositeKey;
import dev.sortjobs.hadoop.spec.Settings;
import dev.sortjobs.hadoop.spec.SortSpec;
import dev.sortjobs.hadoop.user.UserClasses.Backwards;
import dev.sortjobs.hadoop.user.UserClasses.ByNumber;
import dev.sortjobs.hadoop.user.UserClasses.FirstHundred;
import dev.sortjobs.hadoop.user.UserClasses.NumberedGroups;
import dev.sortjobs.hadoop.user.UserClasses.NumberedLines;
import dev.sortjobs.hadoop.user.UserClasses.SameYear;
import dev.sortjobs.hadoop.user.UserClasses.ShowGroups;
import dev.sortjobs.hadoop.user.UserClasses.ToCompositeKey;
import dev.sortjobs.hadoop.user.UserClasses.ToYearTemp;
import dev.sortjobs.hadoop.user.UserClasses.Unruly;
import dev.sortjobs.hadoop.user.UserClasses.YearTemp;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.ByteWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.ShortWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.VIntWritable;
import org.apache.hadoop.io.VLongWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat;
import org.apache.hadoop.mapreduce.lib.map.InverseMapper;
import org.apache.hadoop.mapreduce.lib.map.TokenCounterMapper;
import org.apache.hadoop.mapreduce.lib.partition.KeyFieldBasedComparator;
import org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer;
import org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** The same classes run on stock Hadoop and on ours, with spills, and must do the same. */
class StockComparisonTest extends UserJobsTestBase {
  private static final Object[] SPILLS = {
    Settings.RUN_BUFFER_BYTES, "2k", MRJobConfig.MAP_SORT_SPILL_PERCENT, 0.01
  };
  private static final List<TaskCounter> RECORD_COUNTERS =
      List.of(
          TaskCounter.MAP_INPUT_RECORDS,
          TaskCounter.MAP_OUTPUT_RECORDS,
          TaskCounter.COMBINE_INPUT_RECORDS,
          TaskCounter.COMBINE_OUTPUT_RECORDS,
          TaskCounter.REDUCE_INPUT_GROUPS,
          TaskCounter.REDUCE_INPUT_RECORDS,
          TaskCounter.REDUCE_OUTPUT_RECORDS);

  private Counters stockCounters;
  private List<String> stockLines;

  private void runOnStock(Job job) throws Exception {
    stockCounters = runStock(job);
    stockLines = lines();
    assertThat(stockLines).isNotEmpty();
  }

  private Counters assertSameAsStock(SortBuilder<?> sort) throws Exception {
    Counters counters = sort.output(newOutput()).run().counters();
    assertThat(lines()).isEqualTo(stockLines);
    for (TaskCounter counter : RECORD_COUNTERS) {
      assertThat(count(counters, counter))
          .as(counter.name())
          .isEqualTo(count(stockCounters, counter));
    }
    return counters;
  }

  private static long count(Counters counters, TaskCounter counter) {
    return counters.findCounter(counter).getValue();
  }

  private static boolean isOnFastEngine(SortBuilder<?> sort) throws IOException {
    return SortSpec.of(sort.build().getConfiguration()).hasEncodedKeys();
  }

  private static long whole(Random random) {
    long[] edges = {Long.MIN_VALUE, Long.MAX_VALUE, Integer.MIN_VALUE, Integer.MAX_VALUE, 0, -1};
    return random.nextInt(8) == 0
        ? edges[random.nextInt(edges.length)]
        : random.nextLong() >> random.nextInt(64);
  }

  private static double real(Random random) {
    double[] edges = {0.0, -0.0, Double.NaN, 1 / 0.0, -1 / 0.0, Double.MIN_VALUE, Float.MAX_VALUE};
    return random.nextInt(8) == 0 ? edges[random.nextInt(edges.length)] : whole(random) / 8.0;
  }

  private static byte[] bytes(Random random) {
    byte[] alphabet = {0, 1, 2, 'a', 127, -128, -2, -1};
    byte[] bytes = new byte[random.nextBoolean() ? random.nextInt(4) : random.nextInt(20)];
    for (int at = 0; at < bytes.length; at++) {
      bytes[at] = alphabet[random.nextInt(alphabet.length)];
    }
    return bytes;
  }

  private static CompositeKey composite(Random random) {
    CompositeKey key = new CompositeKey().add("k" + random.nextInt(9)).descending();
    return (random.nextInt(9) == 0 ? key.addMissing() : key.add(real(random))).add(whole(random));
  }

  @TestFactory
  Stream<DynamicTest> everyStandardKeyInBothDirections() {
    Stream<Function<Random, Writable>> makers =
        Stream.of(
            random -> new Text(bytes(random)),
            random -> new BytesWritable(bytes(random)),
            random -> new LongWritable(whole(random)),
            random -> new IntWritable((int) whole(random)),
            random -> new ShortWritable((short) whole(random)),
            random -> new ByteWritable((byte) whole(random)),
            random -> new VLongWritable(whole(random)),
            random -> new VIntWritable((int) whole(random)),
            random -> new DoubleWritable(real(random)),
            random -> new FloatWritable((float) real(random)),
            random -> new BooleanWritable(random.nextBoolean()),
            random -> NullWritable.get(),
            StockComparisonTest::composite);
    return makers.map(
        maker ->
            DynamicTest.dynamicTest(
                maker.apply(new Random(1)).getClass().getSimpleName(), () -> compare(maker)));
  }

  private void compare(Function<Random, Writable> keys) throws Exception {
    Random random = new Random(1);
    Class<?> keyClass = keys.apply(random).getClass();
    String input = temp.resolve(keyClass.getSimpleName()).toString();
    for (String file : List.of("a", "b")) {
      try (SequenceFile.Writer writer =
          SequenceFile.createWriter(
              conf(),
              SequenceFile.Writer.file(path(input + "/" + file)),
              SequenceFile.Writer.keyClass(keyClass),
              SequenceFile.Writer.valueClass(VIntWritable.class))) {
        for (int record = 0; record < 500; record++) {
          writer.append(keys.apply(random), new VIntWritable(record));
        }
      }
    }
    Job job = plainJob(input, SPILLS);
    job.setInputFormatClass(SequenceFileInputFormat.class);
    job.setMapOutputKeyClass(keyClass);
    job.setMapOutputValueClass(VIntWritable.class);
    job.setReducerClass(ShowGroups.class);
    runOnStock(job);
    TotalSort sort = SortJobs.total().from(job).reducers(3);
    Counters counters = assertSameAsStock(sort);
    assertThat(count(counters, TaskCounter.SPILLED_RECORDS)).isGreaterThan(1000);
    assertThat(isOnFastEngine(sort.descending())).isTrue();

    Job backwards = Job.getInstance(job.getConfiguration());
    backwards.setSortComparatorClass(Backwards.class);
    runOnStock(backwards);
    assertSameAsStock(sort);
  }

  private Job weather(boolean composite) throws IOException {
    Job job = plainJob(input(readings(3000)), SPILLS);
    FileInputFormat.setMaxInputSplitSize(job, 15_000);
    job.setMapOutputValueClass(LongWritable.class);
    job.setReducerClass(ShowGroups.class);
    if (composite) {
      job.setMapperClass(ToCompositeKey.class);
      CompositeKey.groupByLeadingFields(job, 1);
    } else {
      job.setMapperClass(ToYearTemp.class);
      job.setMapOutputKeyClass(YearTemp.class);
      job.setGroupingComparatorClass(SameYear.class);
    }
    return job;
  }

  private static SecondarySort withKeyFields(Job job) {
    return SortJobs.secondary()
        .from(job)
        .keyFields(YearTemp.class, YearTemp::fields)
        .groupBy(Groupings.leadingFields(1))
        .reducers(3);
  }

  @Test
  void handWrittenKeyWithComparatorsOrWithDeclaredFields() throws Exception {
    Job job = weather(false);
    runOnStock(job);
    assertThat(stockLines).hasSize(30);
    SecondarySort compared = SortJobs.secondary().from(job).reducers(3);
    assertSameAsStock(compared);
    assertThat(isOnFastEngine(compared)).isFalse();
    SecondarySort declared = withKeyFields(job);
    assertSameAsStock(declared);
    assertThat(isOnFastEngine(declared)).isTrue();

    Job backwards = weather(false);
    backwards.setSortComparatorClass(Backwards.class);
    runOnStock(backwards);
    assertSameAsStock(SortJobs.secondary().from(backwards).reducers(3));
    assertSameAsStock(compared.descending());
    assertSameAsStock(declared.descending());
  }

  @Test
  void compositeKeyGroupsAlikeInPlainJobAndInOurs() throws Exception {
    Job job = weather(true);
    runOnStock(job);
    assertThat(stockLines).hasSize(30);
    SecondarySort sort = SortJobs.secondary().from(job).reducers(3);
    assertSameAsStock(sort);
    assertThat(isOnFastEngine(sort)).isTrue();
    assertSameAsStock(SortJobs.total().from(job).reducers(3));
    List<String> groups = stockLines;

    job.setNumReduceTasks(3);
    runOnStock(job);
    assertThat(stockLines).containsExactlyInAnyOrderElementsOf(groups);
    assertThat(parts()).noneMatch(List::isEmpty);
    assertSameAsStock(SortJobs.partial().from(job));

    job.setPartitionerClass(ByDecade.class);
    runOnStock(job);
    assertSameAsStock(SortJobs.partial().from(job));
  }

  static class ByDecade extends Partitioner<CompositeKey, Object> {
    @Override
    public int getPartition(CompositeKey key, Object value, int parts) {
      return (int) (key.getLong(0) / 10 % parts);
    }
  }

  @Test
  void hadoopsDecreasingComparatorTakesTheFastEngine() throws Exception {
    Job job = plainJob(input(readings(1000)), SPILLS);
    job.setMapperClass(ByNumber.class);
    job.setSortComparatorClass(LongWritable.DecreasingComparator.class);
    job.setReducerClass(ShowGroups.class);
    runOnStock(job);
    TotalSort sort = SortJobs.total().from(job).reducers(3);
    assertSameAsStock(sort);
    assertThat(isOnFastEngine(sort)).isTrue();
  }

  private Job wordCount(Object... settings) throws IOException {
    Job job = plainJob(input(readings(2000)), settings);
    job.setMapperClass(TokenCounterMapper.class);
    job.setReducerClass(IntSumReducer.class);
    job.setMapOutputKeyClass(Text.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(IntWritable.class);
    return job;
  }

  @Test
  void partialSortWithCombinerFillsTheSameParts() throws Exception {
    Job job = wordCount();
    job.setCombinerClass(IntSumReducer.class);
    job.setNumReduceTasks(3);
    runOnStock(job);
    List<List<String>> stockParts = parts();
    assertSameAsStock(SortJobs.partial().from(job));
    assertThat(parts()).isEqualTo(stockParts);

    job.setNumReduceTasks(1);
    job.setSortComparatorClass(Backwards.class);
    runOnStock(job);
    assertSameAsStock(SortJobs.total().from(job).reducers(3));
  }

  @Test
  void combinerRunsNeverOnceOrOftenWithTheSameOutput() throws Exception {
    runOnStock(wordCount());
    assertSameAsStock(SortJobs.total().from(wordCount()).reducers(3));
    List<Long> combined = new ArrayList<>();
    for (Job job : List.of(wordCount(), wordCount(SPILLS))) {
      TotalSort sort = SortJobs.total().from(job).combiner(IntSumReducer.class).reducers(3);
      Counters counters = sort.output(newOutput()).run().counters();
      assertThat(lines()).isEqualTo(stockLines);
      assertThat(count(counters, TaskCounter.COMBINE_INPUT_RECORDS)).isEqualTo(4000);
      combined.add(count(counters, TaskCounter.COMBINE_OUTPUT_RECORDS));
      assertThat(combined).endsWith(count(counters, TaskCounter.REDUCE_INPUT_RECORDS));

      sort.sortComparator(Backwards.class).descending().output(newOutput()).run();
      assertThat(lines()).isEqualTo(stockLines);
    }
    assertThat(combined.get(0)).isEqualTo(stockLines.size()).isLessThan(combined.get(1));
  }

  @Test
  void combinerInSecondarySortSeesWholeKeys() throws Exception {
    Job job = weather(false);
    job.getConfiguration().set(Settings.RUN_BUFFER_BYTES, "1m");
    job.getConfiguration().set(MRJobConfig.MAP_SORT_SPILL_PERCENT, "0.8");
    job.setCombinerClass(LongSumReducer.class);
    runOnStock(job);
    assertSameAsStock(withKeyFields(job));
  }

  @Test
  void recordCountersAreUpToDateInsideTasks() throws Exception {
    Job job = plainJob(input(pairs(5000)));
    job.setMapperClass(NumberedLines.class);
    job.setMapOutputKeyClass(LongWritable.class);
    job.setMapOutputValueClass(LongWritable.class);
    job.setReducerClass(NumberedGroups.class);
    runOnStock(job);
    assertSameAsStock(SortJobs.total().from(job));
    assertSameAsStock(SortJobs.total().from(job).sortComparator(Backwards.class).descending());
  }

  @Test
  void comparatorConfiguredThroughTheJob() throws Exception {
    Job job = plainJob(input(readings(500).stream().distinct().toList()));
    job.setMapperClass(InverseMapper.class);
    job.setMapOutputKeyClass(Text.class);
    job.setMapOutputValueClass(LongWritable.class);
    job.setSortComparatorClass(KeyFieldBasedComparator.class);
    KeyFieldBasedComparator.setKeyFieldComparatorOptions(job, "-k2,2nr -k1,1");
    runOnStock(job);
    assertSameAsStock(SortJobs.total().from(job).reducers(3));
    assertEvenParts(0.05);
  }

  @Test
  void reducersThatMarkSkipMutateOrStopEarly() throws Exception {
    Job job = weather(false);
    // Stock Hadoop leaves ties in no fixed order.
    input(readings(1000).stream().distinct().toList());
    job.setReducerClass(Unruly.class);
    runOnStock(job);
    assertSameAsStock(withKeyFields(job));
    assertSameAsStock(SortJobs.secondary().from(job).reducers(3));

    job.setReducerClass(FirstHundred.class);
    runOnStock(job);
    assertSameAsStock(withKeyFields(job).reducers(1));
    assertSameAsStock(SortJobs.secondary().from(job));
  }
}
