package dev.sortjobs.hadoop;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/** Writes the input of test jobs, and reads their output. */
public final class TestFiles {
  private static final Configuration DEFAULTS = new Configuration();

  static {
    // Parsed once here, instead of once for each copy.
    DEFAULTS.size();
  }

  private TestFiles() {}

  /** Returns Hadoop's defaults with these names and values. */
  public static Configuration conf(Object... settings) {
    Configuration conf = new Configuration(DEFAULTS);
    for (int index = 0; index < settings.length; index += 2) {
      conf.set((String) settings[index], settings[index + 1].toString());
    }
    return conf;
  }

  /** Writes text as UTF-8, and returns the file's path. */
  public static String write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text).toString();
  }

  /** Writes lines, each with a line feed, and returns the file's path. */
  public static String write(Path file, List<String> lines) throws IOException {
    return write(file, lines.isEmpty() ? "" : String.join("\n", lines) + "\n");
  }

  /** Returns the {@code part-} files of an output folder, in order. */
  public static List<Path> partFiles(Path output) throws IOException {
    try (Stream<Path> entries = Files.list(output)) {
      return entries
          .filter(file -> file.getFileName().toString().startsWith("part-"))
          .sorted()
          .toList();
    }
  }

  /** Returns the lines of each part. */
  public static List<List<String>> parts(Path output) throws IOException {
    List<List<String>> parts = new ArrayList<>();
    for (Path file : partFiles(output)) {
      parts.add(Files.readAllLines(file));
    }
    return parts;
  }

  /** Returns the lines of all parts in turn. */
  public static List<String> lines(Path output) throws IOException {
    return parts(output).stream().flatMap(List::stream).toList();
  }

  /** Returns all parts in turn, byte for byte. */
  public static byte[] bytes(Path output) throws IOException {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    for (Path file : partFiles(output)) {
      Files.copy(file, all);
    }
    return all.toByteArray();
  }
}
