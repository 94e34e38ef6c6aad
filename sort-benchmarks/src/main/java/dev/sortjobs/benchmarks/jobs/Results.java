package dev.sortjobs.benchmarks.jobs;

import com.google.common.math.Quantiles;
import dev.sortjobs.benchmarks.jobs.Measurement.Trial;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/** The medians of some measurements, in the order in which they were made. */
record Results(List<Measurement> measurements) {
  List<Trial> trials() {
    return measurements.stream().map(Measurement::trial).distinct().toList();
  }

  List<Contender> contenders() {
    return measurements.stream().map(Measurement::contender).distinct().sorted().toList();
  }

  boolean isAllOk() {
    return measurements.stream()
        .allMatch(run -> summary(run.trial(), run.contender()).orElseThrow().isOk());
  }

  /** Returns the medians and the worst status of the contender's latest batch of this trial. */
  Optional<Outcome> summary(Trial trial, Contender contender) {
    List<Measurement> all =
        measurements.stream()
            .filter(run -> run.trial().equals(trial) && run.contender() == contender)
            .toList();
    List<Outcome> runs =
        all.stream()
            .filter(run -> run.batch().equals(all.get(all.size() - 1).batch()))
            .map(Measurement::outcome)
            .toList();
    return runs.stream()
        .map(Outcome::status)
        .max(Comparator.naturalOrder())
        .map(
            status ->
                new Outcome(
                    status,
                    median(runs, Outcome::seconds),
                    median(runs, Outcome::cpuSeconds),
                    median(runs, Outcome::shuffledPercent)));
  }

  /** Returns a figure, or NaN unless all the runs behind it were right. */
  double figure(Trial trial, Contender contender, ToDoubleFunction<Outcome> figure) {
    return summary(trial, contender)
        .filter(Outcome::isOk)
        .map(figure::applyAsDouble)
        .orElse(Double.NaN);
  }

  /** Returns who stands for SortJobs: the command line if it ran, or else the builder. */
  Contender ours(Trial trial) {
    return summary(trial, Contender.SORTJOBS).isPresent()
        ? Contender.SORTJOBS
        : Contender.SORTJOBS_BUILDER;
  }

  /** Returns the contender's figure over ours, or NaN. */
  double ratio(Trial trial, Contender contender, ToDoubleFunction<Outcome> figure) {
    return figure(trial, contender, figure) / figure(trial, ours(trial), figure);
  }

  private static double median(List<Outcome> runs, ToDoubleFunction<Outcome> value) {
    return Quantiles.median().compute(runs.stream().mapToDouble(value).toArray());
  }
}
