package dev.sortjobs.hadoop;

import static dev.sortjobs.api.Keys.column;
import static dev.sortjobs.hadoop.TestFiles.conf;
import static dev.sortjobs.hadoop.TestFiles.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.collect.Iterables;
import dev.sortjobs.api.BadRecords;
import dev.sortjobs.api.Grouping;
import dev.sortjobs.api.Key;
import dev.sortjobs.api.KeyType;
import dev.sortjobs.api.Keys;
import dev.sortjobs.api.Numbering;
import dev.sortjobs.api.RecordFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.BZip2Codec;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VerifyTest {
  @TempDir Path folder;
  private Path output;
  private String input;

  @BeforeEach
  void writeInput() throws IOException {
    List<String> rows = new ArrayList<>();
    for (int row = 0; row < 300; row++) {
      rows.add("g" + row % 7 + "\t" + (1000 + row) + "\tword");
    }
    Collections.shuffle(rows, new Random(1));
    input = write(folder.resolve("in.tsv"), rows);
    output = folder.resolve("out");
  }

  private <B extends SortBuilder<B>> B sort(B builder) {
    return builder.conf(conf()).input(input).output(output.toString());
  }

  /** Makes three parts of 100 rows of 13 bytes, from 1000, 1100 and 1200. */
  private void sortByNumber() throws Exception {
    sort(SortJobs.total()).orderBy(column(2).asLong()).lowerBounds(1100, 1200).run();
  }

  private Verifier verify() {
    return verifyInSplits(1 << 20);
  }

  private Verifier verifyInSplits(int bytes) {
    return SortJobs.verify(output.toString()).conf(conf(FileInputFormat.SPLIT_MAXSIZE, bytes));
  }

  private Path part(int number) {
    return output.resolve("part-r-0000" + number);
  }

  private void edit(int part, Consumer<List<String>> change) throws IOException {
    List<String> lines = new ArrayList<>(Files.readAllLines(part(part)));
    change.accept(lines);
    write(part(part), lines);
  }

  private static List<String> problems(Verifier verifier) {
    return assertThrows(SortException.class, verifier::run).getMessage().lines().toList();
  }

  @Test
  void passesRightOutputInSplitsThatCutRecords() throws Exception {
    sortByNumber();
    Verification result = verifyInSplits(999).against(input).run();
    assertThat(result.records()).isEqualTo(300);
    assertThat(result.checked()).hasSize(3).contains("the same records as the input");
    assertThat(result.unchecked()).isEmpty();
  }

  @Test
  void namesTheFirstSwappedPairWithinASplitOrAcrossTwo() throws Exception {
    sortByNumber();
    edit(1, lines -> Collections.swap(lines, 49, 50));
    edit(1, lines -> Collections.swap(lines, 80, 81));
    edit(2, lines -> Collections.swap(lines, 1, 2));
    for (Verifier verifier : List.of(verify(), verifyInSplits(50 * 13))) {
      assertThat(problems(verifier).get(0))
          .isEqualTo(part(1) + ", line 51: out of order: (1149) follows (1150)");
    }
  }

  @Test
  void catchesADroppedRecordADuplicateAndAChangedByte() throws Exception {
    sortByNumber();
    edit(0, lines -> lines.remove(5));
    edit(1, lines -> lines.set(5, lines.get(4)));
    edit(2, lines -> lines.set(5, lines.get(5).replace("word", "ward")));
    assertThat(problems(verify().against(input)))
        .satisfiesExactly(
            each ->
                assertThat(each)
                    .isEqualTo(part(0) + ": the file has 1287 bytes, but the manifest says 1300"),
            each ->
                assertThat(each)
                    .isEqualTo(part(0) + ": the file has 99 records, but the manifest says 100"),
            each -> assertThat(each).startsWith(part(1) + ": the file has the checksum"),
            each -> assertThat(each).startsWith(part(2) + ": the file has the checksum"),
            each ->
                assertThat(each).isEqualTo("The output has 299 records, but the input has 300"));
  }

  @Test
  void catchesMissingAndExtraPartsAndAWrongKeyRange() throws Exception {
    sortByNumber();
    Files.move(part(1), part(7));
    edit(2, lines -> lines.set(99, "g0\t9999\tword"));
    assertThat(problems(verify()))
        .contains(
            part(1) + ": the file is missing",
            part(7) + ": the file is not in the manifest",
            part(2) + ": its last key, (9999), is not the manifest's");
  }

  @Test
  void checksWhatOtherToolsSortedByGivenKeysAndAgainstTheInput() throws Exception {
    sortByNumber();
    Files.delete(output.resolve("_manifest.json"));
    Verifier verifier = verify().orderBy(column(2).asLong()).against(input);
    assertThat(verifier.run().unchecked()).singleElement().asString().contains("no manifest");
    assertThat(problems(verify())).last().asString().contains("the whole record was taken");

    edit(1, lines -> lines.set(5, lines.get(4)));
    assertThat(problems(verifier))
        .containsExactly("The output has as many records as the input, but not the same ones");
    Files.move(part(0), part(3));
    assertThat(problems(verifier).get(0))
        .isEqualTo(
            part(3) + ", line 1: out of order: (1000) follows (1299), which ends " + part(2));
    assertThat(verify().orderBy(column(2).asLong()).partial().run().records()).isEqualTo(300);
    edit(1, lines -> lines.set(9, "g1\tten"));
    assertThat(problems(verifier).get(0)).startsWith(part(1) + ", line 10: column 2: 'ten'");
  }

  @Test
  void findsASplitGroupInOrderedFilesAndInUnorderedOnes() throws Exception {
    write(part(0), "a\t1\nb\t1\n");
    write(part(1), "b\t2\nc\t1\n");
    assertThat(problems(verify().groupBy(column(1))))
        .containsExactly(part(1) + ", line 1: the group (b) is split: it is also in " + part(0));
    write(part(1), "0\t1\na\t2\nc\t1\n");
    assertThat(problems(verify().groupBy(column(1)).partial()))
        .containsExactly(part(1) + ", line 2: the group (a) is split: it is also in " + part(0));
    write(part(1), "0\t1\nc\t1\nc\t2\nc\t3\n");
    assertThat(verifyInSplits(8).groupBy(column(1)).partial().run().checked())
        .contains("no group is in two files");
  }

  @Test
  void findsAGroupOutsideItsHashedPart() throws Exception {
    sort(SortJobs.secondary())
        .groupBy(column(1))
        .orderBy(column(2).asLong())
        .hashed()
        .reducers(2)
        .run();
    assertThat(verify().against(input).run().checked()).contains("no group is in two files");
    String moved = Files.readAllLines(part(1)).get(0);
    edit(
        0,
        lines -> {
          lines.add(moved);
          Collections.sort(lines);
        });
    int line = Files.readAllLines(part(0)).indexOf(moved) + 1;
    assertThat(problems(verify()).get(0))
        .startsWith(part(0) + ", line " + line + ": the key")
        .endsWith("its hash puts it in part 1");
  }

  @Test
  void allowsForTitlesHeadersBlankRowsBadRecordsAndALastLineWithNoEnd() throws Exception {
    write(
        folder.resolve("csv/a.csv"),
        "\uFEFFScores\r\n\r\nname,n,x\r\n\"b\nb\",2,\r\n\r\n,,\r\nq,bad,\r\nd,4,");
    write(folder.resolve("csv/b.csv"), "name,n,x\r\nc,3,\r\na,1,\r\n");
    input = folder.resolve("csv").toString();
    sort(SortJobs.total())
        .orderBy(column("n").asLong())
        .badRecords(BadRecords.SKIP)
        .upperBounds(0, 2)
        .run();
    Verification result = verifyInSplits(20).against(input).run();
    assertThat(result.records()).isEqualTo(4);
    assertThat(result.toString()).contains("less the bad ones that the sort left out: 1");
    assertThat(verify().orderBy(column("name")).run().records()).isEqualTo(4);
  }

  @Test
  void readsKeysWithoutTheAddedNumberAndRefusesToCompareThem() throws Exception {
    input = write(folder.resolve("same"), "a\n".repeat(12) + "a\t0\n");
    sort(SortJobs.total()).numbering(Numbering.ROW_NUMBER).run();
    assertThat(verify().run().records()).isEqualTo(13);
    assertThatThrownBy(verify().against(input)::run)
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageEndingWith("because the sort added a number to each record");
  }

  @Test
  void knowsThatKeysWereUnique() throws Exception {
    sort(SortJobs.total()).orderBy(column(1)).unique().run();
    assertThatThrownBy(verify().against(input)::run).hasMessageContaining("only the first record");
    edit(0, lines -> lines.set(2, lines.get(1)));
    assertThat(problems(verify()).get(0)).contains("line 3: the key (g1) is not unique");
  }

  @Test
  void checksCompressedPartsAndReportsATruncatedOne() throws Exception {
    sort(SortJobs.total()).conf(conf(FileOutputFormat.COMPRESS, true)).reducers(2).run();
    assertThat(verify().against(input).run().records()).isEqualTo(300);
    Path first = TestFiles.partFiles(output).get(0);
    Files.write(first, Arrays.copyOf(Files.readAllBytes(first), 100));
    assertThat(problems(verify())).anyMatch(each -> each.startsWith(first + ": cannot be read"));
  }

  private void assertVerifies(String name, String text, RecordFormat format, Key key, long records)
      throws Exception {
    input = write(folder.resolve(name), text);
    sort(SortJobs.total()).format(format).orderBy(key).reducers(2).overwrite().run();
    assertThat(verify().against(input).run().records()).as(name).isEqualTo(records);
  }

  @Test
  void readsPartsAsTheSortWroteThemWhateverTheirOwnTopsSuggest() throws Exception {
    assertVerifies("empty", "", RecordFormat.csv(), column("name"), 0);
    assertVerifies("returns", "b\r\ra\rc", RecordFormat.lines(), Keys.gnu("1r", null), 4);
    assertVerifies("marks", "a\n\uFEFFb\n", RecordFormat.tsv(), column(1), 2);
    assertVerifies(
        "headers",
        "k;v\n2;b\n1;a\n",
        RecordFormat.byExtension().headerInEveryPart(),
        column("k"),
        2);
  }

  @Test
  void checksBzip2Parts() throws Exception {
    sort(SortJobs.total())
        .conf(
            conf(
                FileOutputFormat.COMPRESS,
                true,
                FileOutputFormat.COMPRESS_CODEC,
                BZip2Codec.class.getName()))
        .run();
    assertThat(verify().run().records()).isEqualTo(300);
  }

  static class Count extends Reducer<Text, Text, Text, LongWritable> {
    @Override
    protected void reduce(Text key, Iterable<Text> rows, Context context)
        throws IOException, InterruptedException {
      context.write(key, new LongWritable(Iterables.size(rows)));
    }
  }

  @Test
  void saysWhatItCannotCheckOfAReducersOutput() throws Exception {
    sort(SortJobs.total()).orderBy(column(1)).reducer(Count.class).run();
    assertThat(verify().run().unchecked()).singleElement().asString().startsWith("order");
    assertThat(verify().orderBy(column(1)).run().unchecked()).isEmpty();
    assertThatThrownBy(verify().against(input)::run).hasMessageContaining("ran a Reducer");
    edit(0, lines -> Collections.swap(lines, 0, 1));
    assertThat(problems(verify())).singleElement().asString().contains("checksum");
  }

  @Test
  void needsCustomCodeToCheckTheOrder() throws Exception {
    KeyType lastDigit = (field, from, to, key) -> key.writeLong(field[to - 1]);
    Grouping.Derived parity = (key, group) -> group.writeLong(key.readLong() % 2);
    sort(SortJobs.secondary()).orderBy(column(2).as(lastDigit)).groupBy(parity).reducers(2).run();
    assertThat(verify().against(input).run().unchecked())
        .singleElement()
        .asString()
        .contains("customTypes");
    Verifier informed = verify().customTypes(lastDigit).customGrouping(parity);
    assertThat(informed.run().unchecked()).isEmpty();
    edit(0, Collections::reverse);
    assertThat(problems(informed).get(0)).contains("out of order");
  }
}
