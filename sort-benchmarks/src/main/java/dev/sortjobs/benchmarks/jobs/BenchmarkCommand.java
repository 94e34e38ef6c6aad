package dev.sortjobs.benchmarks.jobs;

import static com.google.common.base.Preconditions.checkArgument;

import dev.sortjobs.benchmarks.data.Amounts;
import dev.sortjobs.benchmarks.data.Dataset;
import dev.sortjobs.benchmarks.data.Input;
import dev.sortjobs.benchmarks.data.Names;
import dev.sortjobs.benchmarks.data.Workload;
import dev.sortjobs.benchmarks.jobs.Measurement.Trial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The command line of {@code bin/benchmark}. */
@Command(
    name = "benchmark",
    description = "Times whole sort jobs beside their peers, and checks every output.",
    showDefaultValues = true,
    sortOptions = false)
public final class BenchmarkCommand implements Callable<Integer> {
  private static final String DESIGN = "design";

  @Option(
      names = "--workloads",
      split = ",",
      paramLabel = "NAME",
      description = "Any of ${COMPLETION-CANDIDATES}.")
  List<Workload> workloads =
      List.of(Workload.PAIRS, Workload.WEATHER, Workload.URLS, Workload.WIDE);

  @Option(names = "--all", description = "Run every workload.")
  boolean all;

  @Option(
      names = "--contenders",
      split = ",",
      paramLabel = "NAME[:RUNS]",
      description =
          "Any of sortjobs, sortjobs-builder, hadoop-tuned, hadoop-default, terasort, duckdb, spark, gnu-sort.")
  List<String> contenders = List.of("sortjobs", "hadoop-tuned");

  @Option(names = "--runs", description = "Of each contender that has no count of its own.")
  int runs = 3;

  @Option(
      names = "--sizes",
      split = ",",
      paramLabel = "SIZE",
      description = "Of each input, such as 500MB, or design.")
  List<String> sizes = List.of(DESIGN);

  @Option(names = "--memory", description = "Of each contender.")
  String memory = "4g";

  @Option(names = "--seed", description = "Of the inputs.")
  long seed = 1;

  @Option(
      names = "--yarn",
      description = "Run on a YARN test cluster, and report the CPU time of the tasks.")
  boolean onYarn;

  @Option(names = "--time-limit", paramLabel = "SECONDS", description = "Of one run.")
  long timeLimit = 1800;

  @Option(
      names = "--work",
      paramLabel = "FOLDER",
      description = "For cached inputs, outputs and logs.")
  Path work = Input.defaultCache();

  @Option(
      names = "--results",
      paramLabel = "TSV",
      description = "Each run is appended here. By default results.tsv in the work folder.")
  @Nullable Path results;

  @Option(
      names = "--prepare",
      description = "Time nothing: build, fetch the contenders and generate the inputs.")
  boolean prepare;

  @Option(
      names = "--report",
      description = "Time nothing: report the results file, or the --workloads and --sizes given.")
  boolean report;

  @Option(
      names = "--chart",
      paramLabel = "SVG",
      description = "Also draw the report as a bar chart.")
  @Nullable Path chart;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  private final CommandLine commandLine = new CommandLine(this);
  private final Instant batch = Instant.now().truncatedTo(ChronoUnit.MILLIS);
  private final Map<Contender, Integer> runCounts = new LinkedHashMap<>();
  private final List<Measurement> measurements = new ArrayList<>();

  private BenchmarkCommand() {}

  public static void main(String[] arguments) {
    System.exit(
        new BenchmarkCommand()
            .commandLine
            .setExecutionExceptionHandler(
                (exception, command, parsed) -> {
                  command.getErr().println("benchmark: " + exception);
                  return 1;
                })
            .execute(arguments));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    try {
      readOptions();
    } catch (IllegalArgumentException e) {
      throw new ParameterException(commandLine, e.getMessage(), e);
    }
    if (report) {
      Measurement.readAll(resultsFile()).stream()
          .filter(run -> isChosen(run.trial()))
          .forEach(measurements::add);
    } else {
      runAll();
    }
    if (prepare) {
      return 0;
    }
    if (measurements.isEmpty()) {
      throw new ParameterException(commandLine, "These options leave nothing to report");
    }
    Results outcome = new Results(measurements);
    System.out.print(Tables.render(outcome));
    if (chart != null) {
      Files.writeString(chart, Chart.render(outcome));
    }
    return outcome.isAllOk() ? 0 : 1;
  }

  private void readOptions() {
    for (String entry : contenders) {
      String[] nameAndCount = entry.split(":", 2);
      String count = nameAndCount.length == 1 ? String.valueOf(runs) : nameAndCount[1];
      checkArgument(
          count.matches("[1-9]\\d{0,5}"),
          "%s needs a count of runs from 1, not '%s'",
          nameAndCount[0],
          count);
      runCounts.put(Names.parse(Contender.class, nameAndCount[0]), Integer.valueOf(count));
    }
    sizes.forEach(size -> rows(Dataset.PAIRS, size));
    checkArgument(megabytes() >= 64, "--memory must be at least 64m, not %s", memory);
    checkArgument(timeLimit >= 1, "--time-limit must be at least 1, not %s", timeLimit);
    work = work.toAbsolutePath();
  }

  private boolean isChosen(Trial trial) {
    CommandLine.ParseResult given = commandLine.getParseResult();
    return (!given.hasMatchedOption("--workloads") || workloads.contains(trial.workload()))
        && (!given.hasMatchedOption("--sizes") || sizes.contains(trial.size()));
  }

  private void runAll() throws IOException, InterruptedException {
    Files.createDirectories(work);
    Files.createDirectories(resultsFile().getParent());
    Installation installation =
        new Installation(Path.of(System.getProperty("sortjobs.root", "")).toAbsolutePath(), onYarn);
    for (Contender contender : runCounts.keySet()) {
      installation.classpath(contender);
    }
    try (YarnCluster cluster =
        onYarn && !prepare
            ? new YarnCluster(installation.hadoop(), megabytes(), work.resolve("yarn"))
            : null) {
      Arena.Rules rules =
          new Arena.Rules(new Commands(installation, megabytes()), cluster, timeLimit, work);
      for (String size : sizes) {
        for (Workload workload : all ? List.of(Workload.values()) : workloads) {
          run(new Trial(workload, size, memory, onYarn), rules);
        }
      }
    }
  }

  private void run(Trial trial, Arena.Rules rules) throws IOException, InterruptedException {
    Map<Contender, Integer> running = entrants(trial.workload());
    if (running.isEmpty()) {
      System.err.println("None of these contenders can do " + trial);
      return;
    }
    Dataset dataset = trial.workload().dataset();
    Input input = Input.generate(dataset, rows(dataset, trial.size()), seed, work);
    if (prepare) {
      return;
    }
    try (Arena arena = new Arena(trial.workload(), input, rules)) {
      // Alternation spreads a machine's slow spells over all contenders.
      for (int round = 1; !running.isEmpty(); round++) {
        for (Map.Entry<Contender, Integer> entrant : new LinkedHashMap<>(running).entrySet()) {
          Contender contender = entrant.getKey();
          Outcome outcome = arena.run(contender);
          Measurement measurement = new Measurement(batch, trial, seed, contender, outcome);
          measurement.appendTo(resultsFile());
          measurements.add(measurement);
          System.err.println(
              trial
                  + ", "
                  + contender
                  + ", run "
                  + round
                  + ": "
                  + Tables.decimal(outcome.seconds())
                  + " s, "
                  + outcome.status());
          if (round == entrant.getValue() || !outcome.isOk()) {
            running.remove(contender);
          }
        }
      }
    }
  }

  /** Returns the run counts of those who can do it, themselves or through a stand-in. */
  private Map<Contender, Integer> entrants(Workload workload) {
    Map<Contender, Integer> entrants = new LinkedHashMap<>();
    runCounts.forEach(
        (contender, count) -> {
          Contender entrant =
              contender.supports(workload, onYarn) ? contender : contender.standIn();
          if (entrant.supports(workload, onYarn)) {
            entrants.merge(entrant, count, Math::max);
          }
        });
    return entrants;
  }

  private Path resultsFile() {
    return results != null ? results.toAbsolutePath() : work.resolve("results.tsv");
  }

  private long megabytes() {
    return Amounts.ofMemory(memory) >> 20;
  }

  private static long rows(Dataset dataset, String size) {
    return size.equals(DESIGN) ? dataset.designRows() : dataset.rowsFor(Amounts.ofData(size));
  }
}
