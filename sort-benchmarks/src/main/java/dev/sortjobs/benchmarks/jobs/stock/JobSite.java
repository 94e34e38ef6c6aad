package dev.sortjobs.benchmarks.jobs.stock;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.TaskCounter;

/** How a driver learns where to run, and hands its counters back: by files in its folder. */
public final class JobSite {
  /** Holds a cluster's settings. Without it, the job runs locally. */
  public static final String CLUSTER_FILE = "cluster.xml";

  private static final String COUNTERS_FILE = "counters";

  /** What a job's tasks did in all. */
  public record Totals(long cpuMillis, long shuffledBytes) {}

  private JobSite() {}

  public static Configuration configuration() {
    Configuration conf = new Configuration();
    Path cluster = Path.of(CLUSTER_FILE);
    if (Files.exists(cluster)) {
      conf.addResource(hadoopPath(cluster));
    }
    return conf;
  }

  public static org.apache.hadoop.fs.Path hadoopPath(Path path) {
    return new org.apache.hadoop.fs.Path(path.toUri());
  }

  public static void save(Counters counters) throws IOException {
    Files.writeString(
        Path.of(COUNTERS_FILE),
        counters.findCounter(TaskCounter.CPU_MILLISECONDS).getValue()
            + "\n"
            + counters.findCounter(TaskCounter.MAP_OUTPUT_MATERIALIZED_BYTES).getValue());
  }

  /** Returns what a driver that ran in the folder saved, if it did. */
  public static Optional<Totals> load(Path folder) throws IOException {
    Path file = folder.resolve(COUNTERS_FILE);
    if (!Files.exists(file)) {
      return Optional.empty();
    }
    List<Long> values = Files.readAllLines(file).stream().map(Long::valueOf).toList();
    return Optional.of(new Totals(values.get(0), values.get(1)));
  }
}
