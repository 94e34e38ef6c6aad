package dev.sortjobs.hadoop.cli;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Iterables;
import dev.sortjobs.hadoop.Lookup;
import dev.sortjobs.hadoop.SortJobs;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "lookup",
    description =
        "Prints the records of a key or a key range from a sort's output folder, or all in order.",
    sortOptions = false,
    abbreviateSynopsis = true)
final class LookupCommand implements Callable<Integer> {
  private static final int BUFFER_BYTES = 64 << 10;

  private final Main main;

  @CommandLine.Spec CommandLine.Model.CommandSpec spec = CommandLine.Model.CommandSpec.create();

  @Parameters(index = "0", paramLabel = "OUTPUT", description = "The folder.")
  String output = "";

  @Parameters(
      index = "1..*",
      paramLabel = "VALUE",
      description = "A value of the first key, then perhaps of the next ones.")
  List<String> values = new ArrayList<>();

  @Option(
      names = "--from",
      paramLabel = "VALUE",
      description =
          "The first value of a range, in the output's order. Repeat it for the next key.")
  List<String> from = new ArrayList<>();

  @Option(
      names = "--to",
      paramLabel = "VALUE",
      description = "The last value of a range, likewise.")
  List<String> to = new ArrayList<>();

  @Option(names = "--header", description = "Print the header first.")
  boolean header;

  LookupCommand(Main main) {
    this.main = main;
  }

  @Override
  public Integer call() throws IOException {
    checkArgument(
        values.isEmpty() || (from.isEmpty() && to.isEmpty()),
        "Give either a VALUE or --from and --to");
    for (String word : Iterables.concat(List.of(output), values)) {
      checkArgument(
          !word.matches("--?[a-zA-Z].*")
              || spec.commandLine().getParseResult().originalArgs().contains("--"),
          "Unknown option: '%s'",
          word);
    }
    Lookup lookup = SortJobs.lookup(output).conf(main.getConf());
    if (!values.isEmpty()) {
      lookup.key(values);
    }
    if (!from.isEmpty()) {
      lookup.from(from);
    }
    if (!to.isEmpty()) {
      lookup.to(to);
    }
    OutputStream out = new BufferedOutputStream(main.out, BUFFER_BYTES);
    try (Stream<Lookup.Found> records = lookup.records()) {
      if (header) {
        out.write(lookup.header());
      }
      for (Iterator<Lookup.Found> each = records.iterator(); each.hasNext(); ) {
        out.write(each.next().bytes());
      }
    }
    out.flush();
    return CommandLine.ExitCode.OK;
  }
}
