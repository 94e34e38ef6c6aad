package dev.sortjobs.hadoop.user;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sortjobs.hadoop.SortJobs;
import dev.sortjobs.hadoop.SortResult;
import dev.sortjobs.hadoop.TestFiles;
import dev.sortjobs.hadoop.TotalSort;
import dev.sortjobs.hadoop.user.UserClasses.Backwards;
import dev.sortjobs.hadoop.user.UserClasses.ByNumber;
import dev.sortjobs.hadoop.user.UserClasses.SameYear;
import dev.sortjobs.hadoop.user.UserClasses.SwapBack;
import dev.sortjobs.hadoop.user.UserClasses.ToYearTemp;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.MapFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.hadoop.io.serializer.JavaSerialization;
import org.apache.hadoop.io.serializer.WritableSerialization;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.chain.ChainMapper;
import org.apache.hadoop.mapreduce.lib.chain.ChainReducer;
import org.apache.hadoop.mapreduce.lib.input.CombineTextInputFormat;
import org.apache.hadoop.mapreduce.lib.input.KeyValueTextInputFormat;
import org.apache.hadoop.mapreduce.lib.input.MultipleInputs;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.mapreduce.lib.map.InverseMapper;
import org.apache.hadoop.mapreduce.lib.map.MultithreadedMapper;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.LazyOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.MapFileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.MultipleOutputs;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.apache.hadoop.mapreduce.lib.partition.HashPartitioner;
import org.apache.hadoop.mapreduce.lib.partition.InputSampler;
import org.junit.jupiter.api.Test;

/** Hadoop's input and output formats, and its library Mappers and Reducers. */
@SuppressWarnings("SameNameButDifferent") // Mappers and Reducers each have a Context.
class FormatsTest extends UserJobsTestBase {
  @Test
  void textDescendsAcrossParts() throws Exception {
    String input = input(List.of("a", "b", "m", "y", "z"));
    total(input).inputFormat(KeyValueTextInputFormat.class).descending().reducers(2).run();
    assertThat(lines()).containsExactly("z\t", "y\t", "m\t", "b\t", "a\t");
    assertThat(parts()).noneMatch(List::isEmpty);
  }

  @Test
  void sequenceFilesTellTheirTypesAndAreSampledInStretches() throws Exception {
    total(input(pairs(30_000)))
        .mapper(ByNumber.class)
        .outputFormat(SequenceFileOutputFormat.class)
        .run();
    total(output().toString()).inputFormat(SequenceFileInputFormat.class).descending().run();
    assertThat(lines())
        .isEqualTo(IntStream.range(-29_999, 1).mapToObj(n -> -n + "\tw" + -n).toList());
    assertEvenParts(0.1);
  }

  @Test
  void sequenceFilesOfOwnKeysChooseTheirEngineAtSubmission() throws Exception {
    partial(input(readings(600)))
        .mapper(ToYearTemp.class)
        .outputFormat(SequenceFileOutputFormat.class)
        .run();
    secondary(output().toString())
        .inputFormat(SequenceFileInputFormat.class)
        .groupingComparator(SameYear.class)
        .descending()
        .run();
    assertThat(lines().stream().map(line -> line.substring(0, line.lastIndexOf('\t'))))
        .containsExactlyElementsOf(
            readings(600).stream()
                .sorted(Comparator.comparing(line -> column(line, 1) - 1000 * column(line, 0)))
                .toList());
    assertEvenParts(0.25);
  }

  static class ToStrings extends Mapper<LongWritable, Text, Long, String> {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      context.write((long) column(line.toString(), 1), line.toString().split("\t", -1)[0]);
    }
  }

  @Test
  void keysAndValuesNeedNotBeWritables() throws Exception {
    String serializations =
        JavaSerialization.class.getName() + "," + WritableSerialization.class.getName();
    TotalSort sort =
        total(input(shuffled(pairs(90))), "io.serializations", serializations)
            .mapper(ToStrings.class)
            .keyFields(Long.class, (key, fields) -> fields.writeLong(key));
    sort.run();
    assertThat(lines()).isEqualTo(IntStream.range(0, 90).mapToObj(n -> n + "\tw" + n).toList());
  }

  @Test
  void mapFilesAnswerLookupsAndCanBeSortedAgain() throws Exception {
    partial(input(shuffled(pairs(500))))
        .mapper(ByNumber.class)
        .reducer(Negated.class)
        .outputFormat(MapFileOutputFormat.class)
        .run();
    MapFile.Reader[] readers = MapFileOutputFormat.getReaders(path(output()), conf());
    for (int number = 0; number < 500; number += 7) {
      assertThat(
              MapFileOutputFormat.getEntry(
                  readers, new HashPartitioner<>(), new LongWritable(number), new LongWritable()))
          .isEqualTo(new LongWritable(-number));
    }
    IOUtils.closeStreams(readers);

    // An index has the types of these records, so reading it would go unnoticed.
    total(output().toString()).inputFormat(SequenceFileInputFormat.class).run();
    assertThat(lines()).isEqualTo(IntStream.range(0, 500).mapToObj(n -> n + "\t" + -n).toList());
  }

  static class Negated extends Reducer<LongWritable, Text, LongWritable, LongWritable> {
    @Override
    protected void reduce(LongWritable number, Iterable<Text> words, Context context)
        throws IOException, InterruptedException {
      context.write(number, new LongWritable(-number.get()));
    }
  }

  static class NumberFirst extends Mapper<Text, Text, LongWritable, Text> {
    @Override
    protected void map(Text number, Text word, Context context)
        throws IOException, InterruptedException {
      context.write(new LongWritable(Long.parseLong(number.toString())), word);
    }
  }

  @Test
  void multipleInputsUseTheirOwnFormatsAndMappersAndKeepTiesInFileOrder() throws Exception {
    Job job = plainJob(null);
    List<String> expected = new ArrayList<>();
    for (String name : List.of("d", "a", "c", "b")) {
      boolean swapped = name.equals("a") || name.equals("c");
      List<String> lines =
          IntStream.range(0, 300)
              .mapToObj(n -> swapped ? n + "\t" + name : name + "\t" + n)
              .toList();
      MultipleInputs.addInputPath(
          job,
          path(TestFiles.write(temp.resolve(name), shuffled(lines))),
          swapped ? KeyValueTextInputFormat.class : TextInputFormat.class,
          swapped ? NumberFirst.class : ByNumber.class);
    }
    for (int line = 0; line < 1200; line++) {
      expected.add(line / 4 + "\t" + "abcd".charAt(line % 4));
    }
    SortJobs.total().from(job).output(newOutput()).reducers(3).run();
    assertThat(lines()).isEqualTo(expected);
    assertEvenParts(0.05);
  }

  /** Sets odd numbers aside, under a name or under the path in the setting {@code aside}. */
  static class OddAside extends ByNumber {
    private MultipleOutputs<LongWritable, Text> outputs;

    @Override
    protected void setup(Context context) {
      outputs = new MultipleOutputs<>(context);
    }

    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      if (column(line.toString(), 1) % 2 == 0) {
        super.map(offset, line, context);
      } else {
        outputs.write("odd", line, null, context.getConfiguration().get("aside", "odd"));
      }
    }

    @Override
    protected void cleanup(Context context) throws IOException, InterruptedException {
      outputs.close();
    }
  }

  static class IntoFolders extends Reducer<LongWritable, Text, Text, LongWritable> {
    private MultipleOutputs<Text, LongWritable> outputs;

    @Override
    protected void setup(Context context) {
      outputs = new MultipleOutputs<>(context);
    }

    @Override
    protected void reduce(LongWritable number, Iterable<Text> words, Context context)
        throws IOException, InterruptedException {
      for (Text word : words) {
        outputs.write(word, number, number.get() % 4 + "/even");
      }
    }

    @Override
    protected void cleanup(Context context) throws IOException, InterruptedException {
      outputs.close();
    }
  }

  private Job withSideFiles(Object... settings) throws IOException {
    Job job = plainJob(input(pairs(400)), settings);
    job.setMapperClass(OddAside.class);
    MultipleOutputs.addNamedOutput(job, "odd", TextOutputFormat.class, Text.class, Text.class);
    job.setNumReduceTasks(3);
    return job;
  }

  /** Returns the lines of the visible files under a folder, by name without the task's number. */
  private static Map<String, List<String>> filesIn(java.nio.file.Path folder) throws IOException {
    Map<String, List<String>> files = new TreeMap<>();
    try (var all = Files.walk(folder)) {
      for (var file : all.filter(Files::isRegularFile).sorted().toList()) {
        if (!file.getFileName().toString().matches("[_.].*")) {
          String name = folder.relativize(file).toString().replaceAll("-\\d+$", "");
          files.computeIfAbsent(name, absent -> new ArrayList<>()).addAll(Files.readAllLines(file));
        }
      }
    }
    return files;
  }

  @Test
  void multipleOutputsAndLazyOutputGiveStockHadoopsFilesAlsoWhenOverwriting() throws Exception {
    Job job = withSideFiles();
    job.setReducerClass(IntoFolders.class);
    LazyOutputFormat.setOutputFormatClass(job, TextOutputFormat.class);
    job.setNumReduceTasks(1);
    runStock(job);
    Map<String, List<String>> expected = filesIn(output());
    assertThat(expected).containsOnlyKeys("odd-m", "0/even-r", "2/even-r");

    TotalSort sort = SortJobs.total().from(job).reducers(3).output(newOutput());
    assertThat(sort.run().parts()).allSatisfy(part -> assertThat(part.files()).hasSize(2));
    assertThat(filesIn(output())).isEqualTo(expected);
    TestFiles.write(output().resolve("stale-r-00000"), "old");
    sort.overwrite().run();
    assertThat(filesIn(output())).isEqualTo(expected);
    sort.sortComparator(Backwards.class).descending().run();
    assertThat(filesIn(output())).isEqualTo(expected);
  }

  @Test
  void samplingWritesNoSideFilesEvenOutsideTheOutput() throws Exception {
    Job job = withSideFiles("aside", temp.resolve("aside/odd"));
    SortJobs.total().from(job).output(newOutput()).run();
    assertThat(filesIn(temp.resolve("aside")).get("odd-m")).hasSize(200).doesNotHaveDuplicates();
    assertThat(lines()).hasSize(200);
  }

  @Test
  void singleFileRefusesToDropOrJoinSideFiles() throws Exception {
    TotalSort sort = SortJobs.total().from(withSideFiles()).singleFile().output(newOutput());
    assertThatThrownBy(sort::run).hasMessageContainingAll("singleFile()", "side files");
    assertThat(output()).doesNotExist();
  }

  @Test
  void chainedMappersAndReducers() throws Exception {
    Job job = plainJob(input(shuffled(pairs(3000))));
    Class<LongWritable> number = LongWritable.class;
    Class<Text> text = Text.class;
    Configuration none = new Configuration(false);
    ChainMapper.addMapper(job, ByNumber.class, number, text, number, text, none);
    ChainMapper.addMapper(job, InverseMapper.class, number, text, text, number, none);
    ChainMapper.addMapper(job, InverseMapper.class, text, number, number, text, none);
    ChainReducer.setReducer(job, Reducer.class, number, text, number, text, none);
    ChainReducer.addMapper(job, InverseMapper.class, number, text, text, number, none);
    SortJobs.total().from(job).output(newOutput()).reducers(3).run();
    assertThat(lines()).isEqualTo(pairs(3000));
    assertEvenParts(0.05);
  }

  @Test
  void multithreadedMapperOverCombinedSplits() throws Exception {
    Job job = plainJob(input(shuffled(pairs(2000))));
    job.setInputFormatClass(CombineTextInputFormat.class);
    job.setMapperClass(MultithreadedMapper.class);
    MultithreadedMapper.setMapperClass(job, ByNumber.class);
    job.setReducerClass(SwapBack.class);
    SortJobs.total().from(job).output(newOutput()).reducers(3).run();
    assertThat(lines()).isEqualTo(pairs(2000));
  }

  @Test
  void textOutputKeepsHadoopsSeparatorNameAndCompression() throws Exception {
    Job job =
        plainJob(
            input(pairs(50)), TextOutputFormat.SEPARATOR, " = ", "mapreduce.output.basename", "n");
    job.setMapperClass(ByNumber.class);
    FileOutputFormat.setOutputCompressorClass(job, GzipCodec.class);
    SortJobs.total().from(job).output(newOutput()).reducers(1).run();
    try (var text = new GZIPInputStream(Files.newInputStream(output().resolve("n-r-00000.gz")))) {
      assertThat(new String(text.readAllBytes(), UTF_8))
          .startsWith("0 = w0\n1 = w1\n")
          .hasLineCount(50);
    }
  }

  @Test
  void outputThatIsNoFileNeedsNoPath() throws Exception {
    SortResult result =
        SortJobs.total()
            .conf(conf())
            .input(input(pairs(50)))
            .mapper(ByNumber.class)
            .outputFormat(NullOutputFormat.class)
            .reducers(3)
            .run();
    assertThat(result.outputRecords()).isEqualTo(50);
    assertThat(result.parts()).isEmpty();
  }

  @Test
  void emptyInputGivesEmptyPartsOnBothEngines() throws Exception {
    total(input(List.of())).mapper(ByNumber.class).run();
    assertThat(parts()).hasSize(3).allMatch(List::isEmpty);
    String folder = Files.createDirectory(temp.resolve("empty")).toString();
    total(folder).mapper(ToYearTemp.class).sampler(new InputSampler.SplitSampler<>(9)).run();
    assertThat(parts()).hasSize(3).allMatch(List::isEmpty);
  }
}
