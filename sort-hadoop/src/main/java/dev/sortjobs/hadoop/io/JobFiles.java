package dev.sortjobs.hadoop.io;

import dev.sortjobs.hadoop.spec.Plan;
import dev.sortjobs.hadoop.spec.Serialized;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** Passes objects between a job's processes through its staging folder, which Hadoop removes. */
public final class JobFiles {
  private static final String PLAN = "sortjobs.plan";

  private JobFiles() {}

  public static void writePlan(Configuration conf, Plan plan) throws IOException {
    Path file = write(conf, PLAN, plan);
    // Every task reads it, as it does the job's splits.
    short replication = (short) conf.getInt(Job.SUBMIT_REPLICATION, 10);
    file.getFileSystem(conf).setReplication(file, replication);
  }

  public static Plan readPlan(Configuration conf) throws IOException {
    return (Plan) read(conf, PLAN);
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
