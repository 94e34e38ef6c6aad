package dev.sortjobs.hadoop;

import static dev.sortjobs.api.Keys.column;
import static java.nio.file.attribute.PosixFilePermissions.fromString;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sortjobs.api.BadRecords;
import dev.sortjobs.api.Sampler;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How paths are read, and what a sort may and may not replace. */
class OutputPathsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {"${user.name} ${none}", " a, b\\,c ", "12:30:00", "100% %41 #?<&", "[a]{b,c}*"})
  void takesNamesAsText(String name) throws Exception {
    Path base = folder.resolve(name);
    TestFiles.write(base.resolve("in").resolve(name), "2\n1\n");
    String file = TestFiles.write(base.resolve("more" + name), "3\n");
    Path output = base.resolve("out").resolve(name);

    sort(base.resolve("in"), output).input(file).reducers(2).run();
    assertThat(TestFiles.lines(output)).containsExactly("1", "2", "3");

    sort(base.resolve("i?/*"), output).overwrite().run();
    assertThat(TestFiles.lines(output)).containsExactly("1", "2");

    sort(output, base.resolve(name)).singleFile().reducers(2).run();
    assertThat(base.resolve(name)).hasContent("1\n2\n");
    assertThat(names(folder)).containsExactly(name);
    assertThat(names(base.resolve("out"))).containsExactly(name);
  }

  @Test
  void readsFoldersAndGlobsInOrderOfName() throws Exception {
    for (String name :
        List.of("b/2", "b/_log", "b/.swap", "b/1/deep", "a.x", "c/d.x", "c/e", "f/g")) {
      TestFiles.write(folder.resolve("in").resolve(name), "1\t" + name + "\n");
    }

    sort(folder.resolve("in/b"), out()).input(folder + "/in/{c/*.x,a.?}").run();

    assertThat(TestFiles.lines(out()))
        .containsExactly("1\ta.x", "1\tb/1/deep", "1\tb/2", "1\tc/d.x");
  }

  @Test
  void refusesAnInputThatMatchesNothing() throws Exception {
    for (String name : List.of("absent", "*.csv", "absent/*/x")) {
      assertThatThrownBy(sort(folder.resolve(name), out())::run)
          .hasMessage("The input " + folder.resolve(name) + " does not exist");
    }
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void replacesOutputOnlyWhenAskedAndOnlyWithCompleteOutput() throws Exception {
    sort(input("3\n2\n1\n"), out()).reducers(3).run();
    Files.setPosixFilePermissions(out(), fromString("rwx------"));

    assertThatThrownBy(sort(input("5\n4\n"), out())::run).hasMessageContaining("already exists");
    assertThatThrownBy(sort(input("5\nx\n"), out()).overwrite()::run).hasMessageContaining("'x'");
    assertThat(TestFiles.lines(out())).containsExactly("1", "2", "3");
    assertThat(names(folder)).containsExactly("in", "out");

    sort(input("5\n4\n"), out()).overwrite().run();
    assertThat(TestFiles.parts(out())).containsExactly(List.of("4", "5"));
    assertThat(Files.getPosixFilePermissions(out())).isEqualTo(fromString("rwx------"));
    assertThat(names(folder)).containsExactly("in", "out");
  }

  @Test
  void leavesAFolderToTheJobThatTookItFirst() throws Exception {
    String theirs = out().resolve("_temporary/0/part-r-00000").toString();
    // Sampling comes after the check of the output, and before the job starts.
    Sampler overtaken =
        splits -> {
          TestFiles.write(Path.of(theirs), "theirs");
          return List.of();
        };

    assertThatThrownBy(sort(input("2\n1\n"), out()).sampler(overtaken).reducers(2)::run)
        .hasMessage("The output " + out() + " appeared while the job ran");
    assertThat(Path.of(theirs)).hasContent("theirs");
    assertThat(names(out())).containsExactly("_temporary");
  }

  @Test
  void replacesASingleFileTheSameWay() throws Exception {
    TestFiles.write(out(), "old\n");
    Files.setPosixFilePermissions(out(), fromString("rw-------"));

    assertThatThrownBy(sort(input("1\n"), out()).singleFile()::run)
        .hasMessageContaining("already exists");
    assertThatThrownBy(sort(input("1\n"), out()).overwrite()::run)
        .hasMessageContaining("is a file");
    assertThatThrownBy(sort(input("x\n"), out()).singleFile().overwrite()::run)
        .hasMessageContaining("'x'");
    assertThat(out()).hasContent("old\n");

    sort(input("2\n1\n"), out()).singleFile().overwrite().reducers(2).run();
    assertThat(out()).hasContent("1\n2\n");
    assertThat(Files.getPosixFilePermissions(out())).isEqualTo(fromString("rw-------"));
    assertThat(names(folder)).containsExactly("in", "out");
  }

  @Test
  void replacesWhatALinkPointsTo() throws Exception {
    Path real = folder.resolve("disk 2%/real");
    sort(input("1\n"), real).run();
    Files.createSymbolicLink(out(), real);

    sort(input("3\n2\n"), out()).overwrite().run();

    assertThat(out()).isSymbolicLink();
    assertThat(TestFiles.lines(real)).containsExactly("2", "3");
    assertThat(names(real.getParent())).containsExactly("real");
  }

  @Test
  void treatsRejectedRecordsBesideASingleFileAsOutput() throws Exception {
    Path rejected = folder.resolve("out_rejected");
    TotalSort sort = sort(input("x\n1\n"), out()).singleFile().badRecords(BadRecords.KEEP);
    TestFiles.write(rejected.resolve("thesis.txt"), "years of work");

    assertThatThrownBy(sort::run).hasMessageContaining("out_rejected already exists");
    assertThatThrownBy(sort.overwrite()::run).hasMessageContaining("it holds thesis.txt");

    Files.delete(rejected.resolve("thesis.txt"));
    sort.run();
    assertThat(names(rejected)).containsExactly("part-m-00000");
    assertThatThrownBy(
            sort(rejected, out()).singleFile().badRecords(BadRecords.KEEP).overwrite()::run)
        .hasMessageContaining(" is the input");

    input("1\n");
    sort.run();
    assertThat(names(folder)).containsExactly("in", "out");
  }

  @Test
  void mindsADanglingLinkOnlyIfItIsInput() throws Exception {
    Path data = Path.of(TestFiles.write(folder.resolve("data/a.tsv"), "2\n1\n")).getParent();
    for (String link : List.of("beside", "data/.#a.tsv", "data/b.txt")) {
      Files.createSymbolicLink(folder.resolve(link), Path.of("nowhere"));
    }

    sort(data.resolve("*.tsv"), out()).overwrite().run();

    assertThat(TestFiles.lines(out())).containsExactly("1", "2");
    assertThatThrownBy(sort(data, out()).overwrite()::run).hasMessageContaining("b.txt");
  }

  @Test
  void neverReplacesAFolderOfOtherFiles() throws Exception {
    TestFiles.write(out().resolve("part-r-00000"), "");
    TestFiles.write(out().resolve("thesis.txt"), "years of work");

    assertThatThrownBy(sort(input("1\n"), out()).overwrite()::run)
        .hasMessageContainingAll("does not look like a job's output", "thesis.txt");
    assertThatThrownBy(sort(input("1\n"), out()).overwrite().singleFile()::run)
        .hasMessageContaining("is a folder");
    assertThat(names(out())).containsExactly("part-r-00000", "thesis.txt");
  }

  @Test
  void neverReplacesADeviceOrTheLike() throws Exception {
    try (ServerSocketChannel special = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
      special.bind(UnixDomainSocketAddress.of(out()));

      assertThatThrownBy(sort(input("1\n"), out()).singleFile().overwrite()::run)
          .hasMessageContaining("neither a file nor a folder");
    }
  }

  @Test
  void neverWritesOverOrIntoItsInput() throws Exception {
    Path data = folder.resolve("data");
    Path part = Path.of(TestFiles.write(data.resolve("part-r-00000"), "2\n1\n"));
    Path link = Files.createSymbolicLink(folder.resolve("link"), data);

    assertThatThrownBy(sort(data, link).overwrite()::run).hasMessageContaining(" is the input");
    assertThatThrownBy(sort(part, part).singleFile().overwrite()::run)
        .hasMessageContaining(" is the input");
    assertThatThrownBy(sort(data.resolve("part-*"), data).overwrite()::run)
        .hasMessageContaining(" holds the input");
    assertThatThrownBy(sort(link, data.resolve("x/../sorted"))::run)
        .hasMessageContaining(" lies inside the input");
    assertThat(names(data)).containsExactly("part-r-00000");
    assertThat(part).hasContent("2\n1\n");

    sort(data, folder.resolve("data2")).run();
    assertThat(TestFiles.lines(folder.resolve("data2"))).containsExactly("1", "2");
  }

  @Test
  void refusesASingleFileWhoseNameItCannotHonour() throws Exception {
    for (String name : List.of("out.zip", "out.csv.xz", "out.xlsx")) {
      assertThatThrownBy(sort(input("1\n"), folder.resolve(name)).singleFile()::build)
          .hasMessageContaining(name + " promises a format");
    }
    assertThatThrownBy(sort(input("1\n"), folder.resolve("out.lz4")).singleFile()::run)
        .hasMessageContaining("lacks the library that writes .lz4");
    assertThat(names(folder)).containsExactly("in");
  }

  @Test
  void saysWhyAnOutputCannotBeCreated() throws Exception {
    Path file = Path.of(TestFiles.write(folder.resolve("file"), "kept"));

    assertThatThrownBy(sort(input("1\n"), file.resolve("out"))::run)
        .hasMessageContaining(file + " is not a folder");
    assertThat(file).hasContent("kept");
  }

  private Path input(String text) throws IOException {
    return Path.of(TestFiles.write(folder.resolve("in"), text));
  }

  private Path out() {
    return folder.resolve("out");
  }

  private static TotalSort sort(Path input, Path output) {
    return SortJobs.total()
        .conf(TestFiles.conf())
        .orderBy(column(1).asLong())
        .input(input.toString())
        .output(output.toString());
  }

  private static List<String> names(Path parent) throws IOException {
    try (Stream<Path> entries = Files.list(parent)) {
      return entries.map(entry -> entry.getFileName().toString()).sorted().toList();
    }
  }
}
