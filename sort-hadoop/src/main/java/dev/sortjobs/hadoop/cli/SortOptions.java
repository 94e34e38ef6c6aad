package dev.sortjobs.hadoop.cli;

import static com.google.common.base.Preconditions.checkArgument;

import dev.sortjobs.api.BadRecords;
import dev.sortjobs.api.Key;
import dev.sortjobs.api.Numbering;
import dev.sortjobs.api.Samplers;
import dev.sortjobs.hadoop.OrderedSort;
import dev.sortjobs.hadoop.SecondarySort;
import dev.sortjobs.hadoop.SortBuilder;
import dev.sortjobs.hadoop.SortJobs;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options that declare a sort, each of which is one call of the builder. */
final class SortOptions {
  enum Mode {
    TOTAL,
    PARTIAL
  }

  enum SamplerName {
    AUTO,
    RANDOM,
    SPLIT,
    INTERVAL
  }

  @Parameters(
      paramLabel = "INPUT",
      arity = "1..*",
      description = "Files, folders or globs; - is standard input.")
  List<String> inputs = new ArrayList<>();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "OUTPUT",
      description = "The folder of parts. By default, or with -, standard output.")
  String output = "-";

  @Mixin RecordOptions records = new RecordOptions();

  @Option(
      names = "--mode",
      paramLabel = "total|partial",
      description = "Whether the parts are in order among themselves. By default they are.")
  Mode mode = Mode.TOTAL;

  @Option(
      names = "--reducers",
      paramLabel = "N",
      description = "The number of parts. By default it follows the input's size.")
  @Nullable Integer reducers;

  @Option(
      names = "--sampler",
      paramLabel = "auto|random|split|interval",
      description = "How to sample for bounds.")
  @Nullable SamplerName sampler;

  @Option(
      names = "--bounds",
      paramLabel = "VALUE",
      split = ",",
      description = "The last value of the first key in each part, instead of sampling.")
  List<String> bounds = new ArrayList<>();

  @Option(
      names = "--bad-records",
      paramLabel = "fail|skip|keep",
      description = "What happens to a record whose key cannot be read. By default, fail.")
  BadRecords badRecords = BadRecords.FAIL;

  @Option(names = "--overwrite", description = "Replace earlier output, once the new is complete.")
  boolean overwrite;

  @Option(
      names = {"--unique", "-u"},
      description = "Keep only the first record of each key.")
  boolean unique;

  @Option(
      names = {"--stable", "-s"},
      description = "Keep equal keys in input order, as every sort does.")
  boolean stable;

  @Option(names = "--limit", paramLabel = "N", description = "Keep only the first N records.")
  @Nullable Long limit;

  @Option(
      names = "--limit-per-group",
      paramLabel = "N",
      description = "Keep only the first N records of each group.")
  @Nullable Long limitPerGroup;

  @Option(
      names = "--number",
      paramLabel = "row|rank|dense-rank",
      description =
          "Add each record's number, within its group if there are groups, as a last column.")
  @Nullable String number;

  @Option(names = "--single-file", description = "Make OUTPUT one file instead of a folder.")
  boolean singleFile;

  boolean printsRecords() {
    return output.equals("-");
  }

  /** Returns a builder that lacks only its input and output. */
  SortBuilder<?> builder(Configuration conf) {
    SortBuilder<?> builder = kind();
    Key[] keys = records.orderKeys();
    if (keys.length > 0) {
      builder.orderBy(keys);
    }
    if (reducers != null) {
      builder.reducers(reducers);
    }
    if (overwrite) {
      builder.overwrite();
    }
    if (unique) {
      builder.unique();
    }
    checkArgument(
        !printsRecords() || badRecords != BadRecords.KEEP,
        "--bad-records keep writes into the output, so it needs -o");
    checkArgument(
        !printsRecords() || !records.headerInEveryPart,
        "--header-in-every-part would repeat the header on standard output, so it needs -o");
    return builder.conf(conf).format(records.format()).badRecords(badRecords);
  }

  private SortBuilder<?> kind() {
    checkArgument(
        mode == Mode.TOTAL || (sampler == null && bounds.isEmpty() && limit == null),
        "--sampler, --bounds and --limit need --mode total");
    Key[] group = records.groupKeys();
    if (group.length > 0) {
      SecondarySort secondary = SortJobs.secondary().groupBy(group);
      if (limitPerGroup != null) {
        secondary.limitPerGroup(limitPerGroup);
      }
      return withOrderOptions(mode == Mode.TOTAL ? secondary : secondary.hashed());
    }
    checkArgument(limitPerGroup == null, "--limit-per-group needs --group-by");
    checkArgument(
        mode == Mode.TOTAL || (number == null && !singleFile),
        "--number and --single-file need --mode total or --group-by");
    return mode == Mode.TOTAL ? withOrderOptions(SortJobs.total()) : SortJobs.partial();
  }

  private SortBuilder<?> withOrderOptions(OrderedSort<?> builder) {
    if (sampler != null) {
      builder.sampler(
          switch (sampler) {
            case AUTO -> Samplers.auto();
            case RANDOM -> Samplers.random(0.01, 100_000);
            case SPLIT -> Samplers.split(100_000);
            case INTERVAL -> Samplers.interval(0.01);
          });
    }
    if (!bounds.isEmpty()) {
      builder.upperBounds(bounds.toArray());
    }
    if (limit != null) {
      builder.limit(limit);
    }
    if (number != null) {
      builder.numbering(
          switch (number) {
            case "row" -> Numbering.ROW_NUMBER;
            case "rank" -> Numbering.RANK;
            case "dense-rank" -> Numbering.DENSE_RANK;
            default ->
                throw new IllegalArgumentException(
                    "--number must be row, rank or dense-rank, but got '" + number + "'");
          });
    }
    return singleFile && !printsRecords() ? builder.singleFile() : builder;
  }
}
