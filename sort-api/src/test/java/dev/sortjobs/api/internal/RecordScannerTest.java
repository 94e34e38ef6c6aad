package dev.sortjobs.api.internal;

import static dev.sortjobs.api.RecordFormat.csv;
import static dev.sortjobs.api.RecordFormat.fixedLength;
import static dev.sortjobs.api.RecordFormat.lines;
import static dev.sortjobs.api.RecordFormat.tsv;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.sortjobs.api.RecordFormat;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RecordScannerTest {
  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void theLastLineGetsTheFilesLineEnd(String lineEnd) throws IOException {
    ScannedFile file = new ScannedFile("\"a\nb\",10" + lineEnd + "c,1", csv(), "2");
    assertThat(file.records()).containsExactly("\"a\nb\",10" + lineEnd, "c,1" + lineEnd);
    assertThat(file.keyValues()).containsExactly("10", "1");
  }

  @Test
  void mixedLineEndsStayAsTheyAreAndOutOfKeys() throws IOException {
    ScannedFile file = new ScannedFile("a\t1\r\nb\t2\nc\t3\r", tsv(), "2");
    assertThat(file.records()).containsExactly("a\t1\r\n", "b\t2\n", "c\t3\r\n");
    assertThat(file.keyValues()).containsExactly("1", "2", "3");
  }

  @Test
  void aQuoteAfterSpacesOpensACell() throws IOException {
    assertThat(new ScannedFile("1, \"a, \"\"b\"\"\" , x \"y\"\n", csv()).cells())
        .containsExactly(List.of("1", " a, \"b\" ", " x \"y\""));
    assertThat(new ScannedFile("1  \"a b\"\n", csv().separator(" ")).cells())
        .containsExactly(List.of("1", "", "a b"));
  }

  @Test
  void quotesAreTextInTsv() throws IOException {
    assertThat(new ScannedFile("\"a\t\"b\"\n", tsv()).cells())
        .containsExactly(List.of("\"a", "\"b\""));
  }

  @Test
  void runsOfBlanksSeparate() throws IOException {
    assertThat(new ScannedFile("  a \t b\n \t\nc d\n", tsv().separatedByBlanks(), "2").keyValues())
        .containsExactly("b", "d");
    assertThat(new ScannedFile("a  \"b c\" d\n", csv().separatedByBlanks()).cells())
        .containsExactly(List.of("a", "b c", "d"));
  }

  @ParameterizedTest
  @CsvSource({
    "UTF-8, '::', a:é",
    "UTF-8, '、', a。あ",
    "UTF-8, '|', a}é",
    "GBK, '|', a億中",
    "GBK, '，', a億，中！",
    "GB18030, '0', a億😀À",
    "Shift_JIS, '|', aポｱ表",
    "Shift_JIS, '\\', aポｱ表",
    "Big5, '|', a四會",
    "EUC-JP, '|', aあ丂ｱ",
    "windows-1252, '§', aé€"
  })
  void separatorsAreWholeCharacters(String charset, String separator, String alphabet)
      throws IOException {
    int[] letters = alphabet.replace(separator, "").codePoints().toArray();
    Random random = new Random(28);
    List<List<String>> rows = new ArrayList<>();
    StringBuilder text = new StringBuilder();
    for (int row = 0; row < 1500; row++) {
      List<String> cells = new ArrayList<>();
      for (int left = 1 + random.nextInt(5); left > 0; left--) {
        int[] cell =
            random.ints(random.nextInt(4), 0, letters.length).map(i -> letters[i]).toArray();
        cells.add(new String(cell, 0, cell.length).replaceAll(":+", ":a"));
      }
      rows.add(cells);
      text.append(String.join(separator, cells)).append("\r\n");
    }
    RecordFormat format = tsv().charset(Charset.forName(charset)).separator(separator);
    ScannedFile file = new ScannedFile(text.toString().getBytes(Charset.forName(charset)), format);
    assertThat(file.cells()).isEqualTo(rows);
    RecordScanner firstColumnOnly = file.scan(1);
    for (List<String> row : rows) {
      assertThat(firstColumnOnly.next()).isTrue();
      assertThat(firstColumnOnly.width()).isEqualTo(row.size());
    }
  }

  @Test
  void aBrokenCharacterSwallowsNoSeparatorOrLineEnd() throws IOException {
    byte[] bytes = {(byte) 0x83, ';', '5', (byte) 0x83, '\n', 'a', ';', '6', '\n'};
    assertThat(new ScannedFile(bytes, tsv().separator(";").charset(Charset.forName("GBK"))).cells())
        .containsExactly(List.of("\uFFFD", "5\uFFFD"), List.of("a", "6"));
  }

  @Test
  void charsetsThatCannotBeDividedOrLackTheSeparatorAreRefused() {
    assertThatThrownBy(() -> csv().charset(UTF_16LE)).hasMessageContaining("UTF-16LE");
    assertThatThrownBy(() -> csv().separator("§").charset(US_ASCII))
        .hasMessage("The separator '§' cannot be written in US-ASCII");
    assertThatThrownBy(() -> csv().charset(US_ASCII).separator("§"))
        .hasMessage("The separator '§' cannot be written in US-ASCII");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "\n", "\n3,c\n", "\n3,\"c\"\n", "\n3,\"\"\n"})
  void anUnclosedQuoteIsAFaultWhereItOpens(String rest) {
    MalformedFileException fault = faultOf("1,\"a\"\n2,\"b" + rest, csv());
    assertThat(fault).hasMessageStartingWith("a quote opens here and is not closed");
    assertThat(fault.offset()).isEqualTo(8);
  }

  @Test
  void aRecordMayReachTheLimitAndNotPassIt() throws IOException {
    byte[] bytes = new byte[2 + RecordFormat.MAX_RECORD_BYTES + 2];
    Arrays.fill(bytes, (byte) 'x');
    bytes[1] = '\n';
    bytes[bytes.length - 3] = '\n';
    RecordScanner scanner = new ScannedFile(bytes, tsv()).scan(1);
    List<Integer> lengths = new ArrayList<>();
    while (scanner.next()) {
      lengths.add(scanner.end() - scanner.start());
    }
    assertThat(lengths).containsExactly(2, RecordFormat.MAX_RECORD_BYTES, 3);

    bytes[bytes.length - 3] = 'x';
    assertThatThrownBy(() -> new ScannedFile(bytes, tsv()).records())
        .hasMessage("the record is longer than the limit of 31 MiB");
    bytes[2] = '"';
    assertThatThrownBy(() -> new ScannedFile(bytes, csv()).records())
        .hasMessageContaining("not closed within the limit of 31 MiB");
  }

  @Test
  void fixedLengthRecordsTakeAnyBytesAndMustBeWhole() throws IOException {
    assertThat(new ScannedFile("a\n\"\r\n\0", fixedLength(3), "@1-1").records())
        .containsExactly("a\n\"", "\r\n\0");
    MalformedFileException fault = faultOf("abcd", fixedLength(3));
    assertThat(fault).hasMessage("the last record has 1 bytes instead of 3");
    assertThat(fault.offset()).isEqualTo(3);
  }

  @Test
  void blankLinesAreRecordsOnlyWhereTheyCanBeAValue() throws IOException {
    assertThat(new ScannedFile("a\n\nb\n", tsv(), "1").records()).hasSize(3);
    assertThat(new ScannedFile("n\na\n\nb\n", csv(), "n").records()).hasSize(3);
    assertThat(new ScannedFile("a\tb\n\n \n", lines(), "@1-1").records()).hasSize(3);
    assertThat(new ScannedFile("a,1\r\n\r\n \t\r\n,\r\n", csv(), "1").records())
        .containsExactly("a,1\r\n", ",\r\n");
    assertThat(new ScannedFile("x,y\n,\n\na,1\n,,\n", csv(), "x").records())
        .containsExactly("a,1\n");
  }

  @Test
  void countsBytesAsALoopDoes() {
    Random random = new Random(8);
    byte[] alphabet = {'\t', '\b', '\n', (byte) 0x89, 0};
    byte[] bytes = new byte[40 + Bytes.SLACK];
    for (int round = 0; round < 2000; round++) {
      int from = random.nextInt(20);
      int to = from + random.nextInt(21);
      int expected = 0;
      for (int at = 0; at < bytes.length; at++) {
        bytes[at] = alphabet[random.nextInt(alphabet.length)];
        expected += at >= from && at < to && bytes[at] == '\t' ? 1 : 0;
      }
      assertThat(Bytes.count(bytes, from, to, Bytes.repeated((byte) '\t'))).isEqualTo(expected);
    }
  }

  private static MalformedFileException faultOf(String text, RecordFormat format) {
    return catchThrowableOfType(
        MalformedFileException.class, () -> new ScannedFile(text, format).records());
  }
}
