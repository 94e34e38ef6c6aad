package dev.sortjobs.api.internal;

import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.sortjobs.api.RecordFormat;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecordBoundariesTest {
  private static final int[] LOOKBACKS = {1, 3, 11, 4096};

  @Test
  void randomCsvCutAtEveryOffsetAgreesWithFastCsv() throws IOException {
    Random random = new Random(4180);
    for (int round = 0; round < 500; round++) {
      char separator = ",;\t".charAt(round % 3);
      String text = randomCsv(random, separator, 1 + random.nextInt(12));
      ScannedFile file = new ScannedFile(text, RecordFormat.csv().separator("" + separator));
      List<List<String>> expected = readWithFastCsv(text, separator);
      RecordBoundaries boundaries = boundaries(file, text, LOOKBACKS[random.nextInt(4)]);
      RecordScanner scanner = file.scan(Integer.MAX_VALUE);
      for (int cut = 0; cut <= text.length(); cut++) {
        List<List<String>> rows = new ArrayList<>();
        readPiece(file, scanner, 0, cut, rows);
        readPiece(file, scanner, boundaries.firstAtOrAfter(cut), text.length(), rows);
        assertThat(rows).as("%s cut at %s", text, cut).isEqualTo(expected);
      }
    }
  }

  @Test
  void recordsThatCrossTheScannersReadsAgreeWithFastCsv() throws IOException {
    Random random = new Random(7111);
    for (int round = 0; round < 40; round++) {
      String text = randomCsv(random, ',', round == 0 ? 30_000 : 1500);
      assertThat(new ScannedFile(text, RecordFormat.csv()).cells())
          .isEqualTo(readWithFastCsv(text, ','));
    }
  }

  @Test
  void inMalformedCsvNoPieceBeforeTheFaultStartsAtAWrongPlace() throws IOException {
    Random random = new Random(99);
    int malformed = 0;
    for (int round = 0; round < 2000; round++) {
      String text = randomText(random, "\"\",,\n\n a", 40);
      ScannedFile file = new ScannedFile(text, RecordFormat.csv());
      List<Long> starts = new ArrayList<>();
      try {
        RecordScanner scanner = file.scan(0);
        do {
          starts.add(scanner.nextOffset());
        } while (scanner.nextOffset() < text.length() && scanner.next());
      } catch (MalformedFileException fault) {
        malformed++;
      }
      RecordBoundaries boundaries = boundaries(file, text, LOOKBACKS[round % 3]);
      long cut = 0;
      for (long start : starts) {
        for (; cut <= start && start < text.length(); cut++) {
          assertThat(boundaries.firstAtOrAfter(cut)).as("%s at %s", text, cut).isEqualTo(start);
        }
      }
    }
    assertThat(malformed).isBetween(200, 1800);
  }

  @Test
  void aQuotedCellThatHoldsWholeRowsIsNotTakenForThem() throws IOException {
    String first = "1,\"" + "7,\"\"\"\",x\n".repeat(5000) + "\"\n";
    String text = first + "2,b\n";
    RecordBoundaries boundaries = boundaries(new ScannedFile(text, RecordFormat.csv()), text, 4096);
    for (int cut = 1; cut < first.length(); cut += 997) {
      assertThat(boundaries.firstAtOrAfter(cut)).isEqualTo(first.length());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"1,\"a,\nb\",c\n", "1,\"\",c\n", "1,12\",c\n", "1,b,c\n"})
  void ordinaryCsvIsNotReadFromItsStart(String row) throws IOException {
    String text = row.repeat(100_000);
    ScannedFile file = new ScannedFile(text, RecordFormat.csv());
    List<Long> seeks = new ArrayList<>();
    RecordBoundaries.Seekable watched =
        offset -> {
          seeks.add(offset);
          return file.at(offset);
        };
    RecordBoundaries boundaries = new RecordBoundaries(watched, text.length(), file.top.layout());
    long start = 90_000L * row.length();
    for (int back = 0; back < row.length(); back++) {
      assertThat(boundaries.firstAtOrAfter(start - back)).isEqualTo(start);
    }
    assertThat(seeks).allMatch(offset -> offset > start - 8192);
  }

  @Test
  void aSampleDoesNotFollowALongLineBeyondItsStretch() throws IOException {
    String text = "x".repeat(100_000) + "\ny\n";
    ScannedFile file = new ScannedFile(text, RecordFormat.tsv());
    InputStream rest = file.at(99);
    RecordBoundaries boundaries =
        new RecordBoundaries(at -> rest, text.length(), file.top.layout());
    assertThat(boundaries.likelyFirstAtOrAfter(100, 1000)).isEqualTo(text.length());
    assertThat(rest.available()).isEqualTo(text.length() - 1000);
  }

  @Test
  void linesAndFixedLengthRecordsStartWhereTheLastEnded() throws IOException {
    String text = "a\"b\r\n\r\ncde";
    RecordBoundaries lines = boundaries(new ScannedFile(text, RecordFormat.tsv()), text, 1);
    RecordBoundaries fixed =
        boundaries(new ScannedFile(text, RecordFormat.fixedLength(5)), text, 1);
    long[] lineStarts = {0, 5, 5, 5, 5, 5, 7, 7};
    long[] fixedStarts = {0, 5, 5, 5, 5, 5, 10, 10};
    for (int cut = 0; cut < lineStarts.length; cut++) {
      assertThat(lines.firstAtOrAfter(cut)).isEqualTo(lineStarts[cut]);
      assertThat(fixed.firstAtOrAfter(cut)).isEqualTo(fixedStarts[cut]);
    }
    assertThat(lines.firstAtOrAfter(8)).isGreaterThanOrEqualTo(text.length());
  }

  private static RecordBoundaries boundaries(ScannedFile file, String text, int lookback) {
    return new RecordBoundaries(file::at, text.length(), file.top.layout(), lookback);
  }

  private static void readPiece(
      ScannedFile file, RecordScanner scanner, long from, long to, List<List<String>> rows)
      throws IOException {
    if (from < to) {
      scanner.open(file.at(from), from);
      while (scanner.nextOffset() < to && scanner.next()) {
        rows.add(file.cells(scanner));
      }
    }
  }

  private static List<List<String>> readWithFastCsv(String text, char separator)
      throws IOException {
    try (CsvReader<CsvRecord> reader =
        CsvReader.builder()
            .fieldSeparator(separator)
            .skipEmptyLines(false)
            .allowExtraFields(true)
            .allowMissingFields(true)
            .ofCsvRecord(text)) {
      return reader.stream().map(CsvRecord::getFields).toList();
    }
  }

  private static String randomCsv(Random random, char separator, int rows) {
    String lineEnd = List.of("\n", "\r\n").get(random.nextInt(2));
    StringBuilder text = new StringBuilder();
    for (int row = 0; row < rows; row++) {
      for (int cells = 1 + random.nextInt(4); cells > 0; cells--) {
        text.append(
            switch (random.nextInt(4)) {
              case 0 -> randomText(random, "ab ", 10);
              case 1 -> "5" + randomText(random, "a\" ", 3);
              default -> randomQuotedCell(random, separator);
            });
        text.append(cells > 1 ? "" + separator : row < rows - 1 ? lineEnd : "");
      }
    }
    return text + (rows == 1 || random.nextBoolean() ? lineEnd : "");
  }

  /** Has no CR without an LF: FastCSV 4.1 loses a cell after one inside quotes. */
  private static String randomQuotedCell(Random random, char separator) {
    String value = randomText(random, "a\"\n\n\r " + separator, 6).replace("\r", "\r\n");
    return '"' + value.replace("\"", "\"\"") + '"';
  }

  private static String randomText(Random random, String alphabet, int longest) {
    StringBuilder text = new StringBuilder();
    for (int left = random.nextInt(longest + 1); left > 0; left--) {
      text.append(alphabet.charAt(random.nextInt(alphabet.length())));
    }
    return text.toString();
  }
}
