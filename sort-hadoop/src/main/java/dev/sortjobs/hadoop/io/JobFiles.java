package dev.sortjobs.hadoop.io;

import dev.sortjobs.api.Bound;
import dev.sortjobs.hadoop.spec.Plan;
import dev.sortjobs.hadoop.spec.Serialized;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** Passes objects between a job's processes through its staging folder, which Hadoop removes. */
public final class JobFiles {
  private static final String PLAN = "sortjobs.plan";
  private static final String BOUNDS = "sortjobs.bounds";

  private JobFiles() {}

  /**
   * Writes the bounds apart, or each of 10,000 reducers would read 10,000 that it has no use for.
   */
  public static void writePlan(Configuration conf, Plan plan) throws IOException {
    Plan rest =
        new Plan(List.of(), plan.dialect(), plan.top(), plan.headerWidth(), plan.keyColumns());
    // Many tasks read them, as they do the job's splits.
    short replication = (short) conf.getInt(Job.SUBMIT_REPLICATION, 10);
    for (Path file : List.of(write(conf, PLAN, rest), write(conf, BOUNDS, plan.bounds()))) {
      file.getFileSystem(conf).setReplication(file, replication);
    }
  }

  /** Reads all of the plan but its bounds. */
  public static Plan readPlan(Configuration conf) throws IOException {
    return (Plan) read(conf, PLAN);
  }

  @SuppressWarnings("unchecked")
  public static List<Bound> readBounds(Configuration conf) throws IOException {
    return (List<Bound>) read(conf, BOUNDS);
  }

  static void writeSummary(Configuration conf, PartSummary summary) throws IOException {
    write(conf, "sortjobs.part." + summary.number(), summary);
  }

  static PartSummary readSummary(Configuration conf, int part) throws IOException {
    return (PartSummary) read(conf, "sortjobs.part." + part);
  }

  private static Path write(Configuration conf, String name, Object value) throws IOException {
    Path file = new Path(conf.get(MRJobConfig.MAPREDUCE_JOB_DIR), name);
    try (OutputStream output = file.getFileSystem(conf).create(file, true)) {
      output.write(Serialized.bytesOf(value));
    }
    return file;
  }

  private static Object read(Configuration conf, String name) throws IOException {
    Path file = new Path(conf.get(MRJobConfig.MAPREDUCE_JOB_DIR), name);
    try (InputStream input = file.getFileSystem(conf).open(file)) {
      return Serialized.read(input.readAllBytes(), conf);
    }
  }
}
