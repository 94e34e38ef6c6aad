package dev.sortjobs.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;

import dev.sortjobs.hadoop.SortJobs;
import dev.sortjobs.hadoop.SortResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs all of 10,000 reducers, locally. That takes a large heap, because Hadoop's local runner
 * copies the configuration for each. {@link LongYarnIT} shows that the tasks need only a small one.
 */
@Tag("long")
class ManyReducersIT {
  @Test
  void tenThousandPartsAreEvenAndInOrder(@TempDir Path folder) throws Exception {
    List<String> rows = new Random(1).longs(100_000).mapToObj(Long::toHexString).toList();

    SortResult result =
        SortJobs.total()
            .input(Files.write(folder.resolve("in"), rows).toString())
            .output(folder.resolve("out").toString())
            .reducers(10_000)
            .run();

    assertThat(result.parts()).hasSize(10_000).allMatch(part -> part.records() < 100);
    List<String> sorted = new ArrayList<>();
    for (SortResult.Part part : result.parts()) {
      sorted.addAll(Files.readAllLines(Path.of(part.files().get(0).toUri())));
    }
    assertIterableEquals(rows.stream().sorted().toList(), sorted);
  }
}
