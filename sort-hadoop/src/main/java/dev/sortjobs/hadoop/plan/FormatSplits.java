package dev.sortjobs.hadoop.plan;

import dev.sortjobs.hadoop.io.JobPaths;
import dev.sortjobs.hadoop.spec.Settings;
import dev.sortjobs.hadoop.spec.UserCode;
import dev.sortjobs.hadoop.task.SortSplit;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;

/** Takes the splits of the user's InputFormat. */
final class FormatSplits {
  private FormatSplits() {}

  /** Returns them in input order: by file and offset if they have those, else as they came. */
  static List<SortSplit> of(UserCode code, JobContext job)
      throws IOException, InterruptedException {
    Configuration conf = job.getConfiguration();
    InputFormat<Object, Object> format = code.newInputFormat(conf);
    List<InputSplit> splits = new ArrayList<>(format.getSplits(job));
    if (Settings.isLocal(conf)
        && format instanceof FileInputFormat
        && !Settings.isSetByUser(conf, FileInputFormat.SPLIT_MINSIZE)
        && !Settings.isSetByUser(conf, FileInputFormat.SPLIT_MAXSIZE)) {
      // Local files have no blocks, so their splits are sized for our cores and memory instead.
      long totalBytes = 0;
      for (InputSplit split : splits) {
        totalBytes += split.getLength();
      }
      long splitBytes = Sizing.splitBytes(totalBytes, 0, conf);
      conf.setLong(FileInputFormat.SPLIT_MINSIZE, splitBytes);
      conf.setLong(FileInputFormat.SPLIT_MAXSIZE, splitBytes);
      splits = new ArrayList<>(format.getSplits(job));
    }
    if (splits.stream().allMatch(split -> split instanceof FileSplit)) {
      splits.sort(
          Comparator.comparing(
                  (InputSplit split) -> ((FileSplit) split).getPath(), JobPaths.BY_NAME)
              .thenComparingLong(split -> ((FileSplit) split).getStart()));
    }
    List<SortSplit> numbered = new ArrayList<>();
    for (InputSplit split : splits) {
      numbered.add(new SortSplit(numbered.size(), split, conf));
    }
    return numbered;
  }
}
