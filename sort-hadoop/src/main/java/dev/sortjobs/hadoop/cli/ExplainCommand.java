package dev.sortjobs.hadoop.cli;

import dev.sortjobs.hadoop.SortBuilder;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "explain",
    description = "Shows what a sort with these options would do, and writes nothing.",
    sortOptions = false,
    abbreviateSynopsis = true)
final class ExplainCommand implements Callable<Integer> {
  private final Main main;

  @Mixin SortOptions options = new SortOptions();

  ExplainCommand(Main main) {
    this.main = main;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    // Options that a sort refuses for standard output are explained as for a folder.
    options.output = "unused";
    SortBuilder<?> builder = options.builder(main.getConf());
    try (Spool spool = new Spool(main.getConf())) {
      main.out.println(builder.input(spool.inputs(options.inputs, main.in)).explain());
    }
    return CommandLine.ExitCode.OK;
  }
}
