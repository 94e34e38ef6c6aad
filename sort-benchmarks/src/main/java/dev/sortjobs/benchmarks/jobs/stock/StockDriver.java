package dev.sortjobs.benchmarks.jobs.stock;

import static dev.sortjobs.benchmarks.jobs.stock.JobSite.hadoopPath;

import dev.sortjobs.benchmarks.data.Layout;
import dev.sortjobs.benchmarks.data.Workload;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.CombineTextInputFormat;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/** Runs a workload on stock Hadoop. TeraGen rows go to Hadoop's own TeraSort. */
public final class StockDriver {
  private static final String TERASORT = "org.apache.hadoop.examples.terasort.TeraSort";

  private StockDriver() {}

  /** Takes {@code WORKLOAD INPUT OUTPUT SCRATCH TUNED ROWS BYTES}. */
  public static void main(String[] arguments) throws Exception {
    System.exit(run(arguments) ? 0 : 1);
  }

  private static boolean run(String[] arguments) throws Exception {
    Workload workload = Workload.valueOf(arguments[0]);
    Path input = Path.of(arguments[1]);
    Path output = Path.of(arguments[2]);
    Path scratch = Path.of(arguments[3]).toAbsolutePath();
    boolean tuned = Boolean.parseBoolean(arguments[4]);

    Configuration conf = JobSite.configuration();
    conf.set("hadoop.tmp.dir", scratch.toString());
    conf.set("mapreduce.jobtracker.staging.root.dir", scratch.resolve("staging").toString());
    if (tuned) {
      Tuning.apply(
          conf, workload, input, Long.parseLong(arguments[5]), Long.parseLong(arguments[6]));
    }
    if (workload.layout() == Layout.FIXED) {
      conf.setInt("mapreduce.job.reduces", workload.reducers());
      Tool teraSort = Class.forName(TERASORT).asSubclass(Tool.class).getConstructor().newInstance();
      return ToolRunner.run(conf, teraSort, new String[] {arguments[1], arguments[2]}) == 0;
    }

    Job job = StockJobs.create(conf, workload, hadoopPath(input), hadoopPath(output));
    if (tuned && workload.isGrouped()) {
      job.setSortComparatorClass(YearTemp.RawOrder.class);
    }
    if (tuned && workload.layout() == Layout.SMALL_FILES) {
      job.setInputFormatClass(CombineTextInputFormat.class);
    }
    if (workload.reducers() > 1) {
      SplitPoints.install(job, workload, input, hadoopPath(scratch.resolve("split-points")));
    }
    boolean succeeded = job.waitForCompletion(!tuned);
    JobSite.save(job.getCounters());
    return succeeded;
  }
}
