package dev.sortjobs.hadoop.plan;

import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.MultipleInputs;

/** Finds the paths that a job reads. */
public final class InputPaths {
  private InputPaths() {}

  /** Returns those of {@code FileInputFormat} and of {@code MultipleInputs}. */
  public static List<Path> of(JobContext job) {
    List<Path> paths = new ArrayList<>(List.of(FileInputFormat.getInputPaths(job)));
    for (String entry : job.getConfiguration().getStringCollection(MultipleInputs.DIR_FORMATS)) {
      paths.add(new Path(entry.substring(0, entry.lastIndexOf(';'))));
    }
    return paths;
  }
}
