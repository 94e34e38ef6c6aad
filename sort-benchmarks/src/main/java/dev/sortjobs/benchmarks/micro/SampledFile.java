package dev.sortjobs.benchmarks.micro;

import static dev.sortjobs.api.Keys.column;
import static dev.sortjobs.benchmarks.jobs.stock.JobSite.hadoopPath;

import dev.sortjobs.api.Bound;
import dev.sortjobs.api.KeyWriter;
import dev.sortjobs.api.Partitionings;
import dev.sortjobs.api.SampleInput;
import dev.sortjobs.api.SampleInput.Stretch;
import dev.sortjobs.api.Sampler;
import dev.sortjobs.benchmarks.data.Input;
import dev.sortjobs.benchmarks.data.Workload;
import dev.sortjobs.benchmarks.jobs.stock.SplitPoints;
import dev.sortjobs.hadoop.SortJobs;
import dev.sortjobs.hadoop.plan.Planner;
import dev.sortjobs.hadoop.spec.SortSpec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.LineRecordReader;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.mapreduce.lib.partition.InputSampler;

/** Rows of {@code word TAB long} in the same splits for the samplers of both engines. */
final class SampledFile {
  static final int PARTS = 16;

  private static final int MIN_SPLITS = 32;
  private static final long MAX_SPLIT_BYTES = 128 << 20;

  /** The balance of a larger input is judged on this much of it, in evenly spaced stretches. */
  private static final long JUDGED_BYTES = 64 << 20;

  private static final long JUDGED_STRETCH_BYTES = 8 << 10;

  private static final Comparator<Bound> ORDER =
      Comparator.comparing(Bound::key)
          .thenComparingInt(Bound::split)
          .thenComparingLong(Bound::position);

  private final Planner ours;
  private final Job stock;

  SampledFile(Input input) throws IOException, InterruptedException {
    long splitBytes =
        Math.min(
            MAX_SPLIT_BYTES, (input.digest().bytes() + input.digest().rows()) / MIN_SPLITS + 1);
    Configuration conf = new Configuration();
    conf.setLong(FileInputFormat.SPLIT_MINSIZE, splitBytes);
    conf.setLong(FileInputFormat.SPLIT_MAXSIZE, splitBytes);
    Job job =
        SortJobs.total()
            .conf(conf)
            .input(hadoopPath(input.folder()))
            .output(hadoopPath(input.folder().resolveSibling("never-written")))
            .orderBy(column(2).asLong())
            .reducers(PARTS)
            .build();
    ours = new Planner(SortSpec.of(job.getConfiguration()), job);
    conf.setInt("io.file.buffer.size", 128 << 10);
    stock = Job.getInstance(conf);
    FileInputFormat.addInputPath(stock, hadoopPath(input.folder()));
  }

  int splits() {
    return ours.splits().size();
  }

  List<Bound> bounds(Sampler sampler) throws IOException {
    return Partitionings.sampled(sampler).bounds(ours);
  }

  List<Bound> bounds(InputSampler.Sampler<LongWritable, Text> sampler)
      throws IOException, InterruptedException {
    Object[] sample = keys(sampler, new KeyedLines());
    Arrays.sort(sample);
    List<Bound> bounds = new ArrayList<>();
    for (Object point : SplitPoints.choose(Arrays.asList(sample), PARTS)) {
      KeyWriter key = new KeyWriter();
      key.writeLong(((LongWritable) point).get());
      bounds.add(Bound.before(key.toKey()));
    }
    return bounds;
  }

  /** Generic, so that the compiler does not cast Hadoop's Object[] to an array of keys. */
  private <K> Object[] keys(InputSampler.Sampler<K, Text> sampler, FileInputFormat<K, Text> format)
      throws IOException, InterruptedException {
    return sampler.getSample(format, stock);
  }

  /** Returns the records of the largest part over those of an even one. */
  double largestOverMean(List<Bound> bounds) throws IOException {
    long totalBytes = ours.splits().stream().mapToLong(SampleInput.Split::length).sum();
    long step = Math.max(JUDGED_STRETCH_BYTES, totalBytes * JUDGED_STRETCH_BYTES / JUDGED_BYTES);
    long[] records = new long[PARTS];
    for (SampleInput.Split split : ours.splits()) {
      List<Stretch> stretches = new ArrayList<>();
      for (long from = 0; from < split.length(); from += step) {
        stretches.add(new Stretch(from, Math.min(split.length(), from + JUDGED_STRETCH_BYTES)));
      }
      split.scan(
          stretches,
          key -> {
            records[Math.abs(Collections.binarySearch(bounds, Bound.at(key.get()), ORDER) + 1)]++;
            return true;
          });
    }
    var sizes = Arrays.stream(records).summaryStatistics();
    return sizes.getMax() / sizes.getAverage();
  }

  /** Gives Hadoop's samplers the sort key in place of the offset, parsing only those they keep. */
  private static final class KeyedLines extends TextInputFormat {
    @Override
    public RecordReader<LongWritable, Text> createRecordReader(
        InputSplit split, TaskAttemptContext context) {
      return new LineRecordReader() {
        @Override
        public LongWritable getCurrentKey() {
          Text line = getCurrentValue();
          return new LongWritable(Workload.PAIRS.rank(line.getBytes(), 0, line.getLength()));
        }
      };
    }
  }
}
