package dev.sortjobs.api.internal;

import static dev.sortjobs.api.RecordFormat.csv;
import static dev.sortjobs.api.RecordFormat.lines;
import static dev.sortjobs.api.RecordFormat.tsv;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.sun.management.ThreadMXBean;
import dev.sortjobs.api.BadValueException;
import dev.sortjobs.api.KeyWriter;
import dev.sortjobs.api.Keys;
import dev.sortjobs.api.RecordFormat;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.Charset;
import java.util.List;
import org.junit.jupiter.api.Test;

class RecordKeyEncoderTest {
  @Test
  void aBadValueIsShownOnOneLineWithItsColumn() {
    assertThat(refusal("a,n\n1,\"x\ny\"\n", csv(), "n:long")).startsWith("column 2 (n): 'x\\ny' ");
    assertThat(refusal("1\n" + "x".repeat(999), csv(), "1:long"))
        .startsWith("column 1: '" + "x".repeat(80) + "...' ");
  }

  @Test
  void aHeaderThatWasNotDeclaredIsSuggestedOnTheFirstLineOnly() {
    assertThat(refusal("\uFEFFteam,pts\na,1\n", csv(), "2:long")).contains("'pts'", "--header");
    assertThat(refusal("Scores\nteam,pts\na,1\n", csv(), "2:long")).contains("--header");
    assertThat(refusal("a,1\nb,x\n", csv(), "2:long")).doesNotContain("--header");
  }

  @Test
  void aRowWithoutTheKeysColumnIsBad() {
    assertThat(refusal("a,b,c\n1,2\n", csv(), "c"))
        .isEqualTo("column 3 (c): '1,2' has only 2 columns");
    assertThat(refusal("a,1\n", tsv(), "2")).contains("not a tab", "--separator");
    assertThat(refusal("1;a\n2\n", csv(), "1:long")).contains("not ','", "--separator");
    assertThat(refusal("a\t1\n", lines(), "2")).contains("LINES has no columns");
  }

  @Test
  void aRowWiderThanTheHeaderIsBadForKeysByName() throws IOException {
    String text = "city,n\nRome, IT,5\n";
    assertThat(refusal(text, csv(), "n")).contains("has 3 columns and the header has 2");
    assertThat(new ScannedFile(text, csv().header(), "3").keyValues()).containsExactly("5");
    assertThat(new ScannedFile("a,b,c\n1,2,3,,\n4,5\n", csv(), "b").keyValues())
        .containsExactly("2", "5");
  }

  @Test
  void quotedCellsThatTsvTearsApartAreBad() {
    String rows = "x\t1\n".repeat(200);
    for (String torn : List.of("\"a\tb\"\t2\n", "\"a\nb\"\t2\n", "a\t\"2\n3\"\n")) {
      assertThat(refusal("s\tn\n" + rows + torn, tsv().header(), "1")).contains("--format csv");
    }
    assertThat(refusal("a\t\"1\"\n", tsv(), "2:long")).contains("--format csv");
  }

  @Test
  void textMayStopInsideAByteRangeButANumberMayNot() throws IOException {
    assertThat(new ScannedFile("abcd\nab\n", lines(), "@2-4").keyValues())
        .containsExactly("bcd", "b");
    assertThat(refusal("12\n", lines(), "@2-4:long"))
        .isEqualTo("bytes 2-4: the record has only 2 bytes");
  }

  @Test
  void nullMarkersIgnoreSpacesAndQuotes() throws IOException {
    RecordFormat format = csv().charset(US_ASCII).nullIf("-", "§");
    assertThat(new ScannedFile(" - \n\"-\"\n?\nNA\n", format, "1").keyValues())
        .containsExactly("null", "null", "?", "NA");
  }

  @Test
  void recordsCostNoAllocation() throws IOException {
    Charset gbk = Charset.forName("GBK");
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    byte[] bytes = ("a|b|c\n" + "億|\"x\"\"y\"|7\n".repeat(100_000)).getBytes(gbk);
    for (RecordFormat kind : List.of(csv(), tsv())) {
      ScannedFile file = new ScannedFile(bytes, kind.separator("|").charset(gbk), "b");
      RecordKeyEncoder encoder = new RecordKeyEncoder(List.of(Keys.column("b")), file.top.layout());
      RecordScanner scanner = file.scan(2);
      KeyWriter key = new KeyWriter();
      long before = threads.getCurrentThreadAllocatedBytes();
      int records = 0;
      for (; scanner.next() && !encoder.isBlankRow(scanner); records++) {
        encoder.encode(scanner, key);
      }
      assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(8L * records);
      assertThat(records).isEqualTo(100_000);
    }
  }

  private static String refusal(String text, RecordFormat format, String key) {
    return catchThrowableOfType(
            BadValueException.class, () -> new ScannedFile(text, format, key).keyValues())
        .getMessage();
  }
}
