package dev.sortjobs.hadoop;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;

/** Writes and reads text as a file's extension says, with codecs that are not Hadoop's. */
final class Compressed {
  private Compressed() {}

  static void write(Path file, String text) throws IOException {
    String name = file.toString();
    try (OutputStream stored = Files.newOutputStream(file);
        OutputStream content =
            name.endsWith(".gz")
                ? new GZIPOutputStream(stored)
                : name.endsWith(".bz2") ? new BZip2CompressorOutputStream(stored, 1) : stored) {
      content.write(text.getBytes(UTF_8));
    }
  }

  static String read(Path file) throws IOException {
    String name = file.toString();
    InputStream stored = new ByteArrayInputStream(Files.readAllBytes(file));
    try (InputStream content =
        name.endsWith(".gz")
            ? new GZIPInputStream(stored)
            : name.endsWith(".bz2") ? new BZip2CompressorInputStream(stored, true) : stored) {
      return new String(content.readAllBytes(), UTF_8);
    }
  }
}
