package dev.sortjobs.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sortjobs.api.Numbering;
import dev.sortjobs.api.Sampler;
import dev.sortjobs.api.Samplers;
import dev.sortjobs.hadoop.RandomSort.Expected;
import dev.sortjobs.hadoop.RandomSort.Mode;
import dev.sortjobs.hadoop.spec.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.BZip2Codec;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Whole jobs against the JDK's stable sort. {@code -Drounds=10} runs ten times as many seeds. */
class RecordSortPropertiesTest {
  private static final int ROUNDS = Integer.getInteger("rounds", 1);

  @TempDir Path folder;

  static LongStream sortSeeds() {
    return LongStream.range(0, 24L * ROUNDS);
  }

  /** One for each combination: 16 overall, 32 with groups, and 8 of these with parts unordered. */
  static LongStream operationSeeds() {
    return LongStream.range(0, 56L * ROUNDS);
  }

  @ParameterizedTest
  @MethodSource("sortSeeds")
  void sortsByteForByte(long seed) throws Exception {
    Random random = new Random(new SplittableRandom(seed).nextLong());
    int size = random.nextInt(8) == 0 ? random.nextInt(4) : random.nextInt(1500);
    check(new RandomSort(List.of(Mode.values()).get((int) (seed % 4)), size, random), random);
  }

  @ParameterizedTest
  @MethodSource("operationSeeds")
  void selectsAndNumbersInEveryCombination(long seed) throws Exception {
    Random random = new Random(new SplittableRandom(~seed).nextLong());
    int bits = (int) (seed % 56);
    Mode mode =
        bits < 16
            ? Mode.TOTAL
            : bits < 48 ? Mode.SECONDARY : bits == 49 ? Mode.PARTIAL : Mode.HASHED;
    RandomSort sort = new RandomSort(mode, 100 + random.nextInt(500), random);
    if ((bits & 1) != 0) {
      sort.unique();
    }
    if ((bits & 6) != 0) {
      sort.number(List.of(Numbering.values()).get((bits >> 1 & 3) - 1));
    }
    if (mode == Mode.HASHED ? random.nextBoolean() : mode == Mode.SECONDARY && bits >= 32) {
      sort.limitPerGroup(1 + random.nextInt(8));
    }
    if ((bits & 8) != 0) {
      sort.limit(random.nextInt(sort.expected().size() + 2));
    }
    check(sort, random);
  }

  /** Enough records for maps to drop most of them before sorting. */
  @ParameterizedTest
  @MethodSource("modesWithLimits")
  void cutsOnTheMapSide(Mode mode) throws Exception {
    RandomSort sort = new RandomSort(mode, 30_000, new Random(mode.name().hashCode()));
    if (sort.isGrouped()) {
      sort.limitPerGroup(2);
    } else {
      sort.limit(100);
    }
    Path input = Path.of(TestFiles.write(folder.resolve("in"), text(sort.rows)));

    SortResult result = run(sort, TestFiles.conf(), input, 3, false, "");

    assertThat(result.counters().findCounter(TaskCounter.SPILLED_RECORDS).getValue())
        .isEqualTo(result.outputRecords());
  }

  static List<Mode> modesWithLimits() {
    return List.of(Mode.TOTAL, Mode.SECONDARY, Mode.HASHED);
  }

  private void check(RandomSort sort, Random random) throws Exception {
    Path input = Files.createDirectory(folder.resolve("in"));
    int files = 1 + random.nextInt(3);
    int size = sort.rows.size();
    for (int file = 0; file < files; file++) {
      String name = sort.note(file + List.of("", "", "", ".gz", ".bz2").get(random.nextInt(5)));
      Compressed.write(
          input.resolve(name),
          text(sort.rows.subList(size * file / files, size * (file + 1) / files)));
    }
    Configuration conf = TestFiles.conf();
    conf.setLong(FileInputFormat.SPLIT_MAXSIZE, sort.note(50 + size * random.nextInt(12, 80)));
    if (random.nextBoolean()) {
      conf.set(Settings.RUN_BUFFER_BYTES, sort.note(random.nextInt(2, 12) + "k"));
    }
    conf.setBoolean(MRJobConfig.MAP_OUTPUT_COMPRESS, sort.note(random.nextInt(3) == 0));
    String extension = sort.note(List.of("", "", "", "", ".gz", ".bz2").get(random.nextInt(6)));
    boolean singleFile = sort.note(sort.mode != Mode.PARTIAL && random.nextInt(4) == 0);
    if (!extension.isEmpty() && !singleFile) {
      conf.setBoolean(FileOutputFormat.COMPRESS, true);
      Settings.setClass(
          conf,
          FileOutputFormat.COMPRESS_CODEC,
          extension.equals(".gz") ? GzipCodec.class : BZip2Codec.class);
    }
    if (sort.isOrdered()) {
      List<Sampler> samplers =
          List.of(
              Samplers.auto(),
              Samplers.random(0.1, 50),
              Samplers.split(20),
              Samplers.interval(0.1));
      ((OrderedSort<?>) sort.builder()).sampler(samplers.get(sort.note(random.nextInt(4))));
    }
    run(sort, conf, input, sort.note(1 + random.nextInt(6)), singleFile, extension);
  }

  private SortResult run(
      RandomSort sort,
      Configuration conf,
      Path input,
      int reducers,
      boolean singleFile,
      String extension)
      throws Exception {
    Path output = folder.resolve(singleFile ? "out" + extension : "out");
    if (singleFile) {
      ((OrderedSort<?>) sort.builder()).singleFile();
    }
    SortResult result =
        sort.builder()
            .conf(conf)
            .input(input.toString())
            .output(output.toString())
            .reducers(reducers)
            .run();

    List<Path> files = singleFile ? List.of(output) : TestFiles.partFiles(output);
    assertThat(files).hasSize(singleFile ? 1 : reducers).hasSameSizeAs(result.parts());
    List<List<String>> parts = new ArrayList<>();
    for (Path file : files) {
      assertThat(file.toString()).endsWith(extension);
      String text = Compressed.read(file);
      List<String> lines = text.isEmpty() ? List.of() : List.of(text.split("(?<=\n)", 0));
      SortResult.Part reported = result.parts().get(parts.size());
      assertThat(reported.records()).isEqualTo(lines.size());
      assertThat(reported.bytes()).isEqualTo(Files.size(file));
      assertThat(reported.files()).singleElement().asString().isEqualTo("file:" + file);
      parts.add(lines);
    }
    List<Expected> expected = sort.expected();
    assertParts(sort, parts, expected, singleFile);
    assertThat(result.inputRecords()).isEqualTo(sort.rows.size());
    assertThat(result.outputRecords()).isEqualTo(expected.size());
    return result;
  }

  private static void assertParts(
      RandomSort sort, List<List<String>> parts, List<Expected> expected, boolean joined) {
    List<String> all = parts.stream().flatMap(List::stream).toList();
    List<String> wanted = expected.stream().map(Expected::line).toList();
    assertThat(sort.isOrdered() ? all : all.stream().sorted().toList())
        .as("%s", sort)
        .isEqualTo(sort.isOrdered() ? wanted : wanted.stream().sorted().toList());
    if (sort.mode == Mode.TOTAL) {
      return;
    }
    Map<String, Object> groups =
        expected.stream().collect(Collectors.toMap(Expected::line, Expected::group));
    for (List<String> part : parts) {
      // Joined parts that were in no order among themselves leave only each group in order.
      List<Object> inPart = part.stream().map(groups::get).distinct().toList();
      Set<Object> members = new HashSet<>(inPart);
      assertThat(part)
          .as("whole groups, in order: %s", sort)
          .isEqualTo(
              wanted.stream()
                  .filter(line -> members.contains(groups.get(line)))
                  .sorted(
                      Comparator.comparing(line -> joined ? inPart.indexOf(groups.get(line)) : 0))
                  .toList());
    }
  }

  private static String text(List<RandomSort.Row> rows) {
    return rows.stream().map(RandomSort.Row::line).collect(Collectors.joining());
  }
}
