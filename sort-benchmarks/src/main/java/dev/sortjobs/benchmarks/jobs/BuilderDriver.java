package dev.sortjobs.benchmarks.jobs;

import dev.sortjobs.api.Groupings;
import dev.sortjobs.api.Key;
import dev.sortjobs.api.KeyWriter;
import dev.sortjobs.api.Keys;
import dev.sortjobs.api.RecordFormat;
import dev.sortjobs.benchmarks.data.Layout;
import dev.sortjobs.benchmarks.data.Workload;
import dev.sortjobs.benchmarks.data.Workload.Task;
import dev.sortjobs.benchmarks.jobs.stock.JobSite;
import dev.sortjobs.benchmarks.jobs.stock.StockJobs;
import dev.sortjobs.benchmarks.jobs.stock.YearTemp;
import dev.sortjobs.hadoop.OrderedSort;
import dev.sortjobs.hadoop.SecondarySort;
import dev.sortjobs.hadoop.SortJobs;
import dev.sortjobs.hadoop.TotalSort;
import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;

/** Runs the workload that its argument names through the builder, as a user's driver would. */
final class BuilderDriver {
  private static final Path INPUT = new Path(Commands.INPUT);
  private static final Path OUTPUT = new Path(Commands.OUTPUT);

  private BuilderDriver() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    Workload workload = Workload.valueOf(arguments[0]);
    OrderedSort<?> sort =
        workload.needsCode()
            ? adopt(workload)
            : byColumns(workload)
                .conf(JobSite.configuration())
                .input(INPUT)
                .output(OUTPUT)
                .format(format(workload));
    JobSite.save(sort.reducers(workload.reducers()).run().counters());
  }

  /** Takes over the very job that stock Hadoop runs. */
  private static OrderedSort<?> adopt(Workload workload) throws IOException {
    Job stock = StockJobs.create(JobSite.configuration(), workload, INPUT, OUTPUT);
    return workload.isGrouped()
        ? SortJobs.secondary()
            .from(stock)
            .keyFields(YearTemp.class, BuilderDriver::writeFields)
            .groupBy(Groupings.leadingFields(1))
        : SortJobs.total().from(stock);
  }

  private static void writeFields(YearTemp key, KeyWriter fields) {
    fields.writeLong(key.year);
    fields.setOrder(true, false);
    fields.writeLong(key.temp);
  }

  private static OrderedSort<?> byColumns(Workload workload) {
    Key[] keys = workload.keySpellings().stream().map(Keys::parse).toArray(Key[]::new);
    boolean top = workload.task() == Task.TOP;
    if (workload.isGrouped()) {
      SecondarySort sort = SortJobs.secondary().groupBy(keys[0]).orderBy(keys[1]);
      return top ? sort.limitPerGroup(workload.limit()) : sort;
    }
    TotalSort sort = keys.length == 0 ? SortJobs.total() : SortJobs.total().orderBy(keys);
    return top ? sort.limit(workload.limit()) : sort;
  }

  private static RecordFormat format(Workload workload) {
    return switch (workload.layout()) {
      case FIXED -> RecordFormat.fixedLength(Layout.FIXED_RECORD_BYTES);
      case CSV -> RecordFormat.csv();
      default -> workload.sortsWholeLines() ? RecordFormat.lines() : RecordFormat.tsv();
    };
  }
}
