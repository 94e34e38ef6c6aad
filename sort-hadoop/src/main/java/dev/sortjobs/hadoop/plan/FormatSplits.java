package dev.sortjobs.hadoop.plan;

import dev.sortjobs.hadoop.io.JobPaths;
import dev.sortjobs.hadoop.spec.Settings;
import dev.sortjobs.hadoop.spec.UserCode;
import dev.sortjobs.hadoop.task.SortSplit;
import java.io.IOException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BloomMapFile;
import org.apache.hadoop.io.MapFile;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat;

/** Takes the splits of the user's InputFormat. */
final class FormatSplits {
  private static final String TAGGED_SPLIT =
      "org.apache.hadoop.mapreduce.lib.input.TaggedInputSplit";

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
      long splitBytes = Sizing.splitBytes(totalBytes, 0, false, conf);
      conf.setLong(FileInputFormat.SPLIT_MINSIZE, splitBytes);
      conf.setLong(FileInputFormat.SPLIT_MAXSIZE, splitBytes);
      splits = new ArrayList<>(format.getSplits(job));
    }
    if (splits.stream().allMatch(split -> untagged(split) instanceof FileSplit)) {
      splits.sort(
          Comparator.comparing(FormatSplits::fileOf, JobPaths.BY_NAME)
              .thenComparingLong(split -> ((FileSplit) untagged(split)).getStart()));
      if (format instanceof SequenceFileInputFormat) {
        removeMapFileIndexes(splits);
      }
    }
    List<SortSplit> numbered = new ArrayList<>();
    for (InputSplit split : splits) {
      numbered.add(new SortSplit(numbered.size(), split, conf));
    }
    return numbered;
  }

  /** A recursive listing enters MapFiles, whose index would then be read as more records. */
  private static void removeMapFileIndexes(List<InputSplit> splits) {
    Set<Path> indexes = new HashSet<>();
    for (InputSplit split : splits) {
      Path file = fileOf(split);
      if (file.getName().equals(MapFile.DATA_FILE_NAME)) {
        indexes.add(new Path(file.getParent(), MapFile.INDEX_FILE_NAME));
        indexes.add(new Path(file.getParent(), BloomMapFile.BLOOM_FILE_NAME));
      }
    }
    splits.removeIf(split -> indexes.contains(fileOf(split)));
  }

  private static Path fileOf(InputSplit split) {
    return ((FileSplit) untagged(split)).getPath();
  }

  /** {@code MultipleInputs} wraps splits in a hidden class, and lists them in no fixed order. */
  private static Object untagged(InputSplit split) {
    if (!split.getClass().getName().equals(TAGGED_SPLIT)) {
      return split;
    }
    try {
      Method inner = split.getClass().getMethod("getInputSplit");
      inner.setAccessible(true);
      return inner.invoke(split);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Cannot tell the file of " + split, e);
    }
  }
}
