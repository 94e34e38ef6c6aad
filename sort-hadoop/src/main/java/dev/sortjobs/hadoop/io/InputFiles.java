package dev.sortjobs.hadoop.io;

import static java.util.Objects.requireNonNull;

import dev.sortjobs.api.Key;
import dev.sortjobs.api.RecordFormat;
import dev.sortjobs.api.internal.ColumnNames;
import dev.sortjobs.api.internal.Dialect;
import dev.sortjobs.api.internal.FileTop;
import dev.sortjobs.api.internal.KeyPlace;
import dev.sortjobs.api.internal.Layout;
import dev.sortjobs.hadoop.spec.RecordInput;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.jspecify.annotations.Nullable;

/**
 * The files of a sort of records, in input order.
 *
 * @param files one piece for each that has records
 * @param dialect the grammar that they share
 * @param top the BOM, title and header of the first, or nothing
 */
public record InputFiles(List<FilePiece> files, Dialect dialect, byte[] top) {
  private static final Set<String> JOB_NOTES =
      Set.of("_SUCCESS", "_index", ManifestFile.NAME, RejectedRecords.FOLDER);

  /** Lists the files and reads the top of each. */
  public static InputFiles read(Path[] inputs, RecordInput records, Configuration conf)
      throws IOException {
    Reader reader = new Reader(records, conf);
    for (FileStatus file : list(inputs, conf)) {
      reader.add(file);
    }
    return reader.result();
  }

  /**
   * Returns what each input names: a file or folder of that very name, or else a glob's matches.
   */
  public static List<FileStatus> roots(Path input, Configuration conf) throws IOException {
    return Globs.matches(input, input.getFileSystem(conf), InputFiles::isVisible);
  }

  /** Returns all files in and under the inputs, apart from hidden ones, in input order. */
  public static List<FileStatus> list(Path[] inputs, Configuration conf) throws IOException {
    List<FileStatus> files = new ArrayList<>();
    for (Path input : withoutJobNotes(inputs)) {
      List<FileStatus> roots = roots(input, conf);
      if (roots.isEmpty()) {
        throw new FileNotFoundException("The input " + JobPaths.shown(input) + " does not exist");
      }
      for (FileStatus root : roots) {
        addFiles(root, input.getFileSystem(conf), files);
      }
    }
    files.sort(Comparator.comparing(FileStatus::getPath, JobPaths.BY_NAME));
    return files;
  }

  /** A shell's {@code output/*} names a job's notes along with its parts. They hold no records. */
  private static List<Path> withoutJobNotes(Path[] inputs) {
    Set<Path> folders = new HashSet<>();
    for (Path input : inputs) {
      if (isVisible(input)) {
        folders.add(input.getParent());
      }
    }
    return Arrays.stream(inputs)
        .filter(
            input -> !JOB_NOTES.contains(input.getName()) || !folders.contains(input.getParent()))
        .toList();
  }

  private static void addFiles(FileStatus entry, FileSystem fileSystem, List<FileStatus> files)
      throws IOException {
    if (!entry.isDirectory()) {
      files.add(entry);
      return;
    }
    for (FileStatus child : fileSystem.listStatus(entry.getPath(), InputFiles::isVisible)) {
      addFiles(child, fileSystem, files);
    }
  }

  private static boolean isVisible(Path path) {
    return !path.getName().startsWith("_") && !path.getName().startsWith(".");
  }

  /** The files that a sort of records wrote, of which only the first may have the header. */
  private record SortedFolder(
      RecordFormat format, String firstName, long headerBytes, Set<String> names) {
    static Optional<SortedFolder> of(Manifest manifest) {
      List<String> names = manifest.fileNames();
      return manifest.format() == null || names.isEmpty()
          ? Optional.empty()
          : Optional.of(
              new SortedFolder(
                  manifest.format(),
                  names.get(0),
                  manifest.parts().get(0).files().get(0).headerBytes(),
                  Set.copyOf(names)));
    }
  }

  private static final class Reader {
    private final RecordInput records;
    private final Configuration conf;
    private final CompressionCodecFactory codecs;
    private final Map<Path, Optional<SortedFolder>> folders = new HashMap<>();
    private final Map<Path, FileTop> tops = new HashMap<>();
    private final List<FilePiece> files = new ArrayList<>();
    private @Nullable FileTop first;
    private String firstName = "";

    Reader(RecordInput records, Configuration conf) {
      this.records = records;
      this.conf = conf;
      this.codecs = new CompressionCodecFactory(conf);
    }

    void add(FileStatus file) throws IOException {
      if (file.getLen() == 0) {
        return;
      }
      Path path = file.getPath();
      CompressionCodec codec = codecs.getCodec(path);
      SortedFolder folder = sortedFolderOf(path);
      Path headed = path;
      RecordFormat format = records.format();
      if (folder != null) {
        // Sorted as whole lines, they may still have columns.
        if (folder.format().kind() == RecordFormat.Kind.LINES && needsColumns()) {
          format = format.orElse(defaultFormat(path, codec));
        }
        format = format.orElse(folder.format());
        if (folder.format().hasHeader() && !folder.format().hasHeaderInEveryPart()) {
          headed = JobPaths.child(path.getParent(), folder.firstName());
        }
      }
      FileTop top = tops.get(headed);
      if (top == null) {
        long headerEnd = folder == null ? 0 : folder.headerBytes();
        top = readTop(headed, codec, format.orElse(defaultFormat(path, codec)), headerEnd);
        if (folder != null) {
          tops.put(headed, top);
        }
        checkLikeFirst(top, JobPaths.shown(path));
      }
      Layout layout = headed.equals(path) ? top.layout() : top.layout().continued();
      files.add(
          new FilePiece(
              path.toString(),
              file.getLen(),
              file.getModificationTime(),
              codec != null,
              layout,
              0,
              file.getLen()));
    }

    private boolean needsColumns() {
      return records.keys().stream()
          .map(Key::place)
          .anyMatch(place -> place instanceof KeyPlace.Column || place instanceof KeyPlace.Named);
    }

    private @Nullable SortedFolder sortedFolderOf(Path file) throws IOException {
      Path folder = file.getParent();
      if (!file.getName().contains("-r-")) {
        return null;
      } else if (!folders.containsKey(folder)) {
        folders.put(folder, ManifestFile.read(folder, conf).flatMap(SortedFolder::of));
      }
      return requireNonNull(folders.get(folder))
          .filter(sorted -> sorted.names().contains(file.getName()))
          .orElse(null);
    }

    private FileTop readTop(
        Path path, @Nullable CompressionCodec codec, RecordFormat format, long headerEnd)
        throws IOException {
      try (TextFile file = new TextFile(path, codec, conf)) {
        try {
          return FileTop.read(file.at(0), format, records.keys(), headerEnd);
        } catch (IOException e) {
          throw file.located(e, new Dialect(format, "\n"));
        }
      }
    }

    private void checkLikeFirst(FileTop top, String name) throws IOException {
      Layout layout = top.layout();
      if (first == null || (first.preamble().length == 0 && top.preamble().length > 0)) {
        first = top;
        firstName = name;
      }
      Layout expected = first.layout();
      if (layout.columnNames().isEmpty() != expected.columnNames().isEmpty()
          && FileTop.expectsHeader(records.format(), records.keys())) {
        return; // Only a file of blank lines has no header.
      }
      if (layout.dialect().isQuoted() != expected.dialect().isQuoted()
          || !layout.dialect().separator().equals(expected.dialect().separator())) {
        throw new IOException(
            name
                + " and "
                + firstName
                + " have different formats or separators, so they cannot"
                + " make one file. Sort them apart, or declare one format for all");
      }
      if (layout.dialect().terminator() != expected.dialect().terminator()) {
        throw new IOException(
            name
                + " and "
                + firstName
                + " cannot make one file, because the lines of one end in CR alone."
                + " Convert them to LF or CRLF");
      }
      if (!ColumnNames.same(layout.columnNames(), expected.columnNames())) {
        throw new IOException(
            name
                + " has the columns ["
                + ColumnNames.show(layout.columnNames())
                + "], but "
                + firstName
                + " has ["
                + ColumnNames.show(expected.columnNames())
                + "]");
      }
    }

    InputFiles result() {
      return first == null
          ? new InputFiles(
              files, new Dialect(records.format().orElse(RecordFormat.tsv()), "\n"), new byte[0])
          : new InputFiles(files, first.layout().dialect(), first.preamble());
    }

    private RecordFormat defaultFormat(Path path, @Nullable CompressionCodec codec) {
      String name = path.getName().toLowerCase(Locale.ROOT);
      // Whatever the file is called, what writes commas or semicolons quotes values that hold one.
      String separator = records.format().declaredSeparator().orElse("");
      return name.endsWith(".csv" + (codec == null ? "" : codec.getDefaultExtension()))
              || separator.equals(",")
              || separator.equals(";")
          ? RecordFormat.csv()
          : RecordFormat.tsv();
    }
  }
}
