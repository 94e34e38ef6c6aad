package dev.sortjobs.hadoop.task;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sortjobs.hadoop.TestFiles;
import dev.sortjobs.hadoop.plan.LocalDefaults;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.LineRecordReader;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LineReaderTest {
  private static final String[] PIECES = {
    "\n", "\r", "\r\n", "a", "bc", "\uFEFF", "é", "x".repeat(300)
  };

  @Test
  void readsEverySplitAsHadoopsReaderDoes(@TempDir java.nio.file.Path folder) throws Exception {
    Configuration conf = TestFiles.conf();
    LocalDefaults.useNioFileSystem(conf);
    TaskAttemptContext ours = new TaskAttemptContextImpl(conf, new TaskAttemptID());
    TaskAttemptContext hadoops = new TaskAttemptContextImpl(TestFiles.conf(), new TaskAttemptID());
    Random random = new Random(1);
    for (int round = 0; round < 150; round++) {
      StringBuilder text = new StringBuilder();
      for (int count = random.nextInt(round % 50 == 0 ? 9000 : 12); count > 0; count--) {
        text.append(PIECES[random.nextInt(PIECES.length)]);
      }
      Path file = new Path(TestFiles.write(folder.resolve("lines"), text.toString()));
      int length = text.toString().getBytes(UTF_8).length;
      for (int cut = 0; cut < 6; cut++) {
        int start = cut == 0 ? 0 : random.nextInt(length + 1);
        FileSplit split = new FileSplit(file, start, random.nextInt(length - start + 1), null);
        assertThat(read(new LineReader(), split, ours))
            .as("round %s, %s", round, split)
            .isEqualTo(read(new LineRecordReader(), split, hadoops));
      }
    }
  }

  private static List<String> read(
      RecordReader<?, ?> reader, FileSplit split, TaskAttemptContext task) throws Exception {
    List<String> lines = new ArrayList<>();
    try (reader) {
      reader.initialize(split, task);
      while (reader.nextKeyValue()) {
        lines.add(reader.getCurrentKey() + ":" + reader.getCurrentValue());
      }
    }
    return lines;
  }
}
