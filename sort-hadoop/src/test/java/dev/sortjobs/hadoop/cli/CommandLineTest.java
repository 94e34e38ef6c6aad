package dev.sortjobs.hadoop.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sortjobs.hadoop.TestFiles;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The command {@code sort}, in this process. In the tables a slash ends a line. */
class CommandLineTest {
  private static final String[] PIECES = {
    " ", "  ", "\t", ",", ",", "=", "\"", "a", "B", "b", "é", "-", ".", "0", "1", "10", "-3", "K"
  };
  private static final String[] FLAGS = {"", "", "", "n", "nr", "r", "h", "f", "b", "df", "i"};

  @TempDir Path folder;
  @TempDir Path scratch;

  private record Outcome(int status, String out, String err) {}

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --reducers 2                                      | b/a\\tx//a/B/     | /B/a/a\\tx/b/
          -t, --key 2:long:desc --key 1 -u                  | b,1/a,1/c,9/a,1/ | c,9/a,1/b,1/
          -t, --key n:long --limit 2 --number rank          | n,m/3,a/1,b/1,c/ | n,m,rank/1,b,1/1,c,1/
          -t, --group-by 1 --key 2:desc --limit-per-group 1 | b,1/a,1/a,2/     | a,2/b,1/
          -t, -k2,2n --number dense-rank                    | a,7/b,1/c,1/     | b,1,1/c,1,1/a,7,2/
          -t= -k2n --bounds 5                               | a=10/b=5/c=-1/   | c=-1/b=5/a=10/
          -t blanks --key 2:long --null ? --sampler random  | a  ?/ b 3/c 1    | c 1/ b 3/a  ?/
          --format fixed:2 --key @2-2 --mode partial        | a2b1             | b1a2
          --key 1:long --bad-records skip --bounds -5,5     | 7/x/-9/          | -9/7/
          --limit 0                                         | a/               | ''
          """)
  void sortsStandardInputToStandardOutput(String options, String input, String sorted) {
    Outcome outcome = run(lines(input), "sort - " + options);

    assertThat(outcome.out()).as(outcome.err()).isEqualTo(lines(sorted));
    assertThat(outcome.err()).startsWith("Sorted ").hasLineCount(1);
    assertThat(outcome.status()).isZero();
  }

  @Test
  void writesPartsOrOneFile() throws IOException {
    String sort = "sort ../examples/scores.csv --key points:long:desc --key name --limit 2 -o";
    Path output = folder.resolve("sorted");
    String best = "name,team,points\nBadger,forest,1000\nHeron,river,100\n";

    assertThat(run("", sort, output.toString(), "-Dmapreduce.job.reduces=3").out()).isEmpty();
    assertThat(TestFiles.partFiles(output)).hasSize(3);
    assertThat(run("", sort, output.toString()).status()).isEqualTo(1);
    assertThat(run("", sort, output.toString(), "--overwrite").status()).isZero();
    assertThat(TestFiles.bytes(output)).asString(UTF_8).isEqualTo(best);
    assertThat(run("", sort, output + ".csv", "--single-file", "--reducers=2").status()).isZero();
    assertThat(Path.of(output + ".csv")).hasContent(best);
  }

  @Test
  void drawsAndWipesAProgressBarOnATerminal() {
    System.setProperty("sortjobs.terminal", "true");
    try {
      assertThat(run("a\n", "sort -").err()).containsPattern("\r\\[#+] 100%\r +\rSorted 1 record ");
    } finally {
      System.clearProperty("sortjobs.terminal");
    }
  }

  @Test
  void printsEachYearsHottestRecord() {
    assumeTrue(Files.exists(Path.of("../../shared/data/ncdc")), "The public data is absent");

    Outcome outcome =
        run(
            "",
            "sort ../../shared/data/ncdc --group-by @16-19 --key @88-92:long:desc --null +9999"
                + " --limit-per-group 1");

    assertThat(outcome.out().lines().map(row -> row.substring(15, 19) + row.substring(87, 92)))
        .containsExactly("1901+0317", "1902+0244");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          2 | sort                              | INPUT
          2 | shuffle                           | shuffle
          2 | sort - -g                         | -g
          2 | sort - -k2,2V                     | flag 'V'
          2 | sort - -k1 --key 2                | cannot be mixed
          2 | sort - -k1n --decimal-comma       | mean nothing to -k
          2 | sort - --key 0                    | numbered from 1
          2 | sort - --reducers 0               | at least 1 reducer
          2 | sort - --format xml               | got 'xml'
          2 | sort - --number ordinal           | got 'ordinal'
          2 | sort - --limit-per-group 1        | needs --group-by
          2 | sort - --mode partial --limit 1   | need --mode total
          2 | sort - --bounds b,a               | but 'b' does not come before 'a'
          2 | sort - --bounds a --sampler split | both choose
          2 | sort - --bad-records keep         | needs -o
          2 | sort - --header-in-every-part     | needs -o
          1 | sort no-such-file                 | no-such-file does not exist
          1 | sort - --key 1:long               | standard-input, line 2: column 1: 'x'
          """)
  void saysWhatIsWrong(int status, String arguments, String message) {
    Outcome outcome = run("7\nx\n", arguments);

    assertThat(outcome.err()).startsWith("sortjobs: ").contains(message).doesNotContain("\tat ");
    assertThat(outcome.status()).isEqualTo(status);
    assertThat(outcome.out()).isEmpty();
  }

  @Test
  void theManualNamesEveryOption() throws IOException {
    Outcome help = run("", "sort --help");
    List<String> options =
        Pattern.compile("(?<= )--?[a-zD][a-z-]*(?=[ =,])")
            .matcher(help.out())
            .results()
            .map(option -> option.group())
            .toList();

    assertThat(help.status()).isZero();
    assertThat(options).hasSizeGreaterThan(25);
    assertThat(Files.readString(Path.of("../docs/command-line.md"))).contains(options);
  }

  @Test
  void agreesWithGnuSort() throws Exception {
    assumeTrue(hasGnuSort(), "GNU sort is absent");
    Random random = new Random(6);
    StringBuilder text = new StringBuilder();
    for (int line = 0; line < 300; line++) {
      random
          .ints(random.nextInt(12), 0, PIECES.length)
          .forEach(piece -> text.append(PIECES[piece]));
      text.append('\n');
    }
    String input = TestFiles.write(folder.resolve("lines"), text.toString());

    for (int round = 0; round < 25 * Integer.getInteger("rounds", 1); round++) {
      List<String> arguments = new ArrayList<>(List.of("-s", input));
      for (String option : List.of("-n", "-r", "-u")) {
        if (random.nextInt(4) == 0) {
          arguments.add(option);
        }
      }
      if (random.nextBoolean()) {
        arguments.add("-t" + ",= \t".charAt(random.nextInt(4)));
      }
      boolean needsKey = Collections.disjoint(arguments, List.of("-n", "-r"));
      for (int key = random.nextInt(needsKey ? 1 : 0, 4); key > 0; key--) {
        String end = random.nextBoolean() ? "," + position(random) : "";
        arguments.add("-k" + position(random) + end + FLAGS[random.nextInt(FLAGS.length)]);
      }

      Outcome ours =
          run("", "sort --reducers " + (1 + round % 3), arguments.toArray(new String[0]));

      assertThat(ours.out()).as("%s %s", arguments, ours.err()).isEqualTo(gnuSort(arguments));
    }
  }

  private static String position(Random random) {
    return random.nextInt(1, 4) + (random.nextInt(3) == 0 ? "." + random.nextInt(1, 4) : "");
  }

  private static boolean hasGnuSort() {
    try {
      return gnuSort(List.of("--version")).contains("GNU coreutils");
    } catch (IOException e) {
      return false;
    }
  }

  private static String gnuSort(List<String> arguments) throws IOException {
    ProcessBuilder sort = new ProcessBuilder("sort").redirectErrorStream(true);
    sort.command().addAll(arguments);
    sort.environment().put("LC_ALL", "C");
    try (InputStream output = sort.start().getInputStream()) {
      return new String(output.readAllBytes(), UTF_8);
    }
  }

  private static String lines(String table) {
    return table.replace('/', '\n').replace("\\t", "\t");
  }

  private Outcome run(String input, String words, String... more) {
    List<String> arguments = new ArrayList<>(List.of(words.split(" ", 0)));
    arguments.addAll(List.of(more));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Main main =
        new Main(
            new ByteArrayInputStream(input.getBytes(UTF_8)),
            new PrintStream(out, true, UTF_8),
            new PrintStream(err, true, UTF_8));
    main.setConf(TestFiles.conf("hadoop.tmp.dir", scratch));

    int status = main.run(arguments.toArray(new String[0]));

    assertThat(scratch).isEmptyDirectory();
    return new Outcome(status, out.toString(UTF_8), err.toString(UTF_8));
  }
}
