package dev.sortjobs.hadoop;

import static dev.sortjobs.api.Keys.column;
import static dev.sortjobs.hadoop.TestFiles.conf;
import static dev.sortjobs.hadoop.TestFiles.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sortjobs.api.Key;
import dev.sortjobs.api.Samplers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExplainTest {
  @TempDir Path folder;
  private String input;

  /** About 40% of the rows have the key 5000. */
  @BeforeEach
  void writeInput() throws IOException {
    Random random = new Random(1);
    List<String> rows = new ArrayList<>();
    for (int row = 0; row < 50_000; row++) {
      rows.add((random.nextInt(5) < 2 ? 5000 : random.nextInt(10_000)) + "\t" + row);
    }
    input = write(folder.resolve("in.tsv"), rows);
  }

  private Explanation assertForetells(SortBuilder<?> builder) throws Exception {
    Explanation explanation = builder.conf(conf()).input(input).explain();
    SortResult result = builder.output(folder.resolve("out").toString()).overwrite().run();
    assertThat(result.parts()).hasSize(explanation.reducers());
    for (int part = 0; part < explanation.reducers(); part++) {
      assertThat(explanation.partShares().get(part))
          .isCloseTo(result.parts().get(part).records() / 50_000.0, within(0.03));
    }
    return explanation;
  }

  @Test
  void foretellsPartSizesAndHotKeys() throws Exception {
    Key key = column(1).asLong();
    assertThat(assertForetells(SortJobs.total().orderBy(key).reducers(4)).report())
        .containsPattern(
            "Hot key +\\(5000\\) has (39|40|41)% of the records, which the bounds divide");
    assertThat(assertForetells(SortJobs.secondary().groupBy(key).reducers(4)).report())
        .containsPattern("Hot group \\(5000\\) .* all in one part");
    assertForetells(SortJobs.partial().orderBy(key).reducers(3));
  }

  @Test
  void showsThatASamplerIsPoorOnOrderedInput() throws Exception {
    Explanation explanation =
        assertForetells(
            SortJobs.total().orderBy(column(2).asLong()).sampler(Samplers.split(300)).reducers(3));
    assertThat(explanation.partShares().get(2)).isGreaterThan(0.9);
  }

  @Test
  void showsKeysValuesAndBoundsAndWritesNothing() throws Exception {
    String days =
        write(folder.resolve("days.csv"), "day,n\n3/9/2024,1\nsoon,2\n1/2/2023,3\n5/5/2025,4\n");
    Explanation explanation =
        SortJobs.total()
            .conf(conf())
            .input(days)
            .output(folder.resolve("out").toString())
            .orderBy(column("day").asDay("M/d/yyyy"))
            .upperBounds("12/31/2024")
            .explain();
    assertThat(explanation.report().lines())
        .containsSubsequence(
            "Format    csv separated by ',', with a header",
            "Key       column 'day' as day(M/d/yyyy)",
            "Example   (2024-03-09)  from  3/9/2024,1",
            "Reducers  2, by ranges of keys",
            "       0  " + "#".repeat(30) + "  66.7%  through (2024-12-31)",
            "Hot key   none")
        .anyMatch(line -> line.contains("fails the sort: column 1 (day): 'soon'"));
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("in.tsv", "days.csv");
  }

  static class FirstColumn extends Mapper<LongWritable, Text, Text, Text> {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      context.write(new Text(line.toString().split("\t", -1)[0]), line);
    }
  }

  static class Backwards extends Text.Comparator {
    @Override
    public int compare(byte[] left, int from, int length, byte[] right, int start, int size) {
      return super.compare(right, start, size, left, from, length);
    }
  }

  @Test
  void explainsAMappersKeysOnEitherEngine() throws Exception {
    TotalSort sort = SortJobs.total().mapper(FirstColumn.class).reducers(3);
    assertThat(assertForetells(sort).report()).contains("io.Text", "encoded keys", "(5000) has");
    sort = SortJobs.total().mapper(FirstColumn.class).sortComparator(Backwards.class).reducers(3);
    assertThat(assertForetells(sort).report()).contains("Hadoop's own sort", "all in one part");
    assertThat(
            SortJobs.partial()
                .conf(conf())
                .input(input)
                .mapper(FirstColumn.class)
                .reducers(2)
                .explain()
                .report())
        .contains("not estimated: a Hadoop Partitioner decides");
  }
}
