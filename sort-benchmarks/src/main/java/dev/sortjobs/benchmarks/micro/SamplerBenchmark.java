package dev.sortjobs.benchmarks.micro;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.sortjobs.api.Bound;
import dev.sortjobs.api.Samplers;
import dev.sortjobs.benchmarks.data.Amounts;
import dev.sortjobs.benchmarks.data.Dataset;
import dev.sortjobs.benchmarks.data.Input;
import dev.sortjobs.benchmarks.data.Names;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.lib.partition.InputSampler;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.BenchmarkParams;

/** Takes a sample and chooses 16 parts' bounds from it: the time, the bytes read, the balance. */
@State(Scope.Thread)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(MILLISECONDS)
@Fork(
    value = 1,
    jvmArgsAppend = {"-Xmx1g", "-XX:+UseParallelGC"})
@Warmup(iterations = 1)
@Measurement(iterations = 1)
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class SamplerBenchmark {
  /** As many as the default sampler aims at. */
  private static final int KEYS = 2500 * SampledFile.PARTS;

  /** SortJobs' samplers, then Hadoop's. */
  public enum Kind {
    AUTO,
    RANDOM,
    SPLIT,
    INTERVAL,
    HADOOP_RANDOM,
    HADOOP_SPLIT,
    HADOOP_INTERVAL
  }

  /** A dataset of pairs; {@code pairs} itself is uniform. */
  @Param({"pairs", "presorted", "clustered", "zipf"})
  public String input;

  @Param public Kind sampler;

  @Param("50MB")
  public String size;

  /** The most splits to read, for the samplers that take a limit. */
  @Param("9999")
  public int splits;

  private SampledFile file;
  private double frequency;

  /** Figures beside the time. */
  @State(Scope.Thread)
  @AuxCounters(AuxCounters.Type.EVENTS)
  @SuppressWarnings("NullAway.Init") // The benchmark sets the fields.
  public static class Figures {
    public double megabytesRead;
    public double largestOverMean;
    private long bytesBefore;
    private SampledFile file;
    private List<Bound> bounds;
    private double firstBalance;

    @Setup(Level.Iteration)
    public void start() {
      bytesBefore = bytesRead();
    }

    @TearDown(Level.Iteration)
    public void finish(BenchmarkParams params) throws IOException {
      // JMH adds up the figures of all iterations.
      double iterations =
          (double) params.getMeasurement().getCount() * Math.max(1, params.getForks());
      megabytesRead = (bytesRead() - bytesBefore) / 1e6 / iterations;
      // Judging only the warm-up's bounds keeps that work out of the reported allocation.
      if (firstBalance == 0) {
        firstBalance = file.largestOverMean(bounds);
      }
      largestOverMean = firstBalance / iterations;
    }

    @SuppressWarnings("deprecation") // Its successor sees only one file system class per scheme.
    private static long bytesRead() {
      return FileSystem.getAllStatistics().stream()
          .mapToLong(FileSystem.Statistics::getBytesRead)
          .sum();
    }
  }

  @Setup
  public void generate() throws IOException, InterruptedException {
    Dataset dataset = Names.parse(Dataset.class, input);
    long rows = dataset.rowsFor(Amounts.ofData(size));
    file = new SampledFile(Input.generate(dataset, rows, 1, Input.defaultCache()));
    frequency = Math.min(1, (double) KEYS / rows * file.splits() / Math.min(splits, file.splits()));
  }

  @Benchmark
  public void chooseBounds(Figures figures) throws IOException, InterruptedException {
    figures.file = file;
    figures.bounds =
        switch (sampler) {
          case AUTO -> file.bounds(Samplers.auto());
          case RANDOM -> file.bounds(Samplers.random(frequency, KEYS, splits));
          case SPLIT -> file.bounds(Samplers.split(KEYS, splits));
          case INTERVAL -> file.bounds(Samplers.interval(frequency, splits));
          case HADOOP_RANDOM ->
              file.bounds(
                  new InputSampler.RandomSampler<LongWritable, Text>(frequency, KEYS, splits));
          case HADOOP_SPLIT ->
              file.bounds(new InputSampler.SplitSampler<LongWritable, Text>(KEYS, splits));
          case HADOOP_INTERVAL ->
              file.bounds(new InputSampler.IntervalSampler<LongWritable, Text>(frequency, splits));
        };
  }
}
