package dev.sortjobs.hadoop.io;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.StringUtils;

/** Paths as users write them, and as a job's configuration holds them. */
public final class JobPaths {
  /** Input order: by path, but {@code part-r-100000} after {@code part-r-99999}. */
  public static final Comparator<Path> BY_NAME = Comparator.comparing(JobPaths::sortableName);

  private static final Pattern HAS_SCHEME = Pattern.compile("[a-zA-Z][a-zA-Z0-9+.-]*:[/\\\\].*");
  private static final Pattern PART_NUMBER = Pattern.compile("(?:/part|-[mr])-(?=(\\d{5,10})\\b)");

  private JobPaths() {}

  /** Reads a path, in which a colon starts no scheme unless a slash follows. */
  public static Path parse(String path) {
    checkArgument(!path.isEmpty(), "A path must not be empty");
    return HAS_SCHEME.matcher(path).matches() || path.startsWith("/")
        ? new Path(path)
        : new Path(null, null, "./" + path);
  }

  /** Returns an entry of a folder, whatever characters its name has. */
  public static Path child(Path folder, String name) {
    return new Path(folder, new Path(null, null, "./" + name));
  }

  public static Path qualified(Path path, Configuration conf) throws IOException {
    String name = path.getFileSystem(conf).makeQualified(path).toString();
    // Parsing again drops the slash that resolving "." leaves at the end.
    return new Path(name);
  }

  /** Returns a path for messages: a local one without its scheme. */
  public static String shown(Path path) {
    return "file".equals(path.toUri().getScheme()) ? path.toUri().getPath() : path.toString();
  }

  public static void setInputs(Configuration conf, List<Path> inputs) throws IOException {
    StringJoiner setting = new StringJoiner(",");
    for (Path input : inputs) {
      setting.add(StringUtils.escapeString(verbatim(qualified(input, conf))));
    }
    conf.set(FileInputFormat.INPUT_DIR, setting.toString());
  }

  public static void setOutput(Configuration conf, Path output) throws IOException {
    conf.set(FileOutputFormat.OUTDIR, verbatim(qualified(output, conf)));
  }

  /**
   * Spells a path so that Hadoop does not expand <code>${...}</code> in it. Expansion stops at the
   * first variable that is not set, and parsing the path removes the step that holds it.
   */
  public static String verbatim(Path path) {
    String text = path.toString();
    int root = text.length() - path.toUri().getPath().length();
    return text.contains("${")
        ? text.substring(0, root) + "/${sortjobs.verbatim}/.." + text.substring(root)
        : text;
  }

  private static String sortableName(Path path) {
    return PART_NUMBER
        .matcher(path.toString())
        .replaceAll(part -> part.group() + "0".repeat(10 - part.group(1).length()));
  }
}
