package dev.sortjobs.api.internal;

import static dev.sortjobs.api.RecordFormat.csv;
import static dev.sortjobs.api.RecordFormat.lines;
import static dev.sortjobs.api.RecordFormat.tsv;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sortjobs.api.RecordFormat;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileTopTest {
  private static final String HEADER = "date,team,pts,note\n";
  private static final String ROWS = "1,b,2,\n2,a,9,late\n3,a,10,\n";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "\uFEFF",
        "\n\n",
        "Scores\n",
        "Scores\n\n",
        "pts\n",
        "Scores,,,\n,,,\n",
        "Scores, 2024\n",
        "Scores, by team, 2024\n\n",
        "# Exported: 2024-03-09\n# Source: league\n",
        "Exported,2024-03-09\npts,total\n",
        "\"Scores,\nall teams\"\n"
      })
  void titlesStayAboveTheHeader(String title) throws IOException {
    for (String key : List.of("pts", "3")) {
      for (String separator : List.of(",", ";", "\t", "|")) {
        String top = (title + HEADER).replace(",", separator);
        ScannedFile file = new ScannedFile(top + ROWS.replace(",", separator), csv().header(), key);
        assertThat(file.preamble()).as("%s by %s", separator, key).isEqualTo(top);
        assertThat(file.keyValues()).containsExactly("2", "9", "10");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"Game,,Result,\n", "sep=,\n", "Scores, by team, in all, 2024\n\n"})
  void namesFindTheHeaderBelowRowsAsWideAsIt(String title) throws IOException {
    assertThat(new ScannedFile(title + HEADER + ROWS, csv(), "pts").preamble())
        .isEqualTo(title + HEADER);
  }

  @Test
  void aMistakenNameThatIsAValueMakesNoTitleOfTheRowsAboveIt() {
    assertThatThrownBy(() -> new ScannedFile(HEADER + ROWS, csv(), "late"))
        .hasMessageStartingWith("no column is named 'late'. The header has: date, team, pts, note")
        .hasMessageContaining("put a blank line above it");
    assertThatThrownBy(() -> new ScannedFile("fruit\npear\nfig\n", csv(), "pear"))
        .hasMessageContaining("The header has: fruit");
  }

  @Test
  void aWrongNameListsTheRealOnesWithTheirSeparatorSettled() {
    assertThatThrownBy(() -> new ScannedFile("Scores\n\nteam;pts\na;1,5\n", csv(), "points"))
        .hasMessage("no column is named 'points'. The header has: team, pts");
    assertThatThrownBy(() -> new ScannedFile("team:pts\na:1\n", csv(), "pts"))
        .hasMessageContaining("--separator");
    assertThatThrownBy(() -> new ScannedFile("Größe,n\n".getBytes(ISO_8859_1), csv(), "Größe"))
        .hasMessageContaining("not valid UTF-8")
        .hasMessageContaining("--charset");
  }

  @Test
  void namesMatchLooselyWhereThatIsUnambiguous() throws IOException {
    String text = "id,ID, Team\u00A0,Zoe\u0308,\"Unit\nprice\"\n1,2,3,4,5\n";
    assertThat(
            new ScannedFile(text, csv(), "ID", "id", "team", "zoë", "unit price")
                .top
                .layout()
                .keyColumns())
        .containsExactly(1, 0, 2, 3, 4);
    assertThatThrownBy(() -> new ScannedFile(text, csv(), "Id"))
        .hasMessageStartingWith("several columns are named 'Id', so give the key by its number");
  }

  @Test
  void decimalCommasDoNotPassForSeparators() throws IOException {
    for (String title : List.of("", "Prices, 2024\n")) {
      for (String key : List.of("price", "2")) {
        String text = title + "item;price\na;10,5\nb;9,75\n";
        assertThat(new ScannedFile(text, csv().header(), key).keyValues())
            .containsExactly("10,5", "9,75");
      }
    }
  }

  @Test
  void commasInASingleColumnDoNotSeparate() throws IOException {
    for (String key : List.of("address", "1")) {
      assertThat(
              new ScannedFile("address\n1 Elm, Ely\n2 Oak, Rye\n", tsv().header(), key).keyValues())
          .containsExactly("1 Elm, Ely", "2 Oak, Rye");
    }
  }

  @Test
  void aDeclaredSeparatorIsNeverReplaced() {
    assertThatThrownBy(() -> new ScannedFile("a;b\n1;2\n", csv().separator(","), "b"))
        .hasMessageContaining("no column is named 'b'");
  }

  @Test
  void theHeaderSettlesThatCellsAreQuoted() throws IOException {
    RecordFormat format = tsv().nullIf("-").headerInEveryPart();
    for (String text :
        List.of("city,n\n\"Rome, IT\",5\nx,-\n", "\"city\"\t\"n\"\n\"Rome\tIT\"\t5\nx\t-\n")) {
      ScannedFile file = new ScannedFile(text, format, "n");
      assertThat(file.keyValues()).containsExactly("5", "null");
      assertThat(file.top.layout().dialect().format().hasHeaderInEveryPart()).isTrue();
    }
    assertThat(new ScannedFile("\"a\nb\";\"n\"\n1;2\n", csv(), "n").keyValues())
        .containsExactly("2");
  }

  @Test
  void aByteOrderMarkIsKeptOnlyWithAHeader() throws IOException {
    ScannedFile named = new ScannedFile("\uFEFF\"n\"\n2\n1\n", csv(), "n");
    assertThat(named.preamble()).isEqualTo("\uFEFF\"n\"\n");
    ScannedFile numbered = new ScannedFile("\uFEFF2\n1\n", csv(), "1");
    assertThat(numbered.preamble()).isEmpty();
    assertThat(numbered.records()).containsExactly("2\n", "1\n");
  }

  @Test
  void filesWithNoRecordsAreRead() throws IOException {
    for (String text : List.of("", "\uFEFF", "\n\n", ",,\n")) {
      assertThat(new ScannedFile(text, csv(), "a").records()).isEmpty();
    }
    ScannedFile headerAlone = new ScannedFile("Title\r\na,b", csv(), "b");
    assertThat(headerAlone.preamble()).isEqualTo("Title\r\na,b\r\n");
    assertThat(headerAlone.records()).isEmpty();
  }

  @Test
  void aHeaderIsNeverCutShort() throws IOException {
    String wide = "column,".repeat(20_000) + "last\r\n";
    assertThat(new ScannedFile(wide + wide, csv(), "last").preamble()).isEqualTo(wide);
    assertThatThrownBy(() -> new ScannedFile("column,".repeat(200_000), csv().header(), "1"))
        .hasMessage("no header ends within the first 1 MiB");
    assertThatThrownBy(() -> new ScannedFile("a,\"b\n1,2\n", csv(), "a"))
        .hasMessageStartingWith("a quote opens here and is not closed");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16LE", "UTF-16BE"})
  void utf16IsRefusedByName(String charset) {
    for (String text :
        List.of(
            "b,2\r\na,1\r\n",
            "2\n1",
            "上海\t1\n北京\t2\n",
            "北京\n广州\n",
            "яма\nдом\n",
            ROWS.repeat(999))) {
      for (String mark : List.of("", "\uFEFF")) {
        byte[] bytes = (mark + text).getBytes(Charset.forName(charset));
        assertThatThrownBy(() -> new ScannedFile(bytes, lines()), text)
            .hasMessageStartingWith("the file is UTF-16");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"a\na\0\n\n", "ab\0\ncd\0\n", "a\0\nb\0\n", "a\0\0\0\t1\nb\0\0\0\t2\n"})
  void textWithNulBytesIsNotUtf16(String text) throws IOException {
    assertThat(String.join("", new ScannedFile(text, lines()).records())).isEqualTo(text);
  }

  @Test
  void packedFilesAreRefusedByName() throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (GZIPOutputStream gzip = new GZIPOutputStream(packed)) {
      gzip.write(ROWS.getBytes(UTF_8));
    }
    assertThatThrownBy(() -> new ScannedFile(packed.toByteArray(), csv()))
        .hasMessageContaining("gzip");
    assertThatThrownBy(() -> new ScannedFile("PK\3\4\24\0", csv()))
        .hasMessageContaining("workbook");
  }
}
