package dev.sortjobs.benchmarks.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Knows the first rows of each group. Where rows tie at the cut, any of them will do. */
final class TopOracle implements Records.Visitor {
  private record Row(long group, long rank, String text) {}

  private static final Comparator<Row> ORDER =
      Comparator.comparingLong(Row::group).thenComparingLong(Row::rank);

  private final Workload workload;

  /** By group, in order: the rows up to the limit, and all that tie with the last of them. */
  private final Map<Long, List<Row>> candidates = new HashMap<>();

  private TopOracle(Workload workload) {
    this.workload = workload;
  }

  static TopOracle of(Workload workload, Path input) throws IOException {
    TopOracle whole = new TopOracle(workload);
    for (TopOracle piece : Records.read(workload.layout(), input, () -> new TopOracle(workload))) {
      piece.candidates.values().forEach(rows -> rows.forEach(whole::keep));
    }
    return whole;
  }

  void check(Path output) throws IOException {
    List<Row> expected =
        candidates.values().stream()
            .flatMap(rows -> rows.stream().limit(workload.limit()))
            .sorted(ORDER)
            .toList();
    Multiset<Row> unused = HashMultiset.create();
    candidates.values().forEach(unused::addAll);
    List<Row> found = new ArrayList<>();
    Records.read(workload.layout(), output, () -> new Piece(expected.size()))
        .forEach(piece -> found.addAll(piece.rows));
    if (found.size() != expected.size()) {
      throw new WrongOutputException(
          "expected " + expected.size() + " rows, found " + found.size());
    }
    for (int index = 0; index < found.size(); index++) {
      Row row = found.get(index);
      if (ORDER.compare(row, expected.get(index)) != 0 || !unused.remove(row)) {
        throw new WrongOutputException(
            "row " + (index + 1) + " does not belong there: " + row.text());
      }
    }
  }

  @Override
  public void visit(byte[] bytes, int start, int end) {
    List<Row> rows = candidates.getOrDefault(workload.group(bytes, start, end), List.of());
    if (rows.size() < workload.limit()
        || workload.rank(bytes, start, end) <= rows.get(rows.size() - 1).rank()) {
      keep(row(bytes, start, end));
    }
  }

  private void keep(Row candidate) {
    List<Row> rows = candidates.computeIfAbsent(candidate.group(), group -> new ArrayList<>());
    int last = workload.limit() - 1;
    rows.add(candidate);
    rows.sort(ORDER);
    if (rows.size() > last) {
      long cut = rows.get(last).rank();
      rows.removeIf(row -> row.rank() > cut);
    }
  }

  private Row row(byte[] bytes, int start, int end) {
    return new Row(
        workload.group(bytes, start, end),
        workload.rank(bytes, start, end),
        new String(bytes, start, end - start, UTF_8));
  }

  /** Collects the rows of a piece of output. */
  private final class Piece implements Records.Visitor {
    private final List<Row> rows = new ArrayList<>();
    private final int expected;

    Piece(int expected) {
      this.expected = expected;
    }

    @Override
    public void visit(byte[] bytes, int start, int end) {
      if (rows.size() == expected) {
        throw new WrongOutputException("expected " + expected + " rows, found more");
      }
      rows.add(row(bytes, start, end));
    }
  }
}
