package dev.sortjobs.hadoop;

import static dev.sortjobs.api.Keys.column;
import static dev.sortjobs.hadoop.TestFiles.conf;
import static dev.sortjobs.hadoop.TestFiles.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sortjobs.api.Grouping;
import dev.sortjobs.api.Groupings;
import dev.sortjobs.api.Key;
import dev.sortjobs.api.KeyType;
import dev.sortjobs.api.KeyTypes;
import dev.sortjobs.api.KeyWriter;
import dev.sortjobs.api.Keys;
import dev.sortjobs.api.RecordFormat;
import dev.sortjobs.api.SortKey;
import dev.sortjobs.api.internal.FileTop;
import dev.sortjobs.api.internal.Layout;
import dev.sortjobs.api.internal.RecordKeyEncoder;
import dev.sortjobs.api.internal.RecordScanner;
import dev.sortjobs.hadoop.io.JobPaths;
import dev.sortjobs.hadoop.io.Manifest;
import dev.sortjobs.hadoop.io.ManifestFile;
import dev.sortjobs.hadoop.io.ManifestOrder;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ManifestTest {
  /** Users keep manifests, so this file never changes: a new format gets a new version. */
  private static final Path GOLDEN = Path.of("src/test/resources/manifest-v1.json");

  @TempDir Path folder;

  private <B extends SortBuilder<B>> B sort(B builder, String name, String text)
      throws IOException {
    return builder
        .conf(conf())
        .input(write(folder.resolve(name), text))
        .output(folder.resolve("out").toString())
        .overwrite();
  }

  private Manifest read() throws IOException {
    return ManifestFile.read(JobPaths.parse(folder.resolve("out").toString()), conf())
        .orElseThrow();
  }

  @Test
  void matchesTheGoldenFile() throws Exception {
    String text =
        "city;temp\r\nOslo;-1,5\r\n\"Rome\";?\r\nOslo;3\r\nBern;" + "0".repeat(140_000) + "\r\n";
    sort(SortJobs.secondary(), "in.csv", text)
        .format(RecordFormat.csv().separator(";").decimalComma().nullIf("-"))
        .groupBy(column("city"))
        .orderBy(column(2).asDecimal().descending().nullsFirst().nullIf("?"), Keys.bytes(1, 2))
        .upperBounds("Oslo", "Paris")
        .unique()
        .run();
    assertThat(folder.resolve("out/_manifest.json")).hasSameTextualContentAs(GOLDEN);
    assertThat(folder.resolve("out/_index/part-r-00000"))
        .hasBinaryContent(new byte[] {0, 0, 0, 0, 0, 0, 0, 11});
    assertThat(SortJobs.verify(folder.resolve("out").toString()).conf(conf()).run().records())
        .isEqualTo(4);
  }

  @Test
  void bringsBackEveryBuiltInTypeWithTheSameKeys() throws Exception {
    List<Key> keys = new ArrayList<>();
    List<List<String>> rows = List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    BiConsumer<KeyType, String> add =
        (type, values) -> {
          Key key = column(keys.size() + 1).as(type);
          keys.add(keys.size() % 2 == 0 ? key : key.descending().nullsFirst());
          for (int row = 0; row < rows.size(); row++) {
            rows.get(row).add(values.split("\\|", -1)[row]);
          }
        };
    add.accept(KeyTypes.text(), "b 10K x|A 9M y|\u00e4 -3 z");
    add.accept(KeyTypes.caseless(), "b|A|\u00c4");
    add.accept(KeyTypes.natural(), "a10|a2|a02");
    add.accept(KeyTypes.collated(Locale.forLanguageTag("sv-SE")), "\u00e4|z|a");
    add.accept(KeyTypes.collated(Locale.forLanguageTag("de-u-co-phonebk")), "\u00e4|af|ad");
    add.accept(KeyTypes.longs(), "10|-2|");
    add.accept(KeyTypes.doubles(), "1e3|NaN|-0.0");
    add.accept(KeyTypes.decimals(), "1.50|10|NA");
    add.accept(KeyTypes.named("double(grouped)"), "1,234|2|3");
    add.accept(KeyTypes.named("decimal(grouped)"), "1,234|2|3");
    for (KeyType type :
        List.of(KeyTypes.dates(), KeyTypes.years(), KeyTypes.months(), KeyTypes.days())) {
      add.accept(type, "2024-03-09T10:00Z|1969-12-31|");
    }
    String pattern = "M/d/yyyy '(x)'";
    for (KeyType type :
        List.of(
            KeyTypes.dates(pattern),
            KeyTypes.years(pattern),
            KeyTypes.months(pattern),
            KeyTypes.days(pattern))) {
      add.accept(type, "3/9/2024 (x)|12/31/1969 (x)|");
    }
    for (String spec : List.of("1", "2,2nr", "-k2,2h", "1.2b,2.2bf", "1r,1d", "1,1i")) {
      for (String separator : Arrays.asList(null, " ", "\t", ")", "r", ",")) {
        keys.add(Keys.gnu(spec, separator));
      }
    }
    keys.add(Keys.bytes(2, 3).descending());
    keys.add(Keys.wholeRecord());
    List<String> lines = rows.stream().map(row -> String.join("\t", row)).toList();
    sort(SortJobs.total(), "in.tsv", String.join("\n", lines))
        .orderBy(keys.toArray(new Key[0]))
        .run();

    assertThat(read().keys())
        .map(Key::toString)
        .isEqualTo(keys.stream().map(Key::toString).toList());
    assertThat(keysOf(lines, read().keys())).isEqualTo(keysOf(lines, keys));
  }

  private static List<SortKey> keysOf(List<String> lines, List<Key> keys) throws IOException {
    byte[] text = String.join("\n", lines).getBytes(UTF_8);
    Layout layout = FileTop.read(new ByteArrayInputStream(text), RecordFormat.tsv(), keys).layout();
    RecordScanner scanner = new RecordScanner(layout.dialect(), layout.columnsNeeded());
    RecordKeyEncoder encoder = new RecordKeyEncoder(keys, layout);
    List<SortKey> encoded = new ArrayList<>();
    for (scanner.open(new ByteArrayInputStream(text), 0); scanner.next(); ) {
      KeyWriter key = new KeyWriter();
      encoder.encode(scanner, key);
      encoded.add(key.toKey());
    }
    assertThat(encoded).hasSameSizeAs(lines);
    return encoded;
  }

  private record NamedLikeOurs(String name) implements KeyType {
    @Override
    public void encode(byte[] field, int from, int to, KeyWriter key) {
      key.writeBytes(field, from, to);
    }
  }

  @Test
  void bringsBackBuiltInGroupingsAndMistakesNoCustomTypeForOurs() throws Exception {
    Grouping grouping = Groupings.firstCharacters(2);
    sort(SortJobs.secondary(), "in", "abc\n")
        .orderBy(column(1).as(new NamedLikeOurs("long")))
        .groupBy(grouping)
        .run();
    assertThat(read().grouping()).isEqualTo(grouping);
    assertThat(read().keys().get(0).type()).isEqualTo(new ManifestOrder.AbsentType("long"));
  }

  @Test
  void refusesANewerVersionAndABrokenFile() throws Exception {
    Path manifest = folder.resolve("out/_manifest.json");
    write(manifest, Files.readString(GOLDEN).replace("\"version\" : 1", "\"version\" : 2"));
    assertThatThrownBy(this::read).hasMessageContaining("its version is 2");
    write(manifest, Files.readString(GOLDEN).substring(0, 200));
    assertThatThrownBy(this::read).hasMessageStartingWith("Cannot read " + manifest);
  }
}
