package dev.sortjobs.hadoop;

import static com.google.common.base.Preconditions.checkArgument;

import dev.sortjobs.api.Bound;
import dev.sortjobs.api.Grouping;
import dev.sortjobs.api.Groupings;
import dev.sortjobs.api.Partitioning;
import dev.sortjobs.api.Partitionings;
import dev.sortjobs.api.Sampler;
import dev.sortjobs.hadoop.io.JobPaths;
import dev.sortjobs.hadoop.plan.Planner;
import dev.sortjobs.hadoop.plan.Wiring;
import dev.sortjobs.hadoop.spec.SortSpec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.partition.TotalOrderPartitioner;

/** Reads and writes the partition files of Hadoop's {@code TotalOrderPartitioner}. */
public final class PartitionFiles {
  private PartitionFiles() {}

  /** Reads a file's keys as the lower bounds of parts, for {@link SortBuilder#partitioning}. */
  public static Partitioning.ByRange read(Path file, Configuration conf) throws IOException {
    List<Object> keys = new ArrayList<>();
    try (var reader = new SequenceFile.Reader(conf, SequenceFile.Reader.file(file))) {
      for (Object key = reader.next((Object) null); key != null; key = reader.next((Object) null)) {
        keys.add(key);
      }
    }
    return Partitionings.lowerBounds(keys.toArray());
  }

  /**
   * Samples the map output of a plain Hadoop job, writes or replaces a partition file, and sets the
   * job to use it. Too few distinct keys lower the job's number of reducers.
   *
   * @return the number of reducers that the file is for
   */
  public static int write(Job job, Sampler sampler, Path file)
      throws IOException, InterruptedException {
    checkArgument(
        job.getConfiguration().get(MRJobConfig.GROUP_COMPARATOR_CLASS) == null,
        "TotalOrderPartitioner would divide the groups of a grouping comparator: use"
            + " SortJobs.secondary().from(job)");
    // Sampling writes no output, but a sort must name one.
    Job sort =
        SortJobs.total()
            .from(job)
            .output(file)
            .reducers(job.getNumReduceTasks())
            .sampler(sampler)
            .build();
    Configuration conf = sort.getConfiguration();
    SortSpec spec = Wiring.complete(sort);
    // With each key a group, no two bounds are equal.
    Grouping wholeKeys = spec.hasEncodedKeys() ? Groupings.leadingFields(Integer.MAX_VALUE) : null;
    Planner planner = new Planner(spec.with(spec.code(), wholeKeys, spec.partitioning()), sort);
    List<Bound> bounds = planner.plan().bounds();
    Path qualified = JobPaths.qualified(file, conf);
    try (SequenceFile.Writer writer =
        SequenceFile.createWriter(
            conf,
            SequenceFile.Writer.file(qualified),
            SequenceFile.Writer.keyClass(spec.code().keyClass()),
            SequenceFile.Writer.valueClass(NullWritable.class))) {
      for (Bound bound : bounds) {
        writer.append(planner.order().mapperKey(bound.key()), NullWritable.get());
      }
    }
    job.setNumReduceTasks(bounds.size() + 1);
    job.setPartitionerClass(TotalOrderPartitioner.class);
    job.getConfiguration()
        .set(TotalOrderPartitioner.PARTITIONER_PATH, JobPaths.verbatim(qualified));
    // The search that is on by default ignores the job's comparator.
    job.getConfiguration().setBoolean(TotalOrderPartitioner.NATURAL_ORDER, false);
    return bounds.size() + 1;
  }
}
