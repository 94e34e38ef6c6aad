package dev.sortjobs.benchmarks.jobs.stock;

import dev.sortjobs.benchmarks.data.ColumnType;
import dev.sortjobs.benchmarks.data.Layout;
import dev.sortjobs.benchmarks.data.Names;
import dev.sortjobs.benchmarks.data.Workload;
import dev.sortjobs.benchmarks.data.Workload.Task;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.KeyValueTextInputFormat;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;

/** Each workload as a plain Hadoop job, before tuning and range partitioning. */
public final class StockJobs {
  private static final String WORKLOAD = "benchmark.workload";

  private StockJobs() {}

  public static Job create(Configuration conf, Workload workload, Path input, Path output)
      throws IOException {
    Job job = Job.getInstance(conf, workload.toString());
    job.getConfiguration().setEnum(WORKLOAD, workload);
    FileInputFormat.addInputPath(job, input);
    FileOutputFormat.setOutputPath(job, output);
    job.setNumReduceTasks(workload.reducers());
    if (workload.isGrouped()) {
      job.setGroupingComparatorClass(YearTemp.ByYear.class);
    }
    if (workload.task() == Task.VERIFY) {
      shuffle(job, VerifyTasks.SplitMapper.class, Text.class, LongWritable.class);
      job.setReducerClass(VerifyTasks.EdgeReducer.class);
    } else if (workload == Workload.OWN_PAIRS) {
      shuffle(job, OwnCode.PairsMapper.class, LongWritable.class, Text.class);
      job.setReducerClass(OwnCode.PairsReducer.class);
    } else if (workload == Workload.OWN_WEATHER) {
      shuffle(job, OwnCode.WeatherMapper.class, YearTemp.class, IntWritable.class);
      job.setReducerClass(OwnCode.WeatherReducer.class);
    } else if (workload.layout() == Layout.SEQUENCE) {
      job.setInputFormatClass(SequenceFileInputFormat.class);
      job.setOutputFormatClass(SequenceFileOutputFormat.class);
      job.setOutputKeyClass(LongWritable.class);
      job.setOutputValueClass(Text.class);
    } else {
      sortLines(job, workload);
    }
    return job;
  }

  static Workload workload(JobContext context) {
    return Names.parse(Workload.class, context.getConfiguration().get(WORKLOAD));
  }

  private static void sortLines(Job job, Workload workload) {
    ColumnType type = workload.typeOf(workload.keys().get(0));
    if (workload.sortsWholeLines()) {
      shuffle(job, LineTasks.WholeLineMapper.class, Text.class, NullWritable.class);
    } else if (type == ColumnType.TEXT) {
      // The identity job, which carries the key only once.
      job.setInputFormatClass(KeyValueTextInputFormat.class);
      job.setMapOutputKeyClass(Text.class);
    } else {
      shuffle(
          job,
          workload.task() == Task.TOP ? LineTasks.TopMapper.class : LineTasks.KeyedMapper.class,
          workload.isGrouped()
              ? YearTemp.class
              : type.isNumeric() ? LongWritable.class : Text.class,
          Text.class);
      job.setReducerClass(LineTasks.LineReducer.class);
    }
  }

  private static void shuffle(
      Job job, Class<? extends Mapper<?, ?, ?, ?>> mapper, Class<?> key, Class<?> value) {
    job.setMapperClass(mapper);
    job.setMapOutputKeyClass(key);
    job.setMapOutputValueClass(value);
  }
}
