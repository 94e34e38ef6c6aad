package dev.sortjobs.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Compiles and runs every {@code java} block of README.md and docs/*.md. To try one page, add
 * {@code -Dpage=README.md}.
 *
 * <p>A page's blocks run in turn, in a folder that starts with only a copy of {@code examples/}. So
 * they read {@code examples/scores.csv}, or what an earlier block wrote, and each needs an output
 * name of its own. A block is one of:
 *
 * <ul>
 *   <li>Types, from its first line after any imports to its last. The page's other blocks can use
 *       them. If the first has a {@code main}, that is run and must exit with 0. A block with
 *       imports gets no others; one without gets {@link #IMPORTS}.
 *   <li>Statements, perhaps below imports. They get {@link #IMPORTS} too, and may throw anything.
 * </ul>
 *
 * <p>HTML comments on the lines just above a block say more:
 *
 * <ul>
 *   <li>{@code <!-- args: examples/scores.csv ranked -->}: the arguments of {@code main}.
 *   <li>{@code <!-- continues -->}: these statements use the variables of the last ones.
 *   <li>{@code <!-- compile only -->}: for what needs a cluster.
 *   <li>{@code <!-- result: ranked -->}: that output must hold the lines of the page's next {@code
 *       text} block.
 * </ul>
 */
public class DocExamplesTest {
  private static final String IMPORTS =
      """
      import static dev.sortjobs.api.Keys.*;
      import dev.sortjobs.api.*;
      import dev.sortjobs.hadoop.*;
      import dev.sortjobs.hadoop.keys.*;
      import java.io.*;
      import java.math.*;
      import java.nio.charset.*;
      import java.time.*;
      import java.util.*;
      import org.apache.hadoop.conf.*;
      import org.apache.hadoop.fs.*;
      import org.apache.hadoop.io.*;
      import org.apache.hadoop.io.compress.*;
      import org.apache.hadoop.mapreduce.*;
      import org.apache.hadoop.mapreduce.lib.input.*;
      import org.apache.hadoop.mapreduce.lib.output.*;
      import org.apache.hadoop.mapreduce.lib.partition.*;
      """
          .replace('\n', ' ');
  private static final Pattern BLOCK =
      Pattern.compile("(?ms)((?:^<!--[^\\n]*-->\\n+)*)^ *```java\\n(.*?)^ *```");
  private static final Pattern IMPORT = Pattern.compile("(?m)^import .*;");
  private static final Pattern TYPES =
      Pattern.compile(
          "(?s)(?:\\s|//[^\\n]*|/\\*.*?\\*/)*+(?:public )?(?:final |abstract )?"
              + "(?:class|record|interface|enum) (\\w+).*\\}\\s*");
  private static final Pattern TEXT_BLOCK = Pattern.compile("(?ms)^```text\\n(.*?)^```");
  private static final String CLASSPATH = System.getProperty("java.class.path");

  /** A class to compile, and what to do with it. */
  private record Example(
      String name, String imports, String code, boolean isStatements, String notes, int end) {
    String source() {
      String body =
          isStatements
              ? "public class %s { public static void main(String[] args) throws Exception {%s}}"
                  .formatted(name, code)
              : code;
      return (isStatements || imports.isEmpty() ? IMPORTS : "")
          + imports
          + body.replace("System.exit(", Runner.class.getCanonicalName() + ".exit(");
    }

    String note(String label) {
      Matcher note = Pattern.compile("<!-- " + label + ": (.*) -->").matcher(notes);
      return note.find() ? note.group(1) : "";
    }
  }

  @Test
  void everyExampleCompilesAndRuns(@TempDir Path temp) throws Exception {
    // A JVM of their own gives the examples a working directory of their own.
    Path log = temp.resolve("log");
    Process examples =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                CLASSPATH,
                Runner.class.getName(),
                Path.of("..").toAbsolutePath().normalize().toString(),
                temp.toString(),
                System.getProperty("page", ".md"))
            .directory(Files.createDirectory(temp.resolve("work")).toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    try {
      boolean succeeded = examples.waitFor(10, TimeUnit.MINUTES) && examples.exitValue() == 0;
      assertThat(succeeded).withFailMessage("%s", Files.readString(log)).isTrue();
    } finally {
      examples.destroyForcibly();
    }
  }

  /** Runs the examples of all pages in the working directory. */
  public static final class Runner {
    /** Stands in for {@code System.exit}. */
    public static void exit(int status) {
      assertThat(status).as("exit status").isZero();
    }

    public static void main(String[] args) throws IOException {
      Path project = Path.of(args[0]);
      List<Path> pages;
      try (Stream<Path> docs = Files.list(project.resolve("docs"))) {
        pages =
            Stream.concat(Stream.of(project.resolve("README.md")), docs.sorted())
                .filter(page -> page.toString().endsWith(args[2]) && Files.exists(page))
                .toList();
      }
      int status = pages.isEmpty() ? 1 : 0;
      for (Path page : pages) {
        System.out.println("== " + page.getFileName());
        FileUtils.cleanDirectory(Path.of(args[1], "work").toFile());
        FileUtils.copyDirectory(project.resolve("examples").toFile(), new File("examples"));
        try {
          run(Files.readString(page), Files.createTempDirectory(Path.of(args[1]), "classes"));
        } catch (Exception | AssertionError failure) {
          failure.printStackTrace();
          status = 1;
        }
      }
      System.exit(status);
    }

    private static void run(String page, Path classes) throws Exception {
      List<Example> examples = examples(page);
      if (examples.isEmpty()) {
        return;
      }
      compile(examples, classes);
      Configuration site = new Configuration(false);
      site.setInt(Job.COMPLETION_POLL_INTERVAL_KEY, 20);
      site.setInt(Job.PROGRESS_MONITOR_POLL_INTERVAL_KEY, 20);
      try (OutputStream file = Files.newOutputStream(classes.resolve("mapred-site.xml"))) {
        site.writeXml(file);
      }
      try (var loader = new URLClassLoader(new URL[] {classes.toUri().toURL()})) {
        Thread.currentThread().setContextClassLoader(loader);
        for (Example example : examples) {
          if (example.source().contains(" void main(")
              && !example.notes().contains("<!-- compile only -->")) {
            System.out.println("-- " + example.name());
            var main = loader.loadClass(example.name()).getMethod("main", String[].class);
            main.setAccessible(true);
            String args = example.note("args");
            main.invoke(null, (Object) (args.isEmpty() ? new String[0] : args.split(" ")));
            checkResult(example, page);
          }
        }
      }
    }

    private static void checkResult(Example example, String page) throws IOException {
      String result = example.note("result");
      if (!result.isEmpty()) {
        Matcher shown = TEXT_BLOCK.matcher(page);
        assertThat(shown.find(example.end())).as("a text block that shows " + result).isTrue();
        Path output = Path.of(result);
        assertThat(Files.isDirectory(output) ? TestFiles.lines(output) : Files.readAllLines(output))
            .isEqualTo(shown.group(1).lines().toList());
      }
    }

    private static void compile(List<Example> examples, Path classes) throws IOException {
      List<String> arguments =
          new ArrayList<>(List.of("-proc:none", "-encoding", "UTF-8", "-cp", CLASSPATH));
      for (Example example : examples) {
        Path source = classes.resolve(example.name() + ".java");
        assertThat(source).as("a class name that the page uses once").doesNotExist();
        arguments.add(Files.writeString(source, example.source()).toString());
      }
      var errors = new ByteArrayOutputStream();
      int status =
          ToolProvider.getSystemJavaCompiler()
              .run(null, null, errors, arguments.toArray(String[]::new));
      assertThat(status).withFailMessage("%s", errors).isZero();
    }

    private static List<Example> examples(String page) {
      List<Example> examples = new ArrayList<>();
      Example lastStatements = null;
      for (MatchResult block : BLOCK.matcher(page).results().toList()) {
        String notes = block.group(1);
        String text = block.group(2).stripIndent();
        String imports =
            IMPORT.matcher(text).results().map(MatchResult::group).collect(Collectors.joining());
        String code = IMPORT.matcher(text).replaceAll("");
        Matcher types = TYPES.matcher(code);
        if (types.matches()) {
          examples.add(new Example(types.group(1), imports, code, false, notes, block.end()));
          continue;
        }
        if (notes.contains("<!-- continues -->")) {
          assertThat(examples.remove(lastStatements)).as("statements to continue").isTrue();
          imports = lastStatements.imports() + imports;
          code = lastStatements.code() + code;
          notes += lastStatements.notes();
        }
        String name = "Line" + page.substring(0, block.start(2)).lines().count();
        lastStatements = new Example(name, imports, code, true, notes, block.end());
        examples.add(lastStatements);
      }
      return examples;
    }
  }
}
