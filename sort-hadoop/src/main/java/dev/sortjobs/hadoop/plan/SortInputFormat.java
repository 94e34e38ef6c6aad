package dev.sortjobs.hadoop.plan;

import dev.sortjobs.hadoop.io.JobFiles;
import dev.sortjobs.hadoop.io.LocalRun;
import dev.sortjobs.hadoop.spec.SortSpec;
import dev.sortjobs.hadoop.task.SortSplit;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** The job's InputFormat. Asking for its splits is what makes the plan, at submission. */
public final class SortInputFormat extends InputFormat<NullWritable, NullWritable> {
  @Override
  public List<InputSplit> getSplits(JobContext job) throws IOException, InterruptedException {
    Configuration conf = job.getConfiguration();
    SortSpec spec = SortSpec.of(conf);
    try {
      Wiring.checkUnchanged(spec, conf);
      Planner planner = new Planner(spec, job);
      conf.setInt(MRJobConfig.NUM_REDUCES, planner.partitions());
      JobFiles.writePlan(conf, planner.plan());
      JobCode.upload(conf);
      return List.copyOf(planner.mapInputs());
    } catch (Throwable failure) {
      LocalRun.end(spec, conf);
      throw failure;
    }
  }

  @Override
  public RecordReader<NullWritable, NullWritable> createRecordReader(
      InputSplit split, TaskAttemptContext task) {
    return ((SortSplit) split).progressReader();
  }
}
