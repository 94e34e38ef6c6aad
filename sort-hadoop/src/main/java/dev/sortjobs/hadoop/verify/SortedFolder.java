package dev.sortjobs.hadoop.verify;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import dev.sortjobs.api.BadRecords;
import dev.sortjobs.api.Grouping;
import dev.sortjobs.api.Key;
import dev.sortjobs.api.KeyType;
import dev.sortjobs.api.RecordFormat;
import dev.sortjobs.api.internal.Dialect;
import dev.sortjobs.api.internal.Layout;
import dev.sortjobs.hadoop.io.FilePiece;
import dev.sortjobs.hadoop.io.JobPaths;
import dev.sortjobs.hadoop.io.Manifest;
import dev.sortjobs.hadoop.io.ManifestFile;
import dev.sortjobs.hadoop.io.ManifestOrder;
import dev.sortjobs.hadoop.io.PartSummary;
import dev.sortjobs.hadoop.io.TextFile;
import dev.sortjobs.hadoop.spec.RecordInput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.jspecify.annotations.Nullable;

/** A sort's output folder. Its manifest says how to read the parts, so nothing is detected anew. */
public record SortedFolder(Path path, Manifest manifest, Configuration conf) {
  /** Returns the folder, if the path is one and has a manifest. */
  public static Optional<SortedFolder> at(Path path, Configuration conf) throws IOException {
    Path folder = JobPaths.qualified(path, conf);
    FileSystem fileSystem = folder.getFileSystem(conf);
    if (!fileSystem.exists(folder) || !fileSystem.getFileStatus(folder).isDirectory()) {
      return Optional.empty();
    }
    return ManifestFile.read(folder, conf).map(found -> new SortedFolder(folder, found, conf));
  }

  /**
   * Returns the order of the records, or null if a Mapper or a Reducer wrote the parts.
   *
   * @param types none, or one for each type that the manifest can only name
   */
  public @Nullable RecordOrder order(List<KeyType> types, Grouping.@Nullable Derived grouping) {
    RecordFormat format = manifest.format();
    if (format == null) {
      return null;
    }
    List<Key> keys = new ArrayList<>();
    int custom = 0;
    for (Key key : manifest.keys()) {
      boolean absent = key.type() instanceof ManifestOrder.AbsentType;
      keys.add(absent && custom < types.size() ? key.as(types.get(custom)) : key);
      custom += absent ? 1 : 0;
    }
    checkArgument(
        types.isEmpty() || types.size() == custom,
        "The sort had %s keys of custom types, but %s types were given",
        custom,
        types.size());
    checkArgument(
        grouping == null || manifest.grouping() instanceof ManifestOrder.AbsentGrouping,
        "The sort had no custom grouping");
    return new RecordOrder(
        new RecordInput(format, keys, BadRecords.FAIL),
        grouping != null ? grouping : manifest.grouping(),
        manifest.changes().contains(Manifest.Change.NUMBERING));
  }

  /** Returns what stands above the first part's records. */
  public byte[] header() throws IOException {
    if (manifest.format() == null) {
      return new byte[0];
    }
    PartSummary.StoredFile first = manifest.parts().get(0).files().get(0);
    try (TextFile file = TextFile.of(unchanged(first, new CompressionCodecFactory(conf)), conf)) {
      return file.at(0).readNBytes(Math.toIntExact(first.headerBytes()));
    }
  }

  /** As {@link #records}, and fails unless the file has the size that the sort gave it. */
  FilePiece unchanged(PartSummary.StoredFile file, CompressionCodecFactory codecs)
      throws IOException {
    FileStatus status = path.getFileSystem(conf).getFileStatus(pathOf(file));
    if (status.getLen() != file.bytes()) {
      throw new IOException(JobPaths.shown(pathOf(file)) + " has changed since the sort wrote it");
    }
    return records(file, status, codecs);
  }

  Path pathOf(PartSummary.StoredFile file) {
    return JobPaths.child(path, file.name());
  }

  /** Returns a part of records as one piece. Every line below its header is a record. */
  FilePiece records(
      PartSummary.StoredFile file, FileStatus status, CompressionCodecFactory codecs) {
    int[] keyColumns = manifest.keyColumns().stream().mapToInt(column -> column).toArray();
    Layout layout =
        new Layout(
            requireNonNull(manifest.dialect()), file.headerBytes(), List.of(), keyColumns, true);
    return whole(status, codecs.getCodec(status.getPath()) != null, layout);
  }

  /** Returns any file as one piece of bytes, which may be cut anywhere. */
  static FilePiece bytes(FileStatus status) {
    Dialect any = new Dialect(RecordFormat.fixedLength(1), "\n");
    return whole(status, false, new Layout(any, 0, List.of(), new int[0], true));
  }

  private static FilePiece whole(FileStatus file, boolean compressed, Layout layout) {
    long length = file.getLen();
    return new FilePiece(
        file.getPath().toString(),
        length,
        file.getModificationTime(),
        compressed,
        layout,
        0,
        length);
  }
}
