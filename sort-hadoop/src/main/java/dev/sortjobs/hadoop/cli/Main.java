package dev.sortjobs.hadoop.cli;

import static java.util.Objects.requireNonNullElse;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The command line, as a Hadoop {@code Tool}. Exits with 0 if done, 1 if failed, 2 if misused. */
@Command(
    name = "sortjobs",
    description = "Sorts files of any size, on this machine or on Hadoop.",
    synopsisSubcommandLabel = "COMMAND",
    footer = "%nHadoop's generic options, such as -conf and -fs, go before the command.")
public final class Main extends Configured implements Tool {
  final InputStream in;
  final PrintStream out;
  final PrintStream err;

  @Option(
      names = "--help",
      usageHelp = true,
      scope = CommandLine.ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = "--verbose",
      scope = CommandLine.ScopeType.INHERIT,
      description = "Show Hadoop's log, and the stack trace of a failure.")
  boolean verbose;

  @Option(
      names = "-D",
      paramLabel = "NAME=VALUE",
      scope = CommandLine.ScopeType.INHERIT,
      description = "Set a Hadoop property.")
  void setProperty(Map<String, String> properties) {
    properties.forEach(getConf()::set);
  }

  Main(InputStream in, PrintStream out, PrintStream err) {
    this.in = in;
    this.out = out;
    this.err = err;
  }

  public static void main(String[] arguments) throws Exception {
    Logging.configure(List.of(arguments).contains("--verbose"));
    LateYarnDefaults.hide();
    Warmup.start();
    Thread main = Thread.currentThread();
    CountDownLatch ended = new CountDownLatch(1);
    // On Ctrl-C the interrupt kills the job, which then removes what it wrote.
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  main.interrupt();
                  var unused = Uninterruptibles.awaitUninterruptibly(ended, 30, TimeUnit.SECONDS);
                }));
    InputStream in = Spool.interruptible(new FileInputStream(FileDescriptor.in));
    int status;
    try {
      // A plain Configuration would parse its XML again once MapReduce adds its own.
      status =
          ToolRunner.run(new JobConf(), new Main(in, StandardOutput.open(), System.err), arguments);
    } catch (OutOfMemoryError e) {
      System.err.println("sortjobs: " + e + ". Give Java more, as with JAVA_OPTS=-Xmx2g");
      status = CommandLine.ExitCode.SOFTWARE;
    } finally {
      ended.countDown();
    }
    System.exit(status);
  }

  @Override
  public int run(String[] arguments) {
    return withCommands(new CommandLine(this), List.of(arguments))
        // A key such as @1-4 is not a file of arguments.
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setOut(new PrintWriter(out, true, Charset.defaultCharset()))
        .setErr(new PrintWriter(err, true, Charset.defaultCharset()))
        .setExecutionStrategy(
            parsed -> {
              LateYarnDefaults.loadIfNeeded(getConf());
              return new CommandLine.RunLast().execute(parsed);
            })
        .setParameterExceptionHandler((misuse, given) -> reportMisuse(misuse))
        .setExecutionExceptionHandler((failure, command, parsed) -> report(failure))
        .execute(withSeparatorsApart(arguments));
  }

  /** Picocli would drop a blank or an equals sign that is attached to {@code -t}. */
  private static String[] withSeparatorsApart(String[] arguments) {
    List<String> apart = new ArrayList<>();
    for (String argument : arguments) {
      if (argument.matches("-[nrsu]*t[=\\x01- ]")) {
        int last = argument.length() - 1;
        Collections.addAll(apart, argument.substring(0, last), argument.substring(last));
      } else {
        apart.add(argument);
      }
    }
    return apart.toArray(new String[0]);
  }

  /** Picocli's model of a command takes time to build, so only those that are named get one. */
  private CommandLine withCommands(CommandLine line, List<String> arguments) {
    List<String> names = List.of("sort", "verify", "explain", "lookup");
    boolean listsAll = Collections.disjoint(names, arguments) || arguments.contains("--help");
    for (String name : names) {
      if (listsAll || arguments.contains(name)) {
        line.addSubcommand(
            switch (name) {
              case "sort" -> new SortCommand(this);
              case "verify" -> new VerifyCommand(this);
              case "explain" -> new ExplainCommand(this);
              // So that a value such as -3,5 is not an unknown option.
              default ->
                  new CommandLine(new LookupCommand(this))
                      .setUnmatchedOptionsArePositionalParams(true);
            });
      }
    }
    return line;
  }

  private int reportMisuse(ParameterException misuse) {
    err.println("sortjobs: " + misuse.getMessage());
    err.println("See " + misuse.getCommandLine().getCommandSpec().qualifiedName() + " --help");
    return CommandLine.ExitCode.USAGE;
  }

  private int report(Exception failure) {
    if (verbose) {
      failure.printStackTrace(err);
    }
    String cause = requireNonNullElse(failure.getMessage(), failure.toString());
    if (failure instanceof InterruptedException || Thread.currentThread().isInterrupted()) {
      err.println("sortjobs: interrupted");
    } else if (!StandardOutput.wasClosedByReader(failure)) {
      err.println("sortjobs: " + cause);
    }
    return failure instanceof IllegalArgumentException
        ? CommandLine.ExitCode.USAGE
        : CommandLine.ExitCode.SOFTWARE;
  }
}
