package dev.sortjobs.benchmarks.micro;

import dev.sortjobs.api.KeyReader;
import dev.sortjobs.api.Partitioning;
import dev.sortjobs.api.Partitionings;
import dev.sortjobs.api.internal.Bytes;
import dev.sortjobs.benchmarks.data.Names;
import dev.sortjobs.benchmarks.data.Workload;
import dev.sortjobs.benchmarks.jobs.stock.JobSite;
import dev.sortjobs.benchmarks.jobs.stock.LineKeys;
import dev.sortjobs.benchmarks.jobs.stock.SplitPoints;
import dev.sortjobs.hadoop.engine.RunBuffer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.lib.partition.HashPartitioner;
import org.apache.hadoop.mapreduce.lib.partition.TotalOrderPartitioner;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/**
 * Finds each record's part, per record. For ranges SortJobs looks at no single record: it cuts the
 * run, which it must sort anyway, at the bounds.
 */
@OperationsPerInvocation(PartitionerBenchmark.RECORDS)
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class PartitionerBenchmark extends PerRecordBenchmark {
  static final int RECORDS = 1 << 16;

  @Param({"pairs", "urls"})
  public String workload;

  @Param("64")
  public int parts;

  private final Partitioning.ByKey hash = Partitionings.hash();
  private final KeyReader reader = new KeyReader();
  private final RunBuffer run = new RunBuffer(32 << 20);
  private final WritableComparable<?>[] writables = new WritableComparable<?>[RECORDS];
  private final Partitioner<WritableComparable<?>, NullWritable> hadoopHash =
      new HashPartitioner<>();
  private final TotalOrderPartitioner<WritableComparable<?>, NullWritable> totalOrder =
      new TotalOrderPartitioner<>();
  private byte[][] paddedKeys;
  private byte[][] bounds;

  @Setup
  public void chooseBounds() throws IOException {
    Rows rows = new Rows(workload, RECORDS);
    rows.fill(run, 0, RECORDS).sort();
    paddedKeys = Arrays.stream(rows.keys).map(Bytes::padded).toArray(byte[][]::new);
    bounds =
        SplitPoints.choose(Arrays.stream(rows.keys).sorted(Arrays::compareUnsigned).toList(), parts)
            .toArray(new byte[0][]);

    Workload shape = Names.parse(Workload.class, workload);
    Arrays.setAll(writables, index -> LineKeys.create(shape).of(new Text(rows.lines[index])));
    Job job = Job.getInstance();
    job.setMapOutputKeyClass(writables[0].getClass());
    Path folder = Files.createTempDirectory("split-points");
    try {
      SplitPoints.install(
          job,
          SplitPoints.choose(Arrays.stream(writables).sorted().toList(), parts),
          JobSite.hadoopPath(folder.resolve("points")));
      totalOrder.setConf(job.getConfiguration());
    } finally {
      FileUtil.fullyDelete(folder.toFile());
    }
  }

  @Benchmark
  public int sortJobsRanges() {
    int sum = 0;
    for (byte[] bound : bounds) {
      sum += run.rankOf(bound, 0);
    }
    return sum;
  }

  @Benchmark
  public int sortJobsHash() {
    int sum = 0;
    for (byte[] key : paddedKeys) {
      sum += hash.partition(reader.reset(key, 0, key.length - Bytes.SLACK), parts);
    }
    return sum;
  }

  @Benchmark
  public int hadoopTotalOrder() {
    return partitionAll(totalOrder);
  }

  @Benchmark
  public int hadoopHash() {
    return partitionAll(hadoopHash);
  }

  private int partitionAll(Partitioner<WritableComparable<?>, NullWritable> partitioner) {
    int sum = 0;
    for (WritableComparable<?> key : writables) {
      sum += partitioner.getPartition(key, NullWritable.get(), parts);
    }
    return sum;
  }
}
