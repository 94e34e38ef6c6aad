package dev.sortjobs.hadoop.user;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sortjobs.api.Samplers;
import dev.sortjobs.hadoop.PartitionFiles;
import dev.sortjobs.hadoop.SortBuilder;
import dev.sortjobs.hadoop.SortJobs;
import dev.sortjobs.hadoop.TestFiles;
import dev.sortjobs.hadoop.TotalSort;
import dev.sortjobs.hadoop.user.UserClasses.Backwards;
import dev.sortjobs.hadoop.user.UserClasses.ByNumber;
import dev.sortjobs.hadoop.user.UserClasses.SwapBack;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.junit.jupiter.api.Test;

/** What users' code sees of its task, and what happens when it fails. */
@SuppressWarnings("SameNameButDifferent") // Mappers and Reducers each have a Context.
class ContextTest extends UserJobsTestBase {
  static class CountingMapper extends ByNumber {
    @Override
    public void run(Context context) throws IOException, InterruptedException {
      context.getCounter("map", "run").increment(1);
      super.run(context);
    }

    @Override
    protected void setup(Context context) {
      FileSplit split = (FileSplit) context.getInputSplit();
      context.getCounter("map", "setup " + split.getPath().getName()).increment(split.getLength());
      context.getCounter("map", context.getMapOutputKeyClass().getName()).increment(1);
      context.getCounter("map", context.getConfiguration().get("own.setting")).increment(1);
      context.setStatus("set up");
    }

    @Override
    protected void cleanup(Context context) throws IOException, InterruptedException {
      context.write(new LongWritable(-1), new Text("cleanup"));
      context.getCounter("map", "reducers").increment(context.getNumReduceTasks());
      context
          .getCounter("map", "records")
          .increment(context.getCounter(TaskCounter.MAP_INPUT_RECORDS).getValue());
    }
  }

  static class CountingReducer extends SwapBack {
    @Override
    protected void setup(Context context) throws IOException, InterruptedException {
      context.write(
          new Text("setup"), new LongWritable(context.getTaskAttemptID().getTaskID().getId()));
    }

    @Override
    protected void cleanup(Context context) throws IOException, InterruptedException {
      Path work = FileOutputFormat.getWorkOutputPath(context);
      context.getCounter("reduce", "work " + work.getName().startsWith("attempt_")).increment(1);
      context.write(new Text("cleanup"), new LongWritable(0));
    }
  }

  private static List<String> ownCounters(Counters counters) {
    List<String> all = new ArrayList<>();
    for (String group : List.of("map", "reduce")) {
      counters.getGroup(group).forEach(each -> all.add(each.getName() + "=" + each.getValue()));
    }
    return all;
  }

  @Test
  void lifecycleSplitSettingsAndCountersAreThoseOfStockHadoop() throws Exception {
    TestFiles.write(temp.resolve("in/more"), pairs(100));
    input(pairs(200));
    Job job = plainJob(temp.resolve("in").toString(), "own.setting", "seen");
    job.setMapperClass(CountingMapper.class);
    job.setReducerClass(CountingReducer.class);
    job.setNumReduceTasks(3);
    List<String> counters = ownCounters(runStock(job));
    List<String> lines = lines();
    assertThat(counters).hasSize(8).contains("run=2", "records=300", "work true=3");

    TotalSort sort = SortJobs.total().from(job);
    for (int engine = 0; engine < 2; engine++) {
      assertThat(ownCounters(sort.output(newOutput()).run().counters())).isEqualTo(counters);
      assertThat(lines()).containsExactlyInAnyOrderElementsOf(lines);
      sort.sortComparator(Backwards.class);
    }
  }

  /** Adds to each number what three entries of the distributed cache hold. */
  static class CacheReader extends Mapper<LongWritable, Text, LongWritable, NullWritable> {
    private long shift;

    @Override
    @SuppressWarnings("deprecation")
    protected void setup(Context context) throws IOException {
      String link = context.getConfiguration().get("link");
      for (String file :
          List.of(link, link + ".zip/inner", context.getLocalCacheFiles()[1].toUri().getPath())) {
        shift += Long.parseLong(Files.readString(new File(file).toPath()));
      }
    }

    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      context.write(new LongWritable(column(line.toString(), 1) + shift), NullWritable.get());
    }
  }

  /** Adds the entries that {@link CacheReader} reads, and returns the name of the first link. */
  private String fillCache(Job job, String scheme) throws IOException {
    String link = "cache-" + UUID.randomUUID();
    try (var zip = new ZipOutputStream(Files.newOutputStream(temp.resolve("archive.zip")))) {
      zip.putNextEntry(new ZipEntry("inner"));
      zip.write("20000".getBytes(UTF_8));
    }
    TestFiles.write(temp.resolve("first"), "1000");
    TestFiles.write(temp.resolve("second"), "300000");
    String folder = scheme + "://" + temp.toUri().getRawPath();
    job.getConfiguration().set("link", link);
    job.addCacheFile(URI.create(folder + "first#" + link));
    job.addCacheFile(URI.create(folder + "second#" + link + "2"));
    job.addCacheArchive(URI.create(folder + "archive.zip#" + link + ".zip"));
    return link;
  }

  @Test
  void mapperReadsTheDistributedCacheInTasksAndInSampling() throws Exception {
    Job job = total(input(shuffled(pairs(300)))).mapper(CacheReader.class).build();
    fillCache(job, "file");
    assertThat(job.waitForCompletion(false)).isTrue();

    assertThat(lines()).isEqualTo(IntStream.range(321_000, 321_300).mapToObj(n -> "" + n).toList());
    assertEvenParts(0.05);
    assertThat(temp.resolve("first")).hasContent("1000");
    assertThat(job.getConfiguration().get(MRJobConfig.CACHE_LOCALFILES)).isNull();
  }

  /** Local files under a scheme that does not say so. */
  static class Elsewhere extends RawLocalFileSystem {
    @Override
    public URI getUri() {
      return URI.create("elsewhere:///");
    }
  }

  @Test
  void samplingFetchesTheCacheFromAnotherFileSystemAndRemovesItsLinks() throws Exception {
    Job job = plainJob(input(pairs(300)), "fs.elsewhere.impl", Elsewhere.class.getName());
    job.setMapperClass(CacheReader.class);
    job.setNumReduceTasks(3);
    String link = fillCache(job, "elsewhere");
    Path bounds = path(temp.resolve("bounds"));
    PartitionFiles.write(job, Samplers.auto(), bounds);
    assertThat(new File(".").list()).noneMatch(name -> name.startsWith(link));

    total(input(List.of("a\t321099", "b\t321100", "c\t321200")))
        .mapper(ByNumber.class)
        .partitioning(PartitionFiles.read(bounds, conf()))
        .run();
    assertEvenParts(0);
  }

  /** Finds its column by the name in the file's first line. */
  static class ByHeader extends Mapper<LongWritable, Text, IntWritable, NullWritable> {
    private int index = -1;

    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      if (offset.get() == 0) {
        index = List.of(line.toString().split("\t", -1)).indexOf("number");
      } else {
        context.write(new IntWritable(column(line.toString(), index)), NullWritable.get());
      }
    }
  }

  @Test
  void sampledMapperSeesTheHeaderOfItsFile() throws Exception {
    List<String> lines = new ArrayList<>(pairs(80_000));
    lines.add(0, "word\tnumber");
    total(input(lines), FileInputFormat.SPLIT_MINSIZE, 1 << 30).mapper(ByHeader.class).run();
    assertThat(lines()).hasSize(80_000);
    assertEvenParts(0.15);
  }

  /** Writes 100 MB for each line. */
  static class HugeGroup extends Mapper<LongWritable, Text, Text, BytesWritable> {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      BytesWritable value = new BytesWritable(new byte[100_000]);
      for (int written = 0; written < 1000; written++) {
        context.write(line, value);
      }
    }
  }

  static class SumOfLengths extends Reducer<Text, BytesWritable, Text, LongWritable> {
    @Override
    protected void reduce(Text key, Iterable<BytesWritable> values, Context context)
        throws IOException, InterruptedException {
      long sum = 0;
      for (BytesWritable value : values) {
        sum += value.getLength();
      }
      context.write(key, new LongWritable(sum));
    }

    public static void main(String[] args) throws Exception {
      SortJobs.total()
          .input(args[0])
          .output(args[1])
          .mapper(HugeGroup.class)
          .reducer(SumOfLengths.class)
          .reducers(2)
          .run();
    }
  }

  @Test
  void groupMayBeLargerThanTheHeap() throws Exception {
    Process sort =
        new ProcessBuilder(
                System.getProperty("java.home") + "/bin/java",
                "-Xmx64m",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                SumOfLengths.class.getName(),
                input(List.of("hot", "hot")),
                newOutput())
            .redirectErrorStream(true)
            .start();
    String log = new String(sort.getInputStream().readAllBytes(), UTF_8);
    assertThat(sort.waitFor()).as(log).isZero();
    assertThat(lines()).containsExactly("hot\t200000000");
  }

  static class Failing extends Reducer<LongWritable, Text, LongWritable, Text> {
    @Override
    protected void reduce(LongWritable key, Iterable<Text> values, Context context) {
      throw new IllegalStateException("own fault");
    }
  }

  static class Renumbering extends Reducer<LongWritable, Text, LongWritable, Text> {
    @Override
    protected void reduce(LongWritable key, Iterable<Text> values, Context context)
        throws IOException, InterruptedException {
      context.write(new LongWritable(1000 - key.get()), new Text());
    }
  }

  private static void assertFails(SortBuilder<?> sort, String... words) {
    assertThatThrownBy(sort::run).isInstanceOf(IOException.class).hasMessageContainingAll(words);
  }

  @Test
  void failuresOfUsersCodeComeWithTheirCause() throws Exception {
    String input = input(pairs(30));
    for (boolean compared : List.of(false, true)) {
      Supplier<TotalSort> sort =
          () ->
              compared
                  ? total(input).mapper(ByNumber.class).sortComparator(Backwards.class)
                  : total(input).mapper(ByNumber.class);
      assertFails(sort.get().reducer(Failing.class), "own fault");
      assertFails(sort.get().combiner(Failing.class), "own fault");
      assertThat(output()).doesNotExist();
      assertFails(
          sort.get().mapOutput(Text.class, Text.class), "Text", "LongWritable", "mapOutput");
    }
    assertFails(
        total(input).mapper(ByNumber.class).combiner(Renumbering.class), "Renumbering", "keys");
    input(List.of("a\t1", "b\tx"));
    assertFails(total(input).mapper(ByNumber.class), "Sampling", input, "\"x\"");
    assertFails(total(input).mapper(ByNumber.class).reducers(1), "\"x\"");
  }
}
