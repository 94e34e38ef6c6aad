package dev.sortjobs.hadoop.verify;

import static java.util.Objects.requireNonNull;

import dev.sortjobs.api.BadRecords;
import dev.sortjobs.api.Bound;
import dev.sortjobs.api.Grouping;
import dev.sortjobs.api.Partitioning;
import dev.sortjobs.api.SampledKey;
import dev.sortjobs.api.SortKey;
import dev.sortjobs.api.internal.Dialect;
import dev.sortjobs.api.internal.Excerpts;
import dev.sortjobs.api.internal.MalformedFileException;
import dev.sortjobs.api.internal.RecordScanner;
import dev.sortjobs.hadoop.io.FilePiece;
import dev.sortjobs.hadoop.spec.RecordInput;
import dev.sortjobs.hadoop.spec.SortSpec;
import dev.sortjobs.hadoop.task.SortSplit;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** Puts a forecast into words, for a terminal. */
public final class ForecastText {
  private static final int EXAMPLES = 3;
  private static final int MOST_HOT_KEYS = 5;
  private static final int MOST_BARS = 32;
  private static final int BAR_WIDTH = 30;

  private final Forecast forecast;
  private final SortSpec spec;
  private final StringJoiner text = new StringJoiner("\n");

  private ForecastText(Forecast forecast) {
    this.forecast = forecast;
    this.spec = forecast.spec;
  }

  public static String of(Forecast forecast) throws IOException {
    ForecastText report = new ForecastText(forecast);
    report.addInput();
    report.addKeys();
    report.addEngine();
    report.addParts();
    report.addHotKeys();
    return report.text.toString();
  }

  private void addInput() {
    List<SortSplit> splits = forecast.planner.mapInputs();
    line(
        "Input",
        String.format(
            Locale.ROOT,
            "%,d bytes, about %,d records; map tasks: %,d",
            splits.stream().mapToLong(SortSplit::getLength).sum(),
            Math.round(forecast.records),
            splits.size()));
    Dialect dialect = forecast.plan.dialect();
    if (dialect != null) {
      String separator =
          dialect.separator().isEmpty()
              ? "blanks"
              : "'" + Excerpts.of(dialect.separator(), 20) + "'";
      line(
          "Format",
          dialect.format().kind().name().toLowerCase(Locale.ROOT).replace('_', ' ')
              + (dialect.hasColumns() ? " separated by " + separator : "")
              + (forecast.plan.top().length > 0 ? ", with a header" : ", no header"));
    }
  }

  private void addKeys() throws IOException {
    RecordInput records = spec.records();
    Grouping grouping = spec.grouping();
    if (records == null) {
      line(
          "Key",
          requireNonNull(spec.code().keyClass()).getName()
              + (spec.code().descending() ? ", descending" : ""));
    }
    for (int index = 0; records != null && index < records.keys().size(); index++) {
      boolean groups = grouping instanceof Grouping.Leading && index < grouping.fields();
      line(groups ? "Group" : "Key", records.keys().get(index).toString());
    }
    if (grouping instanceof Grouping.Derived) {
      line("Group", "derived from the key by " + grouping + ", and shown before it");
    } else if (grouping != null && records == null) {
      line("Group", "the key's leading fields: " + grouping.fields());
    }
    List<FilePiece> pieces =
        records == null ? List.of() : forecast.planner.mapInputs().get(0).pieces();
    if (records != null && !pieces.isEmpty()) {
      addFirstRecords(pieces.get(0), records);
    } else {
      List<SampledKey> sample = forecast.sample;
      int count = Math.min(EXAMPLES, sample.size());
      for (int index = 0; index < count; index++) {
        line(
            "Example",
            show(sample.get(index * (sample.size() - 1) / Math.max(1, count - 1)).key()));
      }
    }
  }

  /** Shows records beside their keys, which is where a wrong column or type becomes plain. */
  private void addFirstRecords(FilePiece piece, RecordInput records) throws IOException {
    Charset charset = piece.layout().dialect().format().spelling().charset();
    RecordOrder order = new RecordOrder(records, spec.grouping(), false);
    try (KeyedRecords reader = new KeyedRecords(piece, order, forecast.conf)) {
      reader.source.start();
      RecordScanner record = reader.source.record();
      for (int shown = 0; shown < EXAMPLES; shown++) {
        try {
          if (!reader.next()) {
            return;
          }
          String content =
              Excerpts.of(record.bytes(), record.start(), record.contentEnd(), charset);
          line("Example", show(reader.key().toKey()) + "  from  " + content);
        } catch (MalformedFileException bad) {
          String outcome =
              records.badRecords() == BadRecords.FAIL ? "fails the sort" : "is left out";
          line("Example", "a bad record, which " + outcome + ": " + bad.getMessage());
        }
      }
    }
  }

  private void addEngine() {
    line(
        "Engine",
        (spec.hasEncodedKeys()
                ? "encoded keys, radix sorted and merged in blocks"
                : "Hadoop's own sort, because only a comparator knows the order")
            + (spec.local() ? ", on this machine" : ", on the cluster"));
    Class<?> partitioner = spec.code().partitioner();
    String division =
        spec.partitioning() instanceof Partitioning.ByRange
            ? "ranges of keys"
            : partitioner != null
                ? partitioner.getName()
                : "a function of the " + (spec.grouping() == null ? "key" : "group");
    line("Reducers", forecast.reducers() + (forecast.reducers() == 1 ? "" : ", by " + division));
    if (spec.needsOneReducer()) {
      line("", "One gets all records, since the limit or the numbers count what merging leaves");
    }
  }

  private void addParts() {
    List<Double> shares = forecast.partShares();
    if (shares.isEmpty()) {
      line(
          "Parts",
          "not estimated: "
              + (forecast.sample.isEmpty()
                  ? "no keys were found"
                  : "a Hadoop Partitioner decides"));
      return;
    }
    boolean thinned = !spec.selection().keepsAll();
    line("Parts", "expected share of the records" + (thinned ? ", before unique or a limit" : ""));
    double largest = Collections.max(shares);
    List<Integer> shown = new ArrayList<>();
    for (int part = 0; part < shares.size(); part++) {
      shown.add(part);
    }
    shown.sort(Comparator.comparing(shares::get, Comparator.reverseOrder()));
    for (int part : shown.stream().limit(MOST_BARS).sorted().toList()) {
      String bar = "#".repeat((int) Math.ceil(BAR_WIDTH * shares.get(part) / largest));
      String row =
          String.format(
              Locale.ROOT,
              "%8d  %-" + BAR_WIDTH + "s %5.1f%%  %s",
              part,
              bar,
              100 * shares.get(part),
              endOf(part));
      text.add(row.stripTrailing());
    }
    if (shares.size() > MOST_BARS) {
      line(
          "",
          String.format(
              Locale.ROOT, "These are the largest %d of %,d parts", MOST_BARS, shares.size()));
    }
  }

  private String endOf(int part) {
    List<Bound> bounds = forecast.plan.bounds();
    if (part >= bounds.size()) {
      return part == bounds.size() && part > 0 ? "the rest" : "";
    }
    Bound bound = bounds.get(part);
    boolean isBeforeKey = bound.split() == 0 && bound.position() == 0;
    return (bound.isAfterKey() ? "through " : isBeforeKey ? "before " : "up to ")
        + show(bound.key());
  }

  private void addHotKeys() {
    String label =
        spec.grouping() == null && spec.code().groupingComparator() == null
            ? "Hot key"
            : "Hot group";
    List<SampledKey> hot = forecast.hotKeys();
    if (hot.isEmpty()) {
      line(label, "none");
    }
    for (SampledKey key : hot.subList(0, Math.min(MOST_HOT_KEYS, hot.size()))) {
      line(
          label,
          String.format(
              Locale.ROOT,
              "%s has %.0f%% of the records, %s",
              show(key.key()),
              100 * key.weight() / forecast.records,
              isDivided(key.key()) ? "which the bounds divide among parts" : "all in one part"));
    }
  }

  private boolean isDivided(SortKey key) {
    return forecast.plan.bounds().stream()
        .anyMatch(
            bound ->
                bound.key().equals(key) && !bound.isAfterKey() && !bound.equals(Bound.before(key)));
  }

  private String show(SortKey key) {
    return Excerpts.of(forecast.planner.order().show(key), 80);
  }

  private void line(String label, String content) {
    text.add(String.format(Locale.ROOT, "%-10s%s", label, content));
  }
}
