package dev.sortjobs.benchmarks.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class InputTest {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void theSeedDecidesTheRows(Dataset dataset) throws IOException {
    long rows = dataset.rowsFor(300_000);
    Input input = Input.generate(dataset, rows, 7, folder.resolve("first"));

    assertThat(input.digest().rows()).isEqualTo(rows);
    assertThat(input.digest().bytes()).isCloseTo(300_000, withinPercentage(15));
    assertThat(Input.generate(dataset, rows, 7, folder.resolve("second")).digest())
        .isEqualTo(input.digest());
    assertThat(Input.generate(dataset, rows, 8, folder.resolve("first")).digest())
        .isNotEqualTo(input.digest());
    assertThat(Input.generate(dataset, rows, 7, folder.resolve("first"))).isEqualTo(input);
  }

  @Test
  void chunksMadeInParallelLandInOrder() throws IOException {
    assertThat(
            lines(Dataset.PRESORTED, 200_000).stream()
                .map(line -> Long.valueOf(line.substring(line.indexOf('\t') + 1)))
                .toList())
        .hasSize(200_000)
        .isSorted();
  }

  @Test
  void csvAndTsvHoldTheSameRows() throws IOException {
    List<String> csv = lines(Dataset.ORDERS_CSV, 30_000);

    assertThat(csv).anyMatch(line -> line.contains("\"\""));
    assertThat(csv.stream().map(line -> line.replace("\"", "")).toList())
        .isEqualTo(
            lines(Dataset.ORDERS_TSV, 30_000).stream()
                .map(line -> line.replace("\"", "").replace('\t', ','))
                .toList());
  }

  private List<String> lines(Dataset dataset, int rows) throws IOException {
    return Files.readAllLines(
        Records.files(Input.generate(dataset, rows, 1, folder).folder()).get(0));
  }
}
