package dev.sortjobs.hadoop;

import static dev.sortjobs.api.Keys.column;
import static dev.sortjobs.hadoop.TestFiles.conf;
import static dev.sortjobs.hadoop.TestFiles.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sortjobs.api.Groupings;
import dev.sortjobs.api.Keys;
import dev.sortjobs.api.Numbering;
import dev.sortjobs.api.RecordFormat;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LookupTest {
  private static final int KEYS = 500;

  @TempDir Path folder;

  private record Row(int key, String text) {}

  /** A fifth of the rows have the key 100, and no row has a key that ends with 7. */
  private static List<Row> rows(int count, Function<Integer, String> spelling) {
    Random random = new Random(count);
    List<Row> rows = new ArrayList<>();
    while (rows.size() < count) {
      int key = random.nextInt(5) == 0 ? 100 : random.nextInt(KEYS);
      if (key % 10 != 7) {
        rows.add(new Row(key, spelling.apply(key) + rows.size()));
      }
    }
    return rows;
  }

  private <B extends SortBuilder<B>> B sort(B builder, String name, List<Row> rows)
      throws IOException {
    String input = write(folder.resolve(name), rows.stream().map(Row::text).toList());
    return builder.conf(conf()).input(input).output(folder.resolve("out").toString()).reducers(4);
  }

  private Lookup lookup() {
    return SortJobs.lookup(folder.resolve("out").toString()).conf(conf());
  }

  private static List<String> texts(Lookup lookup) throws IOException {
    try (Stream<Lookup.Found> records = lookup.records()) {
      return records.map(Lookup.Found::text).toList();
    }
  }

  private void assertFindsWhatFilteringDoes(List<Row> rows, Function<Integer, Object> value)
      throws IOException {
    List<Row> sorted = rows.stream().sorted(Comparator.comparingInt(Row::key)).toList();
    assertThat(texts(lookup())).isEqualTo(sorted.stream().map(Row::text).toList());
    Random random = new Random(1);
    for (int trial = 0; trial < 25; trial++) {
      int from = trial < 5 ? new int[] {0, 7, 100, KEYS - 1, KEYS}[trial] : random.nextInt(KEYS);
      int to = trial < 15 ? from : from + random.nextInt(150);
      assertThat(texts(lookup().from(value.apply(from)).to(value.apply(to))))
          .as("%s to %s", from, to)
          .isEqualTo(
              sorted.stream()
                  .filter(row -> row.key() >= from && row.key() <= to)
                  .map(Row::text)
                  .toList());
    }
  }

  private static long bytesRead() {
    return FileSystem.getGlobalStorageStatistics().get("file").getLong("bytesRead");
  }

  private void assertReadsAtMost(long bytes, int key) throws IOException {
    long before = bytesRead();
    assertThat(texts(lookup().key(key))).isNotEmpty();
    assertThat(bytesRead() - before).isBetween(1L, bytes);
  }

  @Test
  void searchesLinesAndReadsLittle() throws Exception {
    List<Row> rows = rows(40_000, key -> key + "\t" + "x".repeat(key % 150));
    sort(SortJobs.total(), "in.tsv", rows).orderBy(column(1).asLong()).reducers(6).run();
    assertFindsWhatFilteringDoes(rows, key -> key);
    assertReadsAtMost(120_000, 333);
  }

  @Test
  void searchesCsvWhoseQuotedLinesLookLikeRecords() throws Exception {
    List<Row> rows = rows(60_000, key -> key + ",\"" + "\n999,x,y\n0,x,y".repeat(key % 12) + "\",");
    sort(SortJobs.total(), "in.csv", rows).orderBy(column(1).asLong()).reducers(2).run();
    assertFindsWhatFilteringDoes(rows, key -> key);
    assertReadsAtMost(400_000, 480);

    Verifier verifier =
        SortJobs.verify(folder.resolve("out").toString())
            .conf(conf(FileInputFormat.SPLIT_MAXSIZE, 1_500_000));
    assertThat(verifier.run().records()).isEqualTo(rows.size());
    Path index = folder.resolve("out/_index/part-r-00001");
    Files.write(index, new byte[(int) Files.size(index)]);
    assertThatThrownBy(verifier::run).hasMessageStartingWith(index + ": the file has the checksum");
    assertThatThrownBy(() -> texts(lookup().key(480))).hasMessageContaining(index + " has changed");
    Files.delete(index);
    assertThat(texts(lookup().key(480))).isNotEmpty().allMatch(text -> text.startsWith("480,"));
  }

  @Test
  void searchesNumberedCsvBelowAHeader() throws Exception {
    List<Row> rows = new ArrayList<>(List.of(new Row(-1, "key,text,id")));
    rows.addAll(rows(50_000, key -> key + ",\"\n0,x,y,1\","));
    sort(SortJobs.total(), "in.csv", rows)
        .orderBy(column("key").asLong().descending())
        .numbering(Numbering.RANK)
        .reducers(1)
        .run();
    assertThat(lookup().header()).asString(UTF_8).isEqualTo("key,text,id,rank\n");
    for (int key = 0; key < KEYS; key += 31) {
      int wanted = key;
      long rank = 1 + rows.stream().filter(row -> row.key() > wanted).count();
      assertThat(texts(lookup().key(key)))
          .isEqualTo(
              rows.stream()
                  .filter(row -> row.key() == wanted)
                  .map(row -> row.text() + "," + rank)
                  .toList());
    }
    assertThatThrownBy(() -> texts(lookup().from(1).to(2))).hasMessageContaining("1 comes after 2");
  }

  @Test
  void findsKeysThatAreEqualAsFarAsTheManifestHoldsThem() throws Exception {
    Function<Integer, Object> value = key -> "p".repeat(300) + (1000 + key);
    List<Row> rows = rows(1000, key -> value.apply(key) + "\t");
    sort(SortJobs.total(), "in.tsv", rows).orderBy(column(1)).run();
    assertFindsWhatFilteringDoes(rows, value);
    assertThat(SortJobs.verify(folder.resolve("out").toString()).conf(conf()).run().records())
        .isEqualTo(1000);
  }

  @Test
  void mergesHashedPartsAndScansCompressedOnes() throws Exception {
    List<Row> rows = rows(2000, key -> key + "\t");
    sort(SortJobs.partial(), "in.tsv", rows)
        .conf(conf(FileOutputFormat.COMPRESS, true))
        .orderBy(column(1).asLong())
        .run();
    assertFindsWhatFilteringDoes(rows, key -> key);
  }

  @Test
  void findsLeadingKeysAndMissingValuesInOneHashedPart() throws Exception {
    List<Row> rows =
        IntStream.range(0, 60)
            .mapToObj(row -> new Row(0, "g" + row % 20 + "\t" + (row < 20 ? "" : row)))
            .toList();
    sort(SortJobs.secondary(), "in.tsv", rows)
        .groupBy(column(1))
        .orderBy(column(2).asLong())
        .hashed()
        .run();
    for (Path part : TestFiles.partFiles(folder.resolve("out"))) {
      if (!Files.readAllLines(part).contains("g3\t23")) {
        Files.delete(part);
      }
    }
    assertThat(texts(lookup().key("g3"))).containsExactly("g3\t23", "g3\t43", "g3\t");
    assertThat(texts(lookup().key(Arrays.asList("g3", null)))).containsExactly("g3\t");
    assertThat(texts(lookup().from(List.of("g3", 24)).to(List.of("g3", 50))))
        .containsExactly("g3\t43");
    assertThatThrownBy(() -> texts(lookup()))
        .isInstanceOf(UncheckedIOException.class)
        .hasMessageContaining("part-r-");
  }

  @Test
  void searchesFixedLengthRecordsInDerivedGroups() throws Exception {
    List<Row> rows =
        rows(9000, key -> (1000 + key) + " ").stream()
            .map(row -> new Row(row.key(), (row.text() + "    ").substring(0, 9)))
            .toList();
    sort(SortJobs.secondary(), "in", rows)
        .format(RecordFormat.fixedLength(10))
        .orderBy(Keys.bytes(1, 4).asLong())
        .groupBy(Groupings.buckets(10))
        .run();
    assertFindsWhatFilteringDoes(
        rows.stream().map(row -> new Row(row.key(), row.text() + "\n")).toList(),
        key -> 1000 + key);
  }

  @Test
  void refusesWhatItCannotSearch() throws Exception {
    assertThatThrownBy(() -> texts(lookup())).hasMessageEndingWith("it has no _manifest.json");
    sort(SortJobs.total(), "in.tsv", rows(10, key -> key + "\t"))
        .orderBy(column(1).asLong())
        .reducers(1)
        .run();
    assertThatThrownBy(() -> texts(lookup().key("ten")))
        .hasMessageContaining("column 1 as long: 'ten'");
    write(folder.resolve("out/part-r-00000"), "1\n");
    assertThatThrownBy(() -> texts(lookup())).hasMessageContaining("has changed since the sort");
  }
}
