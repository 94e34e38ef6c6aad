package dev.sortjobs.hadoop;

import static dev.sortjobs.api.RecordFormat.byExtension;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sortjobs.api.BadRecords;
import dev.sortjobs.api.Key;
import dev.sortjobs.api.Keys;
import dev.sortjobs.api.RecordFormat;
import dev.sortjobs.hadoop.cli.Main;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Sorts files as spreadsheets, databases and people write them. */
class EverydayFilesTest {
  @TempDir Path folder;
  private Path input;
  private Path output;

  @BeforeEach
  void nameTheFolders() throws IOException {
    input = Files.createDirectory(folder.resolve("input"));
    output = folder.resolve("output");
  }

  @Test
  void titleAndHeaderStayOnTop() throws Exception {
    for (String top : List.of("team,pts\n", "Scores\n\nteam,pts\n")) {
      write("a.csv", top + "b,2\na,9\na,10\n");
      assertThat(sorted(by("team", "pts:long:desc"))).isEqualTo(top + "a,10\na,9\nb,2\n");
    }
  }

  @Test
  void twoFilesInTinySplitsGiveOneHeader() throws Exception {
    write("a.csv", "id,name\n11,k\n1,a\n9,i\n3,c\n7,g\n5,e\n");
    write("b.csv", "\uFEFFID, Name\n2,b\n12,l\n4,d\n10,j\n6,f\n8,h");
    assertThat(sorted(inSplitsOf(16, by("id:long")).reducers(3)))
        .isEqualTo("id,name\n1,a\n2,b\n3,c\n4,d\n5,e\n6,f\n7,g\n8,h\n9,i\n10,j\n11,k\n12,l\n");
  }

  @Test
  void sortedPartsSortAgainWithEitherPlaceOfTheHeader() throws Exception {
    write("a.csv", "n;s\n3;\"a;\"\n1;c\n4;\n2;b\n");
    for (boolean everyPart : List.of(true, false)) {
      Path first = folder.resolve("first" + everyPart);
      by("n:long")
          .format(everyPart ? byExtension().headerInEveryPart() : byExtension())
          .upperBounds(2)
          .output(first.toString())
          .run();
      assertThat(TestFiles.parts(first).get(1).get(0)).isEqualTo(everyPart ? "n;s" : "3;\"a;\"");
      assertThat(sorted(sortOf(first, "s"))).isEqualTo("n;s\n4;\n3;\"a;\"\n2;b\n1;c\n");
    }
  }

  @Test
  void aNumberPastTheHeaderIsAColumnsName() throws Exception {
    write("a.csv", "land,2020,2\na,9,1\nb,5,2\n");
    for (String key : List.of("2020:long", "2:long")) {
      assertThat(sorted(by(key).format(byExtension().header())))
          .isEqualTo("land,2020,2\nb,5,2\na,9,1\n");
      SortJobs.verify(output.toString()).conf(TestFiles.conf()).against(input.toString()).run();
    }
  }

  @Test
  void sortedPartsSortAgainByOtherKindsOfKey() throws Exception {
    Path first = folder.resolve("first");
    write("a.csv", ",score,\nname,n,m\na,2,\nb,1,\n");
    by("name").output(first.toString()).run();
    assertThat(sorted(sortOf(first, "2"))).isEqualTo(",score,\nname,n,m\nb,1,\na,2,\n");

    write("a.csv", "name,n\na,2\nb,1\n");
    by("@1-1").format(RecordFormat.lines().header()).output(first.toString()).run();
    assertThat(sorted(sortOf(first, "n:long"))).isEqualTo("name,n\nb,1\na,2\n");
  }

  @Test
  void allEntriesOfAnOutputAsAShellNamesThemAreItsRecords() throws Exception {
    Path first = folder.resolve("first");
    write("a.tsv", "2\nx\n1\n");
    by("1:long").badRecords(BadRecords.KEEP).output(first.toString()).run();
    TotalSort again = SortJobs.total().conf(TestFiles.conf()).output(output.toString());
    try (Stream<Path> entries = Files.list(first)) {
      entries.forEach(entry -> again.input(entry.toString()));
    }
    assertThat(sorted(again)).isEqualTo("1\n2\n");
  }

  @Test
  void filesThatCannotMakeOneFileAreRefused() throws Exception {
    write("a.csv", "id,name\n1,a\n");
    write("b.csv", "name,id\nb,2\n");
    assertFails(by("id"), "b.csv has the columns [name, id], but ", "a.csv has [id, name]");
    write("b.csv", "id;name\n2;b\n");
    assertFails(by("id"), "a.csv have different formats or separators");
    write("b.csv", "id,name\r2,b\r");
    assertFails(by("id"), "end in CR alone");
  }

  @Test
  void quotedLineBreaksSurviveASplitAtEveryByte() throws Exception {
    write("a.csv", "2,\"p\nq\",5\n1,\"r,s\",3\n");
    assertThat(sorted(inSplitsOf(1, by("3:long")))).isEqualTo("1,\"r,s\",3\n2,\"p\nq\",5\n");
  }

  @Test
  void aDeclaredCommaHonoursQuotesWhateverTheExtension() throws Exception {
    write("a.txt", "\"a,1\",2\n\"b,3\",1\n");
    assertThat(sorted(by("2").format(byExtension().separator(","))))
        .isEqualTo("\"b,3\",1\n\"a,1\",2\n");
  }

  @Test
  void theLastRecordGetsItsCrlf() throws Exception {
    write("a.csv", "a,10\r\nb,9\r\nc,1");
    assertThat(sorted(by("2:long"))).isEqualTo("c,1\r\nb,9\r\na,10\r\n");
  }

  @Test
  void aByteOrderMarkStaysOnTop() throws Exception {
    write("a.csv", "\uFEFF\"n\"\n2\n1\n");
    assertThat(sorted(by("n"))).isEqualTo("\uFEFF\"n\"\n1\n2\n");
  }

  @Test
  void aPipeInsideAGbkCharacterSeparatesNothing() throws Exception {
    Files.write(
        input.resolve("a.txt"), new byte[] {(byte) 0x83, '|', '|', '5', '\n', 'a', '|', '4'});
    by("2:long").format(byExtension().separator("|").charset(Charset.forName("GBK"))).run();
    assertThat(TestFiles.bytes(output))
        .containsExactly('a', '|', '4', '\n', 0x83, '|', '|', '5', '\n');
  }

  @Test
  void decimalCommasMustBeDeclared() throws Exception {
    write("a.csv", "a;10,5\nb;9,75\nc;1.200,00\n");
    assertFails(by("2:decimal").format(byExtension().separator(";")), "--decimal-comma");
    assertThat(sorted(by("2:decimal").format(byExtension().separator(";").decimalComma())))
        .isEqualTo("b;9,75\na;10,5\nc;1.200,00\n");
  }

  @Test
  void columnsAreNotCountedByCommasThatSeparateNothing() throws Exception {
    for (String rows : List.of("x;12,5\ny;3,7\n", "Roe, Al;12\nDoe, Jo;3\n", "x;1,5\ny;3\n")) {
      write("a.csv", rows);
      assertFails(by("2"), "a.csv, line 1: the columns seem to be separated by ';'", "--separator");
      assertThat(sorted(by("1").format(byExtension().separator(",")))).hasSameSizeAs(rows);
    }
    write("a.csv", "Name, first;Sum, net\nRoe, Al;3,5\n");
    assertFails(by("2").format(byExtension().header()), "separated by ';'");
    write("a.csv", "red;blue,5\nred;green,4\n");
    assertThat(sorted(by("2:long"))).isEqualTo("red;green,4\nred;blue,5\n");
  }

  @Test
  void datesAreReadOnlyWhereTheyAreCertain() throws Exception {
    write("a.csv", "02.03.2024\n28.11.2023\n");
    assertThat(sorted(by("1:date"))).isEqualTo("28.11.2023\n02.03.2024\n");
    write("a.csv", "02.03.2024\n31.02.2024\n");
    assertFails(by("1:date"), "line 2: column 1: '31.02.2024'");
    write("a.csv", "3/4/2020\n");
    assertFails(by("1:date"), "'3/4/2020'", "pattern");
  }

  @Test
  void aBadRecordFailsTheJobAtItsLine() throws Exception {
    write("a.tsv", "7\nx\n3\n");
    assertFails(by("1:long"), input.resolve("a.tsv") + ", line 2: column 1: 'x' ");
    assertThat(output).doesNotExist();
  }

  @Test
  void badRecordsAreSkippedOrKeptAndCounted() throws Exception {
    write("a.csv", "s,n\n\"a\nb\",7\nc,x\n\n,\nshort\nd,3\n");
    for (BadRecords policy : List.of(BadRecords.SKIP, BadRecords.KEEP)) {
      SortResult result = inSplitsOf(12, by("n:long")).badRecords(policy).run();
      assertThat(TestFiles.bytes(output)).asString(UTF_8).isEqualTo("s,n\nd,3\n\"a\nb\",7\n");
      assertThat(result.toString()).contains("2 records of 4", "2 bad records", "2 blank rows");
      assertThat(Files.exists(output.resolve("_rejected"))).isEqualTo(policy == BadRecords.KEEP);
    }
    List<String> rejected = new ArrayList<>();
    try (Stream<Path> files = Files.list(output.resolve("_rejected"))) {
      for (Path file : files.sorted().toList()) {
        rejected.addAll(Files.readAllLines(file));
      }
    }
    Path file = input.resolve("a.csv");
    assertThat(rejected)
        .containsExactly(
            file + "\t12\tcolumn 2 (n): 'x' is not a number\tc,x",
            file + "\t19\tcolumn 2 (n): 'short' has only 1 column\tshort");
  }

  @Test
  void anUnclosedQuoteIsNeverSkipped() throws Exception {
    write("a.csv", "1,\"a\nb\"\n2,\"open\n" + "3,c\n".repeat(4000) + "4,\"d\"\n");
    assertFails(
        inSplitsOf(6000, by("1:long")).badRecords(BadRecords.SKIP),
        "a.csv, line 3: a quote opens here and is not closed");
  }

  @Test
  void utf16IsRefusedByName() throws Exception {
    Files.writeString(input.resolve("a.csv"), "b,2\r\na,1\r\n", UTF_16LE);
    assertFails(by("1"), "a.csv", "UTF-16");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.csv.gz", "a.csv.bz2", "a.csv.snappy"})
  void compressedCsvSortsUnlessItIsCutShort(String name) throws Exception {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    CompressionCodec codec =
        new CompressionCodecFactory(TestFiles.conf()).getCodec(new org.apache.hadoop.fs.Path(name));
    try (OutputStream packer = codec.createOutputStream(packed)) {
      packer.write(("s,n\n" + "\"a,\",2\nb,1\n".repeat(3000)).getBytes(UTF_8));
    }
    Path file = Files.write(input.resolve(name), packed.toByteArray());
    assertThat(sorted(by("n")))
        .isEqualTo("s,n\n" + "b,1\n".repeat(3000) + "\"a,\",2\n".repeat(3000));
    for (int kept : List.of(9, packed.size() - 12)) {
      Files.write(file, Arrays.copyOf(packed.toByteArray(), kept));
      assertFails(by("n"), name + ": ");
    }
  }

  @Test
  void aRecordOf16MegabytesSortsByItself() throws Exception {
    String large = "\"m" + "0123456789abcd,\n".repeat(1 << 20) + "\",2\n";
    write("a.csv", "z,1\n" + large + "a,3\n");
    by("1").run();
    assertThat(
            Arrays.mismatch(TestFiles.bytes(output), ("a,3\n" + large + "z,1\n").getBytes(UTF_8)))
        .isEqualTo(-1);
  }

  @Test
  void aRecordPastTheLimitIsRefusedUnderASmallHeap() throws Exception {
    try (OutputStream file = Files.newOutputStream(input.resolve("a.csv"))) {
      file.write("1,a\n2,".getBytes(UTF_8));
      byte[] megabyte = "x".repeat(1 << 20).getBytes(UTF_8);
      for (int count = 0; count < 70; count++) {
        file.write(megabyte);
      }
    }
    Process sort =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx64m",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "sort",
                input.toString(),
                "--key=1:long",
                "-o",
                output.toString())
            .redirectErrorStream(true)
            .start();
    assertThat(sort.getInputStream().readAllBytes())
        .asString(UTF_8)
        .contains("a.csv, line 2: the record is longer than ", "limit of 31 MiB");
    assertThat(sort.waitFor()).isEqualTo(1);
    assertThat(output).doesNotExist();
  }

  private void write(String name, String text) throws IOException {
    TestFiles.write(input.resolve(name), text);
  }

  private TotalSort by(String... keys) {
    return sortOf(input, keys);
  }

  private TotalSort sortOf(Path source, String... keys) {
    return SortJobs.total()
        .conf(TestFiles.conf())
        .input(source.toString())
        .output(output.toString())
        .overwrite()
        .orderBy(Arrays.stream(keys).map(Keys::parse).toArray(Key[]::new))
        .reducers(2);
  }

  private static TotalSort inSplitsOf(int bytes, TotalSort sort) {
    return sort.conf(TestFiles.conf(FileInputFormat.SPLIT_MAXSIZE, bytes));
  }

  private String sorted(TotalSort sort) throws Exception {
    sort.run();
    return new String(TestFiles.bytes(output), UTF_8);
  }

  private static void assertFails(TotalSort sort, String... message) {
    assertThatThrownBy(sort::run).isInstanceOf(IOException.class).hasMessageContainingAll(message);
  }
}
