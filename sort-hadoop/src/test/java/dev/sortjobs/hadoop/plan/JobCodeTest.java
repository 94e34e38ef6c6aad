package dev.sortjobs.hadoop.plan;

import static dev.sortjobs.api.Keys.column;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sortjobs.api.Sampler;
import dev.sortjobs.hadoop.TestFiles;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.zip.ZipFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Here the library lies in class folders. The cluster tests ship it from jars. */
class JobCodeTest {
  private static final String ICU = "com/ibm/icu/text/Collator.class";

  @TempDir Path folder;

  @Test
  void shipsTheLibraryAndTheUsersClassesButNotHadoop() throws IOException {
    Sampler users = input -> List.of();

    assertThat(shipped(List.of(users, Text.class, Mapper.class)))
        .contains(
            "dev/sortjobs/api/Key.class",
            "dev/sortjobs/hadoop/task/MapStage.class",
            "ch/randelshofer/fastdoubleparser/JavaDoubleParser.class",
            "dev/sortjobs/hadoop/plan/JobCodeTest.class")
        .noneMatch(name -> name.startsWith("org/apache/") || name.startsWith("picocli/"))
        .as("only classes leave a class folder")
        .doesNotContain("log4j.properties", ICU);
  }

  @Test
  void shipsIcuForACollatedKey() throws IOException {
    assertThat(shipped(column(1).collated(Locale.GERMAN))).contains(ICU);
  }

  private List<String> shipped(Object declaration) throws IOException {
    Job job =
        Job.getInstance(
            TestFiles.conf(MRConfig.FRAMEWORK_NAME, "yarn", MRJobConfig.MAPREDUCE_JOB_DIR, folder));
    JobCode.choose(job, declaration);
    JobCode.upload(job.getConfiguration());
    List<String> names = new ArrayList<>();
    for (URI jar : job.getCacheFiles()) {
      try (ZipFile zip = new ZipFile(jar.getPath())) {
        zip.stream().forEach(entry -> names.add(entry.getName()));
      }
    }
    return names;
  }
}
