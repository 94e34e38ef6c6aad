package dev.sortjobs.hadoop.plan;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import dev.sortjobs.api.Bound;
import dev.sortjobs.api.Key;
import dev.sortjobs.api.Partitioning;
import dev.sortjobs.api.SampleInput;
import dev.sortjobs.api.SampledKey;
import dev.sortjobs.api.Sampler;
import dev.sortjobs.api.SortKey;
import dev.sortjobs.api.internal.KeyPlace;
import dev.sortjobs.hadoop.io.FilePiece;
import dev.sortjobs.hadoop.io.InputFiles;
import dev.sortjobs.hadoop.spec.EncodedOrder;
import dev.sortjobs.hadoop.spec.JobOrder;
import dev.sortjobs.hadoop.spec.Plan;
import dev.sortjobs.hadoop.spec.Settings;
import dev.sortjobs.hadoop.spec.SortSpec;
import dev.sortjobs.hadoop.task.RangeCuts;
import dev.sortjobs.hadoop.task.SortSplit;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.security.TokenCache;
import org.jspecify.annotations.Nullable;

/** Decides a job's splits, number of parts and bounds. It reads the input, and changes nothing. */
public final class Planner implements Partitioning.Planning, SampleInput {
  private final SortSpec spec;
  private final JobContext job;
  private final JobOrder order;
  private final @Nullable InputFiles files;
  private final List<SortSplit> splits;
  private final int partitions;

  public Planner(SortSpec spec, JobContext job) throws IOException, InterruptedException {
    Configuration conf = job.getConfiguration();
    this.spec = spec;
    this.job = job;
    this.order = JobOrder.of(spec, conf);
    long bytes = 0;
    if (spec.records() == null) {
      files = null;
      splits = FormatSplits.of(spec.code(), job);
      for (SortSplit split : splits) {
        bytes += split.getLength();
      }
    } else {
      Path[] inputs = FileInputFormat.getInputPaths(job);
      TokenCache.obtainTokensForNamenodes(job.getCredentials(), inputs, conf);
      files = InputFiles.read(inputs, spec.records(), conf);
      splits = FileSplits.of(files.files(), spec.selection().hasLimit(), conf);
      bytes = FileSplits.contentBytes(files.files());
    }
    // One reducer writes a million records about as soon as sampling could choose bounds for more.
    boolean fitsOne = spec.needsOneReducer() || spec.selection().limit() <= 1_000_000;
    partitions =
        dictatedPartitions(spec, order, conf).orElse(fitsOne ? 1 : Sizing.reducers(bytes, conf));
  }

  /** Returns the number of parts that the user or the partitioning has set, if they agree. */
  static OptionalInt dictatedPartitions(SortSpec spec, JobOrder order, Configuration conf) {
    OptionalInt needed =
        spec.partitioning() instanceof Partitioning.ByRange ranges
            ? ranges.partitions(order)
            : OptionalInt.empty();
    if (!Settings.isSetByUser(conf, MRJobConfig.NUM_REDUCES)) {
      return needed;
    }
    int reducers = conf.getInt(MRJobConfig.NUM_REDUCES, 1);
    checkArgument(reducers >= 1, "A sort needs at least 1 reducer, but got %s", reducers);
    int parts = needed.orElse(reducers);
    checkArgument(
        parts == reducers,
        "%s %s %s parts, but the job has %s reducers",
        parts - 1,
        parts == 2 ? "bound makes" : "bounds make",
        parts,
        reducers);
    return OptionalInt.of(reducers);
  }

  SortSpec spec() {
    return spec;
  }

  Configuration conf() {
    return job.getConfiguration();
  }

  public List<SortSplit> mapInputs() {
    return splits;
  }

  /** Chooses the bounds, sampling if the partitioning asks for it. */
  public Plan plan() throws IOException {
    List<Bound> bounds = List.of();
    if (partitions > 1
        && !spec.needsOneReducer()
        && spec.partitioning() instanceof Partitioning.ByRange ranges) {
      bounds = checked(ranges.bounds(this), ranges.getClass().getName());
    }
    if (files == null) {
      return new Plan(bounds, null, new byte[0], 0, List.of());
    }
    int headerWidth = 0;
    for (FilePiece file : files.files()) {
      headerWidth = Math.max(headerWidth, file.layout().columnNames().size());
    }
    return new Plan(bounds, files.dialect(), files.top(), headerWidth, keyColumns(files));
  }

  /** A name has its column only in a file with a header, and the same in all of those. */
  private List<Integer> keyColumns(InputFiles input) {
    List<Integer> columns = new ArrayList<>();
    for (Key key : requireNonNull(spec.records()).keys()) {
      int column = key.place() instanceof KeyPlace.Column numbered ? numbered.number() - 1 : -1;
      for (FilePiece file : input.files()) {
        if (!file.layout().columnNames().isEmpty()) {
          column = file.layout().keyColumns()[columns.size()];
        }
      }
      columns.add(column);
    }
    return columns;
  }

  /** Moves each bound to where it divides nothing that must stay together, and checks the order. */
  private List<Bound> checked(List<Bound> chosen, String partitioning) {
    checkState(
        chosen.size() < partitions,
        "The partitioning %s gave %s bounds for %s parts",
        partitioning,
        chosen.size(),
        partitions);
    List<Bound> bounds = new ArrayList<>();
    for (Bound bound : chosen) {
      SortKey group = order.groupOf(bound.key());
      Bound moved =
          spec.spreadsEqualKeys()
              ? bound
              : bound.isAfterKey() ? Bound.after(group) : Bound.before(group);
      Bound earlier = bounds.isEmpty() ? moved : bounds.get(bounds.size() - 1);
      checkState(
          !liesAfter(earlier, moved),
          "The partitioning %s gave the bound %s before %s, against the key's order",
          partitioning,
          order.show(earlier.key()),
          order.show(moved.key()));
      bounds.add(moved);
    }
    return bounds;
  }

  /** Returns whether the first place in the order comes after the second. */
  public boolean liesAfter(Bound first, Bound second) {
    int comparison =
        spec.hasEncodedKeys()
            ? Arrays.compareUnsigned(RangeCuts.keyOf(first), RangeCuts.keyOf(second))
            : order.isSameGroup(first.key(), second.key())
                ? 0
                : order.compare(first.key(), second.key());
    return comparison != 0
        ? comparison > 0
        : first.split() != second.split()
            ? first.split() > second.split()
            : first.position() > second.position();
  }

  @Override
  public int partitions() {
    return partitions;
  }

  @Override
  public JobOrder order() {
    return order;
  }

  @Override
  public List<SampleInput.Split> splits() {
    List<SampleInput.Split> samples = new ArrayList<>();
    for (SortSplit split : splits) {
      if (spec.records() == null) {
        samples.add(new MapperSample(spec, split, order, job));
        continue;
      }
      for (int piece = 0; piece < split.pieces().size(); piece++) {
        samples.add(
            new RecordSample(
                split, piece, spec.records().keys(), (EncodedOrder) order, job.getConfiguration()));
      }
    }
    return samples;
  }

  @Override
  public List<SampledKey> sample(Sampler sampler) throws IOException {
    List<SampledKey> keys;
    try (SampleCache cache = new SampleCache(conf())) {
      if (spec.records() == null) {
        cache.localize();
      }
      keys = new ArrayList<>(sampler.sample(this));
    }
    keys.sort(
        Comparator.comparing(SampledKey::key, order)
            .thenComparingInt(SampledKey::split)
            .thenComparingLong(SampledKey::position));
    boolean spreads = spec.spreadsEqualKeys();
    List<SampledKey> merged = new ArrayList<>();
    for (SampledKey sampled : keys) {
      SampledKey key =
          spreads ? sampled : new SampledKey(order.groupOf(sampled.key()), 0, 0, sampled.weight());
      SampledKey last = merged.isEmpty() ? null : merged.get(merged.size() - 1);
      if (last != null
          && last.split() == key.split()
          && last.position() == key.position()
          && order.isSameGroup(last.key(), key.key())) {
        merged.set(merged.size() - 1, last.withWeight(last.weight() + key.weight()));
      } else {
        merged.add(key);
      }
    }
    return merged;
  }
}
