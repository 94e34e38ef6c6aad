package dev.sortjobs.benchmarks.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sortjobs.benchmarks.data.Workload;
import dev.sortjobs.benchmarks.jobs.Measurement.Trial;
import dev.sortjobs.benchmarks.jobs.Outcome.Status;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResultsTest {
  @TempDir Path folder;

  @Test
  void reportsMediansOfTheLatestBatch() throws IOException {
    add(1, Workload.PAIRS, Contender.SORTJOBS, Status.OK, 50, 50, 50, 50);
    add(1, Workload.PAIRS, Contender.GNU_SORT, Status.OK, 16);
    add(2, Workload.PAIRS, Contender.SORTJOBS, Status.OK, 9, 1, 2);
    add(2, Workload.TOP_PAIRS, Contender.SORTJOBS, Status.OK, 0.5);
    add(2, Workload.TOP_PAIRS, Contender.GNU_SORT, Status.OK, 1);

    assertThat(Tables.render(results()).replaceAll(" +", " "))
        .contains(
            "| pairs 1MB/4g | 2.00 | 16.00 |",
            "| pairs 1MB/4g | 8.00 |",
            "| geometric mean | 4.00 |",
            "| top-pairs 1MB/4g | pairs | 0.25 |");
    assertThat(Chart.render(results())).contains(">16.00 s (8.00x)<");
    assertThat(results().isAllOk()).isTrue();
  }

  @Test
  void oneWrongOutputVoidsTheTimes() throws IOException {
    add(1, Workload.PAIRS, Contender.GNU_SORT, Status.OK, 16);
    add(1, Workload.PAIRS, Contender.SORTJOBS, Status.OK, 2, 2);
    add(1, Workload.PAIRS, Contender.SORTJOBS, Status.WRONG, 2);

    assertThat(Tables.render(results())).contains("WRONG").doesNotContain("2.00", "8.00");
    assertThat(results().isAllOk()).isFalse();
  }

  private void add(
      int batch, Workload workload, Contender contender, Status status, double... times)
      throws IOException {
    for (double seconds : times) {
      new Measurement(
              Instant.ofEpochSecond(batch),
              new Trial(workload, "1MB", "4g", false),
              1,
              contender,
              new Outcome(status, seconds, Double.NaN, Double.NaN))
          .appendTo(folder.resolve("results.tsv"));
    }
  }

  private Results results() throws IOException {
    return new Results(Measurement.readAll(folder.resolve("results.tsv")));
  }
}
