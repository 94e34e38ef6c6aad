package dev.sortjobs.hadoop.cli;

import dev.sortjobs.hadoop.SortBuilder;
import dev.sortjobs.hadoop.SortResult;
import dev.sortjobs.hadoop.io.JobPaths;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "sort",
    description = "Sorts files.",
    sortOptions = false,
    abbreviateSynopsis = true)
final class SortCommand implements Callable<Integer> {
  private final Main main;

  @Mixin SortOptions options = new SortOptions();

  SortCommand(Main main) {
    this.main = main;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    SortBuilder<?> builder = options.builder(main.getConf());
    try (Spool spool = new Spool(main.getConf())) {
      builder.input(spool.inputs(options.inputs, main.in));
      builder.output(options.printsRecords() ? spool.output() : JobPaths.parse(options.output));
      SortResult result;
      try (ProgressBar bar = new ProgressBar(main.err, main.getConf())) {
        result = builder.run(bar);
      }
      if (options.printsRecords()) {
        spool.print(result, main.out);
      }
      main.err.println(result);
    }
    return CommandLine.ExitCode.OK;
  }
}
