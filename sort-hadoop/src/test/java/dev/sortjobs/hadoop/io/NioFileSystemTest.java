package dev.sortjobs.hadoop.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sortjobs.hadoop.TestFiles;
import java.io.IOException;
import java.net.URI;
import java.util.Arrays;
import java.util.Random;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NioFileSystemTest {
  @Test
  void readsBackWhatWasWrittenInPiecesOfAnySizeFromAnyOffset(@TempDir java.nio.file.Path folder)
      throws IOException {
    Random random = new Random(1);
    byte[] content = new byte[500_000];
    random.nextBytes(content);
    Path file = new Path(folder.resolve("data").toUri());
    try (FileSystem fileSystem = new NioFileSystem()) {
      fileSystem.initialize(URI.create("file:///"), TestFiles.conf());
      try (FSDataOutputStream output = fileSystem.create(file)) {
        for (int at = 0; at < content.length; at = (int) output.getPos()) {
          output.write(content[at]);
          output.write(content, at + 1, Math.min(content.length - at - 1, size(random)));
        }
      }
      assertThat(folder.resolve("data")).hasBinaryContent(content);
      try (FSDataInputStream input = fileSystem.open(file)) {
        for (int step = 0, at = 0; step < 2000; step++) {
          if (at == content.length || random.nextInt(3) == 0) {
            at = Math.floorMod(at + size(random) - size(random), content.length);
            input.seek(at);
          }
          assertThat((byte) input.read()).isEqualTo(content[at++]);
          int size = size(random);
          int end = Math.min(content.length, at + size);
          assertThat(input.readNBytes(size)).isEqualTo(Arrays.copyOfRange(content, at, end));
          assertThat(input.getPos()).isEqualTo(end);
          at = end;
        }
      }
    }
  }

  private static int size(Random random) {
    return random.nextInt(1 << random.nextInt(18));
  }
}
