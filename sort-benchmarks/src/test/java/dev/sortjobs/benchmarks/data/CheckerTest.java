package dev.sortjobs.benchmarks.data;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckerTest {
  private static final Comparator<String> WEATHER_ORDER =
      comparingLong((String row) -> number(row, 0)).thenComparingLong(row -> -number(row, 1));

  @TempDir Path folder;
  private Checker checker;
  private List<String> right;

  @Test
  void catchesLostDoubledChangedAndMisplacedRows() throws IOException {
    prepare(Workload.PAIRS, 1000, comparingLong(row -> number(row, 1)));

    checker.check(output(right.subList(0, 400), List.of(), right.subList(400, 1000)));
    refuses(rows -> rows.remove(10), "expected 1000 rows, found 999");
    refuses(rows -> rows.add(10, rows.get(10)), "expected 1000 rows, found 1001");
    refuses(rows -> rows.set(10, rows.get(11)), "the rows differ");
    refuses(rows -> rows.set(10, "#" + rows.get(10).substring(1)), "the rows differ");
    refuses(rows -> Collections.swap(rows, 10, 11), "out of order");
    refuses(output(right.subList(400, 1000), right.subList(0, 400)), "out of order");
    refuses(folder.resolve("absent"), "no output folder");
  }

  @Test
  void catchesAMissingLineEnd() throws IOException {
    prepare(Workload.URLS, 10, Comparator.naturalOrder());
    Path output = output();
    Files.writeString(output.resolve("part-0"), String.join("\n", right));

    refuses(output, "unfinished record");
  }

  @Test
  void catchesASecondKeyInTheWrongDirection() throws IOException {
    prepare(Workload.WEATHER, 1000, WEATHER_ORDER);

    checker.check(output(right));
    refuses(
        rows ->
            rows.sort(
                comparingLong((String row) -> number(row, 0))
                    .thenComparingLong(row -> number(row, 1))),
        "out of order");
  }

  @Test
  void catchesASwapWhereTwoPiecesOfAFileMeet() throws IOException {
    int firstOfSecondPiece = Records.PIECE_BYTES / 100;
    prepare(Workload.WIDE, firstOfSecondPiece + 10, Comparator.naturalOrder());

    checker.check(output(right));
    refuses(
        rows -> Collections.swap(rows, firstOfSecondPiece - 1, firstOfSecondPiece), "out of order");
  }

  @Test
  void catchesAWrongTopOfAGroup() throws IOException {
    prepare(Workload.TOP_WEATHER, 5000, WEATHER_ORDER);
    Path everything = output(right);
    Map<Long, Integer> seen = new HashMap<>();
    right = right.stream().filter(row -> seen.merge(number(row, 0), 1, Integer::sum) <= 3).toList();

    checker.check(output(right));
    refuses(everything, "expected 360 rows, found more");
    refuses(rows -> rows.remove(0), "expected 360 rows, found 359");
    refuses(rows -> rows.set(1, rows.get(0)), "row 2 does not belong");
    refuses(rows -> rows.set(0, rows.get(0) + "0"), "row 1 does not belong");
    refuses(rows -> Collections.swap(rows, 2, 3), "row 3 does not belong");
  }

  private void prepare(Workload workload, int rows, Comparator<String> order) throws IOException {
    Input input = Input.generate(workload.dataset(), rows, 1, folder);
    checker = new Checker(workload, input);
    right =
        Files.readAllLines(Records.files(input.folder()).get(0)).stream().sorted(order).toList();
  }

  private void refuses(Consumer<List<String>> damage, String message) throws IOException {
    List<String> rows = new ArrayList<>(right);
    damage.accept(rows);
    refuses(output(rows), message);
  }

  private void refuses(Path output, String message) {
    assertThatThrownBy(() -> checker.check(output))
        .isInstanceOf(WrongOutputException.class)
        .hasMessageContaining(message);
  }

  @SafeVarargs
  private Path output(List<String>... parts) throws IOException {
    Path output = Files.createTempDirectory(folder, "output");
    for (int part = 0; part < parts.length; part++) {
      Files.writeString(
          output.resolve("part-" + part),
          parts[part].stream().map(row -> row + "\n").collect(joining()));
    }
    return output;
  }

  private static long number(String row, int index) {
    return Long.parseLong(row.split("\t", -1)[index]);
  }
}
