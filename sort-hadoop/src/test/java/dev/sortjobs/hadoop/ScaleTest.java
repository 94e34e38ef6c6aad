package dev.sortjobs.hadoop;

import static dev.sortjobs.api.Keys.column;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;

import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Shows that memory stays bounded. The Maven profile {@code long} runs it under a small heap. */
@Tag("long")
class ScaleTest {
  private static final long HEAP_BYTES = 128 << 20;

  @TempDir Path folder;

  @BeforeAll
  static void theHeapIsSmall() {
    assertThat(Runtime.getRuntime().maxMemory()).isLessThanOrEqualTo(HEAP_BYTES);
  }

  @Test
  void tenThousandSmallFilesShareAFewMaps() throws Exception {
    List<String> rows = new ArrayList<>();
    Random random = new Random(1);
    for (int file = 10_000; file < 20_000; file++) {
      rows.add(random.nextInt(100) + "\tfile " + file);
      TestFiles.write(folder.resolve("in/" + file + ".tsv"), rows.get(rows.size() - 1));
    }

    SortResult result = sort(SortJobs.total()).orderBy(column(1)).reducers(1).run();

    rows.sort(Comparator.comparing(row -> row.substring(0, row.indexOf('\t'))));
    assertIterableEquals(rows, TestFiles.lines(folder.resolve("out")));
    assertThat(result.counters().findCounter(TaskCounter.SHUFFLED_MAPS).getValue())
        .isBetween(1L, 100L);
  }

  @Test
  void aGroupLargerThanTheHeapStreamsThroughAReducer() throws Exception {
    int rows = 3_000_017;
    String padding = "x".repeat(90);
    try (BufferedWriter input = Files.newBufferedWriter(folder.resolve("in"))) {
      for (long row = 0; row < rows; row++) {
        // A stride that shares no factor with the count gives each number once.
        input.write("all\t" + row * 1_000_003 % rows + "\t" + padding + "\n");
      }
    }
    assertThat(Files.size(folder.resolve("in"))).isGreaterThan(2 * HEAP_BYTES);

    sort(SortJobs.secondary())
        .groupBy(column(1))
        .orderBy(column(2).asLong())
        .reducer(CountInOrder.class)
        .run();

    assertThat(TestFiles.lines(folder.resolve("out"))).containsExactly("all\t" + rows);
  }

  static final class CountInOrder extends Reducer<Text, Text, Text, LongWritable> {
    @Override
    protected void reduce(Text group, Iterable<Text> rows, Context context)
        throws IOException, InterruptedException {
      long count = 0;
      for (Text row : rows) {
        if (!row.toString().startsWith("all\t" + count++ + "\t")) {
          throw new IOException("Row " + count + " is " + row);
        }
      }
      context.write(group, new LongWritable(count));
    }
  }

  private <B extends SortBuilder<B>> B sort(B builder) {
    return builder
        .conf(TestFiles.conf())
        .input(folder.resolve("in").toString())
        .output(folder.resolve("out").toString());
  }
}
