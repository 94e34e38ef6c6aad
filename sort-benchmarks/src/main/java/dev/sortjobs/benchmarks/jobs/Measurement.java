package dev.sortjobs.benchmarks.jobs;

import static java.nio.file.StandardOpenOption.APPEND;

import dev.sortjobs.benchmarks.data.Names;
import dev.sortjobs.benchmarks.data.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * One timed process, and one line of a results file.
 *
 * @param batch when the benchmark command that made it started
 */
record Measurement(Instant batch, Trial trial, long seed, Contender contender, Outcome outcome) {
  private static final String HEADER =
      "batch\tworkload\tsize\tmemory\trunner\tseed\tcontender\tstatus\tseconds\tcpu_seconds\tshuffled_percent";

  /** What runs must share to be compared: a row of the report. */
  record Trial(Workload workload, String size, String memory, boolean onYarn) {
    Trial with(Workload other) {
      return new Trial(other, size, memory, onYarn);
    }

    @Override
    public String toString() {
      return workload + " " + size + "/" + memory + (onYarn ? " on YARN" : "");
    }
  }

  void appendTo(Path file) throws IOException {
    if (!Files.exists(file)) {
      Files.writeString(file, HEADER + "\n");
    }
    String line =
        String.format(
            Locale.ROOT,
            "%s\t%s\t%s\t%s\t%s\t%d\t%s\t%s\t%.3f\t%.2f\t%.4f\n",
            batch,
            trial.workload(),
            trial.size(),
            trial.memory(),
            trial.onYarn() ? "yarn" : "local",
            seed,
            contender,
            outcome.status(),
            outcome.seconds(),
            outcome.cpuSeconds(),
            outcome.shuffledPercent());
    Files.writeString(file, line, APPEND);
  }

  static List<Measurement> readAll(Path file) throws IOException {
    List<String> lines = Files.readAllLines(file);
    List<Measurement> measurements = new ArrayList<>();
    for (int index = 0; index < lines.size(); index++) {
      try {
        if (!lines.get(index).equals(HEADER)) {
          measurements.add(parse(lines.get(index).split("\t", -1)));
        }
      } catch (IllegalArgumentException | IndexOutOfBoundsException | DateTimeParseException e) {
        throw new IOException(
            file + ", line " + (index + 1) + " is not a result: " + lines.get(index), e);
      }
    }
    return measurements;
  }

  private static Measurement parse(String[] cells) {
    return new Measurement(
        Instant.parse(cells[0]),
        new Trial(
            Names.parse(Workload.class, cells[1]), cells[2], cells[3], cells[4].equals("yarn")),
        Long.parseLong(cells[5]),
        Names.parse(Contender.class, cells[6]),
        new Outcome(
            Outcome.Status.valueOf(cells[7]),
            Double.parseDouble(cells[8]),
            Double.parseDouble(cells[9]),
            Double.parseDouble(cells[10])));
  }
}
