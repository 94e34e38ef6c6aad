package dev.sortjobs.hadoop.verify;

import dev.sortjobs.api.Bound;
import dev.sortjobs.api.Partitioning;
import dev.sortjobs.api.SampledKey;
import dev.sortjobs.api.Samplers;
import dev.sortjobs.hadoop.plan.Planner;
import dev.sortjobs.hadoop.plan.Wiring;
import dev.sortjobs.hadoop.spec.Plan;
import dev.sortjobs.hadoop.spec.SortSpec;
import dev.sortjobs.hadoop.task.PartPrefixes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;

/** A job's plan as submission would make it, and how a sample of its input falls into the parts. */
public final class Forecast {
  /** Not the default seed: bounds look better on the sample that chose them than they are. */
  private static final long SEED = 2;

  /** Fewer records than this slow no reducer, whatever their share. */
  private static final int LEAST_HOT_RECORDS = 100;

  final SortSpec spec;
  final Configuration conf;
  final Planner planner;
  final Plan plan;

  /** In order, with records that must stay together as one key. */
  final List<SampledKey> sample;

  /** The number of records that the sample stands for. */
  final double records;

  public Forecast(Job job) throws IOException, InterruptedException {
    this.conf = job.getConfiguration();
    this.spec = Wiring.complete(job);
    this.planner = new Planner(spec, job);
    this.plan = planner.plan();
    this.sample = planner.sample(Samplers.auto(SEED));
    this.records = sample.stream().mapToDouble(SampledKey::weight).sum();
  }

  public int reducers() {
    return planner.partitions();
  }

  /** Returns each part's fraction of the records, or nothing if the sample cannot tell. */
  public List<Double> partShares() {
    if (sample.isEmpty() || (spec.partitioning() == null && reducers() > 1)) {
      return List.of();
    }
    double[] shares = new double[reducers()];
    List<Bound> bounds = plan.bounds();
    int part = 0;
    for (SampledKey key : sample) {
      if (spec.partitioning() instanceof Partitioning.ByKey byKey && !spec.needsOneReducer()) {
        part =
            PartPrefixes.checked(
                byKey.partition(key.key().reader(), reducers()), reducers(), byKey);
      }
      while (part < bounds.size() && !planner.liesAfter(bounds.get(part), Bound.at(key))) {
        part++;
      }
      shares[part] += key.weight() / records;
    }
    return Arrays.stream(shares).boxed().toList();
  }

  /** Returns the keys, or groups, that fill over half of an even part, the largest first. */
  List<SampledKey> hotKeys() {
    double least = Math.max(LEAST_HOT_RECORDS, records / reducers() / 2);
    List<SampledKey> hot = new ArrayList<>();
    double weight = 0;
    for (int index = 0; index < sample.size(); index++) {
      SampledKey key = sample.get(index);
      weight += key.weight();
      if (index + 1 == sample.size()
          || !planner.order().isSameGroup(key.key(), sample.get(index + 1).key())) {
        if (weight > least) {
          hot.add(key.withWeight(weight));
        }
        weight = 0;
      }
    }
    hot.sort(Comparator.comparingDouble(SampledKey::weight).reversed());
    return hot;
  }
}
