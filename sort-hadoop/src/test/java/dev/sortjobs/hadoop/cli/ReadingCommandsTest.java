package dev.sortjobs.hadoop.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sortjobs.hadoop.TestFiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands that only read: verify, lookup and explain. */
class ReadingCommandsTest {
  @TempDir Path folder;

  private record Outcome(int status, String out, String err) {}

  private Outcome run(String line) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Main main =
        new Main(
            InputStream.nullInputStream(),
            new PrintStream(out, true, UTF_8),
            new PrintStream(err, true, UTF_8));
    main.setConf(TestFiles.conf());
    int status =
        main.run(
            Arrays.stream(line.split(" ", -1))
                .map(word -> word.replace("~", folder + "/"))
                .toArray(String[]::new));
    return new Outcome(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  @Test
  void explainSortVerifyAndLookUp() throws IOException {
    TestFiles.write(folder.resolve("in.csv"), "name,n\nb,7\na,-5\nc,7\nd,20\n");
    String options = " ~in.csv -o ~out --key n:long --key name --reducers 2";
    assertThat(run("explain" + options).out()).contains("(7, b)  from  b,7");
    assertThat(folder.resolve("out")).doesNotExist();
    assertThat(run("sort" + options).status()).isZero();

    assertThat(run("verify ~out --against ~in.csv").out()).startsWith("Verified 4 records");
    assertThat(run("verify ~in.csv --key n:long"))
        .isEqualTo(
            new Outcome(
                1,
                "",
                "sortjobs: " + folder + "/in.csv, line 3: out of order: (-5) follows (7)\n"));
    assertThat(run("verify ~nothing").err()).contains("nothing does not exist");

    assertThat(run("lookup ~out -5")).isEqualTo(new Outcome(0, "a,-5\n", ""));
    assertThat(run("lookup ~out -1,000")).isEqualTo(new Outcome(0, "", ""));
    assertThat(run("lookup ~out 7 --heder").err()).contains("Unknown option: '--heder'");
    assertThat(run("lookup ~out 7 -- --heder").status()).isZero();
    assertThat(run("lookup ~out 7 c --header").out()).isEqualTo("name,n\nc,7\n");
    assertThat(run("lookup ~out --from -4 --to 7").out()).isEqualTo("b,7\nc,7\n");
    assertThat(run("lookup ~out 8")).isEqualTo(new Outcome(0, "", ""));
    assertThat(run("lookup ~out 7 --to 9").status()).isEqualTo(2);
  }

  @Test
  void helpListsEveryCommand() {
    assertThat(run("--help").out()).contains("sort ", "verify ", "explain ", "lookup ");
  }
}
