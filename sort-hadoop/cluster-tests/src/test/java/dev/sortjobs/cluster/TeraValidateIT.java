package dev.sortjobs.cluster;

import static dev.sortjobs.api.Keys.bytes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sortjobs.api.RecordFormat;
import dev.sortjobs.hadoop.SortJobs;
import dev.sortjobs.hadoop.SortResult;
import java.io.File;
import java.io.StringWriter;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.examples.terasort.TeraGen;
import org.apache.hadoop.examples.terasort.TeraValidate;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.util.ToolRunner;
import org.apache.log4j.Logger;
import org.apache.log4j.SimpleLayout;
import org.apache.log4j.WriterAppender;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Hadoop's own benchmark judges a sort. All three jobs run locally. */
@Tag("versions")
class TeraValidateIT {
  @Test
  void aMillionRowsKeepTeraGensChecksum(@TempDir File folder) throws Exception {
    Configuration conf = new Configuration();
    conf.set("hadoop.tmp.dir", folder + "/tmp");
    conf.set("mapreduce.jobtracker.staging.root.dir", folder + "/staging");
    long generated = generate(conf, folder + "/rows");

    SortResult result =
        SortJobs.total()
            .input(folder + "/rows")
            .output(folder + "/sorted")
            .format(RecordFormat.fixedLength(100))
            .orderBy(bytes(1, 10))
            .reducers(4)
            .run();

    assertThat(result.outputRecords()).isEqualTo(1_000_000);
    // Any fault in the order would add a line.
    assertThat(report(conf, folder, "sorted"))
        .containsExactly("checksum\t" + Long.toHexString(generated));
    assertThat(generated).as("the checksum of published runs").isEqualTo(0x7a27e2d0d55deL);
  }

  /** Returns the checksum that TeraGen reports, which it does only in its log. */
  private static long generate(Configuration conf, String rows) throws Exception {
    StringWriter log = new StringWriter();
    WriterAppender appender = new WriterAppender(new SimpleLayout(), log);
    Logger.getLogger(Job.class).addAppender(appender);
    try {
      assertThat(ToolRunner.run(conf, new TeraGen(), new String[] {"1000000", rows})).isZero();
    } finally {
      Logger.getLogger(Job.class).removeAppender(appender);
    }
    Matcher counter = Pattern.compile("CHECKSUM=(\\d+)").matcher(log.toString());
    assertThat(counter.find()).isTrue();
    return Long.parseLong(counter.group(1));
  }

  private static List<String> report(Configuration conf, File folder, String name)
      throws Exception {
    String report = folder + "/" + name + "-report";
    assertThat(ToolRunner.run(conf, new TeraValidate(), new String[] {folder + "/" + name, report}))
        .isZero();
    return Files.readAllLines(new File(report, "part-r-00000").toPath());
  }
}
