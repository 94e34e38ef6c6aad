package dev.sortjobs.hadoop;

import static dev.sortjobs.api.Keys.bytes;
import static dev.sortjobs.api.Keys.column;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sortjobs.api.BadRecords;
import dev.sortjobs.api.Key;
import dev.sortjobs.api.Keys;
import dev.sortjobs.api.Numbering;
import dev.sortjobs.api.RecordFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Small inputs on which hand-written sorts go wrong. A slash separates records. */
class RecordSortTest {
  private static final Key NUMBER = column(1).asLong();

  @TempDir Path folder;
  private final Configuration conf = TestFiles.conf();
  private int runs;

  @Test
  void sortsNumbersAcrossPartsBySampleOrByBounds() throws Exception {
    String rows = "10/9/100/1/1/2/3/1000/1000/999/888/10000".replaceAll("\\d+", "haha\t$0");
    String sorted = "1/1/2/3/9/10/100/888/999/1000/1000/10000".replaceAll("\\d+", "haha\t$0");
    Key key = column(2).asLong();

    assertThat(sort(total(key, 3), rows)).isEqualTo(sorted);
    assertThat(sizes()).containsExactly(4, 4, 4);
    assertThat(sort(total(key, 3).upperBounds(100, 1000), rows)).isEqualTo(sorted);
    assertThat(sizes()).containsExactly(7, 4, 1);
    sort(total(key, 3).upperBounds(new long[] {100, 1000}), rows);
    assertThat(sizes()).containsExactly(7, 4, 1);
    assertThat(sort(SortJobs.total().orderBy(key).lowerBounds("100", 1000L), rows))
        .isEqualTo(sorted);
    assertThat(sizes()).containsExactly(6, 3, 3);
  }

  @Test
  void boundsFollowTheDirectionAndMaySpanSeveralKeys() throws Exception {
    TotalSort sort =
        SortJobs.total()
            .orderBy(column(1).descending(), column(2).asLong())
            .upperBounds("c", List.of("b", 1));

    assertThat(sort(sort, "a\t1/b\t2/b\t1/c\t9/b\t1/d\t0"))
        .isEqualTo("d\t0/c\t9/b\t1/b\t1/b\t2/a\t1");
    assertThat(sizes()).containsExactly(2, 2, 2);
  }

  @Test
  void startsEachYearOfWeatherWithItsHottestReading() throws Exception {
    Path ncdc = Path.of("../../shared/data/ncdc");
    assumeTrue(Files.exists(ncdc), "The public data is absent");

    run(
        SortJobs.secondary()
            .groupBy(bytes(16, 19).asLong())
            .orderBy(bytes(88, 92).asLong().descending().nullIf("+9999"))
            .reducers(2)
            .input(ncdc.toString()));

    assertThat(sizes()).containsExactly(6565, 6565);
    assertThat(TestFiles.parts(output()))
        .map(part -> part.get(0).substring(15, 19) + part.get(0).substring(87, 92))
        .containsExactly("1901+0317", "1902+0244");
    assertThat(TestFiles.parts(output()).get(0).get(6564).substring(87, 92)).isEqualTo("+9999");
  }

  @ParameterizedTest
  @CsvSource({
    "1:long, 4, 1/1/1/1/1/1/1/2/3/4, 1/1/1/1/1/1/1/2/3/4",
    "1:long, 4, 9/4, 4/9",
    "1:desc, 2, a/b/m/y/z, z/y/m/b/a",
    "1:long, 2, -2000000000/2000000000/1/9223372036854775807/-9223372036854775808,"
        + " -9223372036854775808/-2000000000/1/2000000000/9223372036854775807",
    "1:double, 2, 0.7/0.2, 0.2/0.7",
    "1:long, 2, 4//7/1, 1/4/7/",
    "1:long:desc, 2, 4//7/1, 7/4/1/",
    "1:long:nulls-first, 2, 4//7/1, /1/4/7",
    "1:long:desc:nulls-first, 2, 4//7/1, /7/4/1",
    "1:double, 2, 8/NaN/1/-0.0/0.0/1e-3, -0.0/0.0/1e-3/1/8/NaN",
    "1:desc, 2, Ａ/😀/a, 😀/Ａ/a"
  })
  void ordersAwkwardValues(String key, int reducers, String rows, String sorted) throws Exception {
    assertThat(sort(total(Keys.parse(key), reducers), rows)).isEqualTo(sorted);
    assertThat(sizes()).hasSize(reducers);
  }

  @Test
  void putsATextBeforeItsPrefixWhenDescending() throws Exception {
    assertThat(sort(total(column(1).descending(), 2), "a/a\0/a")).isEqualTo("a\0/a/a");
  }

  @Test
  void groupsBothZerosTogether() throws Exception {
    SecondarySort sort =
        SortJobs.secondary().groupBy(column(1).asDouble()).numbering(Numbering.ROW_NUMBER);

    assertThat(sort(sort.reducers(3), "1/0.0/-0.0")).isEqualTo("0.0\t1/-0.0\t2/1\t1");
  }

  @Test
  void keepsTiesInInputOrderAcrossSplitsInEitherDirection() throws Exception {
    conf.setLong(FileInputFormat.SPLIT_MAXSIZE, 6);
    for (Key key : List.of(column(1), column(1).descending())) {
      assertThat(sort(total(key, 2).format(RecordFormat.csv()), "k,3/k,1/k,2"))
          .isEqualTo("k,3/k,1/k,2");
    }
  }

  @Test
  void leavesRecordsAsTheyWere() throws Exception {
    assertThat(sort(total(NUMBER, 2).format(RecordFormat.csv()), "007,0,1.50/002,0,2.0"))
        .isEqualTo("002,0,2.0/007,0,1.50");
  }

  @Test
  void sortsNothing() throws Exception {
    run(total(NUMBER, 3).input(TestFiles.write(folder.resolve("empty"), "")));
    assertThat(sizes()).containsExactly(0, 0, 0);

    run(total(NUMBER, 3).input(Files.createDirectory(folder.resolve("hollow")).toString()));
    assertThat(sizes()).containsExactly(0, 0, 0);

    assertThat(sort(total(column("n").asLong(), 3), "n\tm")).isEqualTo("n\tm");
    assertThat(sizes()).containsExactly(1, 0, 0);
  }

  @Test
  void namesTheNumberInTheHeader() throws Exception {
    TotalSort sort = total(column("n").asLong(), 2).numbering(Numbering.RANK);

    assertThat(sort(sort, "n;m\r/2;\"a\nb\"\r/1;c\r/1;d\r"))
        .isEqualTo("n;m;rank\r/1;c;1\r/1;d;1\r/2;\"a/b\";3\r");
  }

  @Test
  void putsTheNumberOfAShortRowUnderItsName() throws Exception {
    TotalSort sort = total(column("n").asLong(), 2).numbering(Numbering.ROW_NUMBER);

    assertThat(sort(sort, "n,a,b/2,\"x,y\"/1,c,d/3"))
        .isEqualTo("n,a,b,row_number/1,c,d,1/2,\"x,y\",,2/3,,,3");
  }

  @Test
  void followsAReducerCountThatIsChangedAfterBuilding() throws Exception {
    String input = TestFiles.write(folder.resolve("in"), "6\n5\n4\n3\n2\n1\n");
    Job job = total(NUMBER, 4).conf(conf).input(input).output(output().toString()).build();
    job.setNumReduceTasks(3);

    assertThat(job.waitForCompletion(false)).isTrue();
    assertThat(TestFiles.parts(output())).hasToString("[[1, 2], [3, 4], [5, 6]]");
  }

  @Test
  void refusesAChangedReducerCountThatTheBoundsContradict() throws Exception {
    Job job =
        total(NUMBER, 4)
            .upperBounds(1, 2, 3)
            .conf(conf)
            .input(TestFiles.write(folder.resolve("in"), "1\n"))
            .output(output().toString())
            .build();
    job.setNumReduceTasks(3);

    assertThatThrownBy(job::submit).hasMessageContainingAll("4 parts", "3 reducers");
  }

  @Test
  void failsOnABadRecordOrSkipsIt() throws Exception {
    assertThatThrownBy(() -> sort(total(NUMBER, 2), "7/x/3"))
        .isInstanceOf(SortException.class)
        .hasMessageStartingWith(folder.resolve("in") + ", line 2: column 1: 'x' ");
    assertThat(output()).doesNotExist();

    SortResult result =
        run(total(NUMBER, 2).badRecords(BadRecords.SKIP).input(folder.resolve("in").toString()));

    assertThat(TestFiles.lines(output())).containsExactly("3", "7");
    assertThat(result.badRecords()).isEqualTo(1);
    assertThat(result.shuffledBytes()).isPositive();
    assertThat(result.planningTime()).isPositive().isLessThan(result.totalTime());
    assertThat(result.toString())
        .matches("Sorted 2 records of 3 into 2 parts in \\d+\\.\\d s; 1 bad record");
  }

  @Test
  void weighsFilesBySize() throws Exception {
    TestFiles.write(folder.resolve("in/a"), "999999\n".repeat(10));
    TestFiles.write(
        folder.resolve("in/b"), IntStream.range(0, 100_000).mapToObj(String::valueOf).toList());

    assertEven(run(total(NUMBER, 4).input(folder.resolve("in").toString())), 4);
  }

  @Test
  void spreadsAHotKeyButNeverAGroup() throws Exception {
    List<String> rows =
        IntStream.range(0, 1000)
            .mapToObj(row -> (row % 10 == 0 ? "failed\t" : "ok\t") + row)
            .toList();
    String input = TestFiles.write(folder.resolve("in"), rows);
    List<String> sorted = rows.stream().sorted(Comparator.comparing(row -> row.charAt(0))).toList();

    assertEven(run(total(column(1), 4).input(input)), 4);
    assertThat(TestFiles.lines(output())).isEqualTo(sorted);

    run(SortJobs.secondary().groupBy(column(1)).reducers(4).input(input));
    assertThat(sizes()).containsExactlyInAnyOrder(100, 900, 0, 0);
    assertThat(TestFiles.lines(output())).isEqualTo(sorted);
  }

  @ParameterizedTest
  @ValueSource(strings = {"uniform", "presorted", "one key"})
  void balancesSixteenParts(String shape) throws Exception {
    Random random = new Random(16);
    List<String> rows = new ArrayList<>();
    for (int row = 0; row < 300_000; row++) {
      boolean hot = shape.equals("one key") && random.nextInt(10) > 0;
      rows.add(
          (shape.equals("presorted") ? row : hot ? 500_000 : random.nextInt(1_000_000)) + "\trow");
    }
    conf.setLong(FileInputFormat.SPLIT_MAXSIZE, 1 << 20);

    assertEven(run(total(NUMBER, 16).input(TestFiles.write(folder.resolve("in"), rows))), 16);
  }

  @Test
  void hashesKeysOverAllParts() throws Exception {
    List<String> rows = IntStream.range(0, 20_000).mapToObj(row -> "" + row * 4).toList();
    String input = TestFiles.write(folder.resolve("in"), rows);

    assertEven(run(SortJobs.partial().orderBy(NUMBER).reducers(4).input(input)), 4);
  }

  @Test
  void readsItsOwnCompressedFileWithEmptyPartsInIt() throws Exception {
    String input = TestFiles.write(folder.resolve("in"), "9\n1\n5\n");
    for (String name : List.of("joined.gz", "joined.bz2")) {
      String joined = folder.resolve(name).toString();
      total(NUMBER, 5)
          .upperBounds(0, 1, 2, 5)
          .singleFile()
          .conf(conf)
          .input(input)
          .output(joined)
          .run();

      run(total(NUMBER.descending(), 1).input(joined));
      assertThat(TestFiles.lines(output())).as(name).containsExactly("9", "5", "1");
    }
  }

  private static void assertEven(SortResult result, int parts) {
    assertThat(result.parts())
        .hasSize(parts)
        .allMatch(part -> part.records() <= 1.1 * result.inputRecords() / parts);
    assertThat(result.outputRecords()).isEqualTo(result.inputRecords());
  }

  private static TotalSort total(Key key, int reducers) {
    return SortJobs.total().orderBy(key).reducers(reducers);
  }

  private String sort(SortBuilder<?> sort, String rows) throws Exception {
    run(sort.input(TestFiles.write(folder.resolve("in"), rows.replace('/', '\n') + "\n")));
    String text = new String(TestFiles.bytes(output()), UTF_8);
    assertThat(text).endsWith("\n");
    return text.substring(0, text.length() - 1).replace('\n', '/');
  }

  private SortResult run(SortBuilder<?> sort) throws Exception {
    runs++;
    return sort.conf(conf).output(output().toString()).run();
  }

  private Path output() {
    return folder.resolve("out" + runs);
  }

  private List<Integer> sizes() throws IOException {
    return TestFiles.parts(output()).stream().map(List::size).toList();
  }
}
