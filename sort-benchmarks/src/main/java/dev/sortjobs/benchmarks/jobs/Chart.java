package dev.sortjobs.benchmarks.jobs;

import com.google.common.xml.XmlEscapers;
import dev.sortjobs.benchmarks.jobs.Measurement.Trial;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;

/** Results as an SVG bar chart, with a panel and a scale for each trial. */
final class Chart {
  private static final int WIDTH = 760;
  private static final int MARGIN = 16;
  private static final int BAR_LEFT = 140;
  private static final int LONGEST_BAR = 470;
  private static final int LINE_HEIGHT = 20;

  private final StringBuilder body = new StringBuilder();
  private int baseline = MARGIN + 12;

  private Chart() {}

  static String render(Results results) {
    Chart chart = new Chart();
    chart.text(
        MARGIN,
        "normal",
        "Median seconds for the whole process: shorter is faster. Each panel has its own scale.");
    results.trials().forEach(trial -> chart.panel(results, trial));
    return String.format(
        Locale.ROOT,
        """
        <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %1$d %2$d" width="%1$d" height="%2$d" \
        font-family="sans-serif" font-size="13" fill="#1f2328">
        <rect width="%1$d" height="%2$d" fill="#ffffff"/>
        %3$s</svg>
        """,
        WIDTH,
        chart.baseline + MARGIN,
        chart.body);
  }

  private void panel(Results results, Trial trial) {
    Map<Contender, Outcome> bars = new EnumMap<>(Contender.class);
    for (Contender contender : results.contenders()) {
      results.summary(trial, contender).ifPresent(summary -> bars.put(contender, summary));
    }
    double longest =
        bars.values().stream().filter(Outcome::isOk).mapToDouble(Outcome::seconds).max().orElse(1);
    baseline += LINE_HEIGHT * 3 / 2;
    text(MARGIN, "bold", trial.toString());
    bars.forEach(
        (contender, summary) -> {
          baseline += LINE_HEIGHT;
          text(MARGIN, "normal", contender.toString());
          if (!summary.isOk()) {
            text(BAR_LEFT, "normal", summary.status().toString());
            return;
          }
          int length = (int) Math.ceil(LONGEST_BAR * summary.seconds() / longest);
          body.append(
              String.format(
                  Locale.ROOT,
                  "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"14\" fill=\"%s\"/>\n",
                  BAR_LEFT,
                  baseline - 12,
                  length,
                  contender.isOurs() ? "#0969da" : "#afb8c1"));
          double times = results.ratio(trial, contender, Outcome::seconds);
          String ratio =
              contender.isOurs() || Double.isNaN(times) ? "" : " (" + Tables.decimal(times) + "x)";
          text(BAR_LEFT + length + 6, "normal", Tables.decimal(summary.seconds()) + " s" + ratio);
        });
  }

  private void text(int left, String weight, String content) {
    body.append(
        String.format(
            Locale.ROOT,
            "<text x=\"%d\" y=\"%d\" font-weight=\"%s\">%s</text>\n",
            left,
            baseline,
            weight,
            XmlEscapers.xmlContentEscaper().escape(content)));
  }
}
