package dev.sortjobs.benchmarks.jobs.stock;

import dev.sortjobs.benchmarks.data.Layout;
import dev.sortjobs.benchmarks.data.Records;
import dev.sortjobs.benchmarks.data.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.LineRecordReader;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileRecordReader;
import org.apache.hadoop.mapreduce.lib.partition.TotalOrderPartitioner;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;

/**
 * Sets up {@link TotalOrderPartitioner} from a small sample. Hadoop's own samplers will not do:
 * they sample line offsets, not map output keys, and repeat the split point of a frequent key.
 */
public final class SplitPoints {
  private static final int PLACES = 64;
  private static final int RECORDS_PER_PLACE = 64;
  private static final int BYTES_PER_PLACE = 32_000;

  private SplitPoints() {}

  /** Writes the partition file, and lowers the reducer count if there are too few distinct keys. */
  static void install(Job job, Workload workload, java.nio.file.Path input, Path partitionFile)
      throws IOException, InterruptedException {
    List<Writable> sample = sample(job, workload, Records.files(input));
    sample.sort(null);
    install(job, choose(sample, workload.reducers()), partitionFile);
  }

  /** Makes the job's reducers meet at these keys. */
  public static void install(Job job, List<? extends Writable> points, Path partitionFile)
      throws IOException {
    try (SequenceFile.Writer writer =
        SequenceFile.createWriter(
            job.getConfiguration(),
            SequenceFile.Writer.file(partitionFile),
            SequenceFile.Writer.keyClass(job.getMapOutputKeyClass()),
            SequenceFile.Writer.valueClass(NullWritable.class),
            SequenceFile.Writer.compression(SequenceFile.CompressionType.NONE))) {
      for (Writable point : points) {
        writer.append(point, NullWritable.get());
      }
    }
    TotalOrderPartitioner.setPartitionFile(job.getConfiguration(), partitionFile);
    job.setPartitionerClass(TotalOrderPartitioner.class);
    job.setNumReduceTasks(points.size() + 1);
  }

  /** Returns the distinct keys that divide a sorted sample evenly. */
  public static <K> List<K> choose(List<K> sample, int parts) {
    return IntStream.range(1, parts)
        .mapToObj(part -> sample.get(part * sample.size() / parts))
        .distinct()
        .toList();
  }

  /** Reads a few records at evenly spaced places. Generated files are all of about one size. */
  private static List<Writable> sample(Job job, Workload workload, List<java.nio.file.Path> files)
      throws IOException, InterruptedException {
    Configuration conf = job.getConfiguration();
    TaskAttemptContext context = new TaskAttemptContextImpl(conf, new TaskAttemptID());
    boolean lines = workload.layout().isText();
    boolean seekable = workload.layout() != Layout.GZIP;
    int places = seekable ? PLACES : files.size();
    LineKeys keys = LineKeys.create(workload);
    List<Writable> sample = new ArrayList<>();
    for (int place = 0; place < places; place++) {
      double position = (double) place * files.size() / places;
      java.nio.file.Path file = files.get((int) position);
      long size = Files.size(file);
      long start = (long) (position % 1 * size);
      try (RecordReader<?, ?> reader =
          lines ? new LineRecordReader() : new SequenceFileRecordReader<>()) {
        reader.initialize(
            new FileSplit(new Path(file.toUri()), start, size - start, null), context);
        int records = RECORDS_PER_PLACE * PLACES / places;
        for (long bytes = 0; records-- > 0 && bytes < BYTES_PER_PLACE && reader.nextKeyValue(); ) {
          Text value = (Text) reader.getCurrentValue();
          bytes += value.getLength();
          Writable key =
              WritableUtils.clone(lines ? keys.of(value) : (Writable) reader.getCurrentKey(), conf);
          if (key instanceof YearTemp reading) {
            // The year's first possible key, so that no group is split.
            reading.temp = Integer.MAX_VALUE;
          }
          sample.add(key);
        }
      }
    }
    return sample;
  }
}
