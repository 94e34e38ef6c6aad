package dev.sortjobs.hadoop;

import static dev.sortjobs.api.Keys.bytes;
import static dev.sortjobs.api.Keys.column;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;
import static java.util.Comparator.naturalOrder;
import static java.util.Comparator.nullsLast;
import static java.util.Comparator.reverseOrder;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.ibm.icu.text.Collator;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import de.siegmar.fastcsv.reader.NamedCsvRecordHandler;
import dev.sortjobs.api.Key;
import dev.sortjobs.api.RecordFormat;
import dev.sortjobs.api.internal.FileTop;
import dev.sortjobs.api.internal.Layout;
import dev.sortjobs.api.internal.RecordScanner;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Sorts published files, and compares with what FastCSV reads and the JDK's stable sort orders. */
class PublicDataTest {
  private static final Path DATA = Path.of("../../shared/data").toAbsolutePath().normalize();
  private static final Comparator<String> BY_BYTES =
      comparing(text -> text.getBytes(UTF_8), Arrays::compareUnsigned);

  @TempDir Path folder;
  private int jobs;

  @BeforeEach
  void needsTheData() {
    assumeTrue(Files.isDirectory(DATA));
  }

  @Test
  void birdStrikes() throws Exception {
    check(
        "birdstrikes.csv",
        comparing(row -> Long.parseLong(row.get("Cost Total $"))),
        column("Cost Total $").asLong());
    check(
        "birdstrikes.csv",
        byText("Origin State").thenComparing(row -> LocalDate.parse(row.get("Flight Date"))),
        column("Origin State"),
        column("Flight Date").asDate());
  }

  @Test
  void unemployment() throws Exception {
    Comparator<Map<String, String>> byRate =
        comparing(row -> new BigDecimal(row.get("rate")), reverseOrder());
    check(
        "unemployment.tsv",
        byRate.thenComparing(row -> Long.parseLong(row.get("id"))),
        column("rate").asDecimal().descending(),
        column("id").asLong());
  }

  @Test
  void cabinetTurnover() throws Exception {
    check(
        "cabinet-turnover.csv",
        byText("president")
            .thenComparing(
                row -> row.get("departure_day"),
                comparing(
                    day -> day.isEmpty() || day.equals("N/A") ? null : Long.valueOf(day),
                    nullsLast(naturalOrder()))),
        column("president"),
        column("departure_day").asLong());
  }

  @Test
  void countryCodes() throws Exception {
    check(
        "country-codes.csv",
        byText("Continent").thenComparing(byText("official_name_cn")),
        column("Continent"),
        column("official_name_cn"));
    check(
        "country-codes.csv",
        byText("Continent")
            .thenComparing(
                row -> row.get("official_name_cn"), Collator.getInstance(Locale.CHINESE)),
        column("Continent"),
        column("official_name_cn").collated(Locale.CHINESE));
  }

  @Test
  void weatherByYearAndTemperature() throws Exception {
    List<String> expected = new ArrayList<>();
    for (String name : List.of("ncdc/1901.gz", "ncdc/1902.gz")) {
      try (InputStream file = new GZIPInputStream(Files.newInputStream(DATA.resolve(name)))) {
        expected.addAll(new String(file.readAllBytes(), UTF_8).lines().toList());
      }
    }
    expected.sort(
        comparing((String line) -> line.substring(15, 19))
            .thenComparing(
                line ->
                    line.startsWith("+9999", 87) ? null : Integer.valueOf(line.substring(87, 92)),
                nullsLast(reverseOrder())));
    Path output = folder.resolve("weather");
    SortJobs.secondary()
        .conf(TestFiles.conf())
        .input(DATA.resolve("ncdc").toString())
        .output(output.toString())
        .groupBy(bytes(16, 19).asLong())
        .orderBy(bytes(88, 92).asLong().descending().nullIf("+9999"))
        .reducers(2)
        .run();
    List<String> sorted = TestFiles.lines(output);
    assertThat(sorted).hasSize(2 * 6565).isEqualTo(expected);
    assertThat(sorted.get(0)).matches(".{15}1901.{68}\\+0317.*");
    assertThat(sorted.get(6565)).matches(".{15}1902.{68}\\+0244.*");
  }

  @Test
  void csvSpectrumSortsByItsLastColumnAndHasTheValuesOfItsJson() throws Exception {
    List<Path> files;
    try (Stream<Path> listing = Files.list(DATA.resolve("csv-spectrum/csvs"))) {
      files = listing.toList();
    }
    int withJson = 0;
    for (Path file : files) {
      List<Map<String, String>> values = scan(Files.readAllBytes(file));
      String last = List.copyOf(values.get(0).keySet()).get(values.get(0).size() - 1);
      check(file.toString(), byText(last).reversed(), column(last).descending());
      Path json =
          DATA.resolve("csv-spectrum/json/" + file.getFileName().toString().replace("csv", "json"));
      if (Files.exists(json)) {
        TypeReference<List<Map<String, String>>> rows = new TypeReference<>() {};
        assertThat(values).isEqualTo(new ObjectMapper().readValue(json.toFile(), rows));
        withJson++;
      }
    }
    assertThat(withJson).isEqualTo(11);
  }

  private void check(String name, Comparator<Map<String, String>> order, Key... keys)
      throws Exception {
    Path output = folder.resolve("output" + jobs++);
    byte[] input = Files.readAllBytes(DATA.resolve(name));
    SortJobs.total()
        .conf(TestFiles.conf(FileInputFormat.SPLIT_MAXSIZE, Math.max(100, input.length / 3)))
        .input(DATA.resolve(name).toString())
        .output(output.toString())
        .orderBy(keys)
        .reducers(input.length > 1000 ? 3 : 2)
        .run();
    byte[] sorted = TestFiles.bytes(output);
    char separator = name.endsWith(".tsv") ? '\t' : ',';
    assertThat(parse(sorted, separator))
        .as(name)
        .isNotEmpty()
        .isEqualTo(parse(input, separator).stream().sorted(order).toList());
    assertThat(rawLines(sorted)).as(name).isEqualTo(rawLines(input));
  }

  private static Comparator<Map<String, String>> byText(String column) {
    return comparing(row -> row.get(column), BY_BYTES);
  }

  private static List<String> rawLines(byte[] file) {
    return new String(file, ISO_8859_1).lines().sorted().toList();
  }

  private static List<Map<String, String>> parse(byte[] file, char separator) throws IOException {
    try (CsvReader<NamedCsvRecord> reader =
        CsvReader.builder()
            .fieldSeparator(separator)
            .detectBomHeader(true)
            .build(
                NamedCsvRecordHandler.of(header -> header.allowDuplicateHeaderFields(true)),
                new ByteArrayInputStream(file))) {
      return reader.stream().map(NamedCsvRecord::getFieldsAsMap).toList();
    }
  }

  /** Returns the values that keys are made from. */
  private static List<Map<String, String>> scan(byte[] file) throws IOException {
    InputStream input = new ByteArrayInputStream(file);
    Layout layout = FileTop.read(input, RecordFormat.csv().header(), List.of()).layout();
    input.reset();
    input.skipNBytes(layout.dataStart());
    RecordScanner scanner = new RecordScanner(layout.dialect(), Integer.MAX_VALUE).open(input, 0);
    List<Map<String, String>> rows = new ArrayList<>();
    while (scanner.next()) {
      Map<String, String> row = new LinkedHashMap<>();
      for (int column = 0; column < scanner.columnCount(); column++) {
        scanner.selectColumn(column);
        int length = scanner.valueEnd() - scanner.valueStart();
        row.put(
            layout.columnNames().get(column),
            new String(scanner.valueBytes(), scanner.valueStart(), length, UTF_8));
      }
      rows.add(row);
    }
    return rows;
  }
}
