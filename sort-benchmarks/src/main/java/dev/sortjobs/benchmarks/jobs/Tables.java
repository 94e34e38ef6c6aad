package dev.sortjobs.benchmarks.jobs;

import com.google.common.base.Strings;
import dev.sortjobs.benchmarks.jobs.Measurement.Trial;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** Results as Markdown tables. */
final class Tables {
  private static final String TRIAL = "workload size/memory";

  private final Results results;
  private final List<Trial> trials;
  private final StringBuilder text = new StringBuilder();

  private Tables(Results results) {
    this.results = results;
    trials = results.trials();
  }

  static String render(Results results) {
    Tables tables = new Tables(results);
    tables.times();
    tables.ratios("Their time over ours: above 1, SortJobs is faster", Outcome::seconds);
    if (tables.trials.stream().anyMatch(Trial::onYarn)) {
      tables.ratios("Their CPU time over ours", Outcome::cpuSeconds);
    }
    tables.variants();
    return tables.text.toString();
  }

  static String decimal(double value) {
    return Double.isNaN(value) ? "" : String.format(Locale.ROOT, "%.2f", value);
  }

  private void times() {
    List<List<String>> columns = new ArrayList<>(List.of(column(TRIAL, trials, Trial::toString)));
    for (Contender contender : results.contenders()) {
      columns.add(
          column(
              contender.toString(),
              trials,
              trial -> results.summary(trial, contender).map(Tables::time).orElse("")));
    }
    table("Median seconds (CPU seconds)", columns);
  }

  private static String time(Outcome summary) {
    if (!summary.isOk()) {
      return summary.status().toString();
    }
    return decimal(summary.seconds())
        + (Double.isNaN(summary.cpuSeconds()) ? "" : " (" + decimal(summary.cpuSeconds()) + ")");
  }

  private void ratios(String title, ToDoubleFunction<Outcome> figure) {
    List<Contender> peers =
        results.contenders().stream().filter(contender -> !contender.isOurs()).toList();
    if (peers.isEmpty() || peers.size() == results.contenders().size()) {
      return;
    }
    List<List<String>> columns = new ArrayList<>(List.of(column(TRIAL, trials, Trial::toString)));
    columns.get(0).add("geometric mean");
    for (Contender peer : peers) {
      columns.add(ratioColumn(peer.toString(), trial -> results.ratio(trial, peer, figure)));
    }
    List<Contender> outside = peers.stream().filter(Contender::isOutsideHadoop).toList();
    if (outside.size() > 1) {
      columns.add(
          ratioColumn(
              "best non-Hadoop",
              trial ->
                  outside.stream()
                      .mapToDouble(peer -> results.ratio(trial, peer, figure))
                      .filter(Double::isFinite)
                      .min()
                      .orElse(Double.NaN)));
    }
    table(title, columns);
  }

  private List<String> ratioColumn(String title, ToDoubleFunction<Trial> ratio) {
    List<String> cells = column(title, trials, trial -> decimal(ratio.applyAsDouble(trial)));
    var logarithms =
        trials.stream()
            .mapToDouble(ratio)
            .filter(Double::isFinite)
            .map(Math::log)
            .summaryStatistics();
    long count = logarithms.getCount();
    cells.add(
        count == 0
            ? ""
            : decimal(Math.exp(logarithms.getAverage()))
                + (count < trials.size() ? " (of " + count + ")" : ""));
    return cells;
  }

  private void variants() {
    List<Trial> variants =
        trials.stream()
            .filter(trial -> !trial.equals(plain(trial)) && !Double.isNaN(overPlain(trial)))
            .toList();
    if (variants.isEmpty()) {
      return;
    }
    table(
        "SortJobs against itself",
        List.of(
            column(TRIAL, variants, Trial::toString),
            column("against", variants, trial -> plain(trial).workload().toString()),
            column("time ratio", variants, trial -> decimal(overPlain(trial))),
            column(
                "% of input shuffled",
                variants,
                trial ->
                    decimal(
                        results.figure(
                            trial, Contender.SORTJOBS_BUILDER, Outcome::shuffledPercent)))));
  }

  private static Trial plain(Trial trial) {
    return trial.with(trial.workload().plainForm());
  }

  private double overPlain(Trial trial) {
    Contender ours = results.ours(trial);
    return results.figure(trial, ours, Outcome::seconds)
        / results.figure(plain(trial), ours, Outcome::seconds);
  }

  private static List<String> column(String title, List<Trial> rows, Function<Trial, String> cell) {
    List<String> cells = new ArrayList<>(List.of(title));
    rows.forEach(trial -> cells.add(cell.apply(trial)));
    return cells;
  }

  private void table(String title, List<List<String>> columns) {
    text.append('\n').append(title).append("\n\n");
    StringBuilder rule = new StringBuilder();
    for (int row = 0; row < columns.get(0).size(); row++) {
      for (int index = 0; index < columns.size(); index++) {
        List<String> column = columns.get(index);
        int width = column.stream().mapToInt(String::length).max().orElseThrow();
        String cell = column.get(row);
        text.append("| ")
            .append(
                index == 0 ? Strings.padEnd(cell, width, ' ') : Strings.padStart(cell, width, ' '))
            .append(' ');
        if (row == 0) {
          rule.append('|').append("-".repeat(width + 1)).append(index == 0 ? '-' : ':');
        }
      }
      text.append("|\n").append(row == 0 ? rule + "|\n" : "");
    }
  }
}
