package dev.sortjobs.hadoop.cli;

import dev.sortjobs.hadoop.SortJobs;
import dev.sortjobs.hadoop.Verifier;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "verify",
    description = {
      "Checks that files are sorted.",
      "A sort's output folder needs no options. For other files, give the keys."
    },
    sortOptions = false,
    abbreviateSynopsis = true)
final class VerifyCommand implements Callable<Integer> {
  private final Main main;

  @Parameters(paramLabel = "OUTPUT", arity = "1..*", description = "Files, folders or globs.")
  List<String> outputs = new ArrayList<>();

  @Option(
      names = "--against",
      paramLabel = "INPUT",
      arity = "1..*",
      description = "Also check that these hold the same records.")
  List<String> inputs = new ArrayList<>();

  @Option(
      names = "--mode",
      paramLabel = "total|partial",
      description = "With partial, the files need no order among themselves.")
  SortOptions.Mode mode = SortOptions.Mode.TOTAL;

  @Mixin RecordOptions records = new RecordOptions();

  VerifyCommand(Main main) {
    this.main = main;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    try (Spool spool = new Spool(main.getConf())) {
      Verifier verifier =
          SortJobs.verify(spool.inputs(outputs, main.in))
              .against(spool.inputs(inputs, main.in))
              .conf(main.getConf())
              .format(records.format())
              .groupBy(records.groupKeys())
              .orderBy(records.orderKeys());
      main.out.println((mode == SortOptions.Mode.PARTIAL ? verifier.partial() : verifier).run());
    }
    return CommandLine.ExitCode.OK;
  }
}
