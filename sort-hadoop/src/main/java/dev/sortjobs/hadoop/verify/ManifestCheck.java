package dev.sortjobs.hadoop.verify;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Ints;
import dev.sortjobs.api.SortKey;
import dev.sortjobs.hadoop.io.FilePiece;
import dev.sortjobs.hadoop.io.InputFiles;
import dev.sortjobs.hadoop.io.Manifest;
import dev.sortjobs.hadoop.io.ManifestFile;
import dev.sortjobs.hadoop.io.PartSummary;
import dev.sortjobs.hadoop.io.PartSummary.StoredFile;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.util.CrcComposer;
import org.apache.hadoop.util.DataChecksum;
import org.jspecify.annotations.Nullable;

/** Compares a folder with its manifest. */
final class ManifestCheck {
  private final SortedFolder folder;
  private final Problems problems;

  /** The files that the manifest names and the folder has. */
  private final Map<StoredFile, FileStatus> present = new LinkedHashMap<>();

  /** Checks which files there are, and their sizes. */
  ManifestCheck(SortedFolder folder, Problems problems, List<String> unchecked) throws IOException {
    this.folder = folder;
    this.problems = problems;
    Map<Path, FileStatus> listed = new LinkedHashMap<>();
    for (FileStatus file : InputFiles.list(new Path[] {folder.path()}, folder.conf())) {
      listed.put(file.getPath(), file);
    }
    for (PartSummary part : folder.manifest().parts()) {
      for (StoredFile file : part.files()) {
        find(file, listed);
        if (file.index() != null) {
          find(file.index(), listed);
        }
      }
    }
    boolean hadMapper = folder.manifest().changes().contains(Manifest.Change.MAPPER);
    if (hadMapper
        && listed.keySet().removeIf(path -> path.toString().matches(".*-m-\\d{5,}[^/]*"))) {
      unchecked.add("the files that map tasks wrote: the manifest does not list them");
    }
    listed.keySet().forEach(extra -> problems.add(extra, "the file is not in the manifest"));
  }

  private void find(StoredFile file, Map<Path, FileStatus> listed) throws IOException {
    Path path = folder.pathOf(file);
    try {
      FileStatus status = listed.remove(path);
      status = status != null ? status : path.getFileSystem(folder.conf()).getFileStatus(path);
      present.put(file, status);
      if (status.getLen() != file.bytes()) {
        problems.add(path, differs(status.getLen() + " bytes", file.bytes()));
      }
    } catch (FileNotFoundException e) {
      problems.add(path, "the file is missing");
    }
  }

  List<FilePiece> filesOfRecords() {
    CompressionCodecFactory codecs = new CompressionCodecFactory(folder.conf());
    List<FilePiece> files = new ArrayList<>();
    for (PartSummary part : folder.manifest().parts()) {
      for (StoredFile file : part.files()) {
        FileStatus status = present.get(file);
        if (status != null) {
          files.add(folder.records(file, status, codecs));
        }
      }
    }
    return files;
  }

  /** Returns the files whose checksums reading these does not give. */
  List<FilePiece> filesOtherThan(List<FilePiece> read) {
    Set<String> paths = new HashSet<>();
    read.forEach(piece -> paths.add(piece.path()));
    return present.values().stream()
        .map(SortedFolder::bytes)
        .filter(piece -> !paths.contains(piece.path()))
        .toList();
  }

  /**
   * Checks the files' content.
   *
   * @param pieces in order
   * @param hasOwnKeys whether they were read with the manifest's keys
   */
  void check(List<Finding.Piece> pieces, Rules rules, boolean hasOwnKeys) {
    Map<Path, List<Finding.Piece>> byFile = new HashMap<>();
    for (Finding.Piece piece : pieces) {
      if (piece.role() != Rules.Role.INPUT) {
        byFile.computeIfAbsent(new Path(piece.path()), path -> new ArrayList<>()).add(piece);
      }
    }
    for (PartSummary part : folder.manifest().parts()) {
      for (StoredFile file : part.files()) {
        List<Finding.Piece> found = byFile.getOrDefault(folder.pathOf(file), List.of());
        if (folder.manifest().format() != null && present.containsKey(file)) {
          checkRecords(
              part, folder.pathOf(file), found, hasOwnKeys && rules.checksOrder() ? rules : null);
        }
      }
    }
    present.forEach(
        (file, status) -> {
          List<Finding.Piece> found = byFile.getOrDefault(folder.pathOf(file), List.of());
          if (status.getLen() == file.bytes()
              && Finding.Piece.areComplete(found)
              && checksumOf(found) != file.crc32c()) {
            problems.add(
                folder.pathOf(file), differs("the checksum " + checksumOf(found), file.crc32c()));
          }
        });
  }

  private void checkRecords(
      PartSummary part, Path path, List<Finding.Piece> pieces, @Nullable Rules rules) {
    if (!Finding.Piece.areComplete(pieces)) {
      return;
    }
    long records = pieces.stream().mapToLong(piece -> piece.records() + piece.blankRows()).sum();
    if (records != part.records()) {
      problems.add(path, differs(records + " records", part.records()));
    }
    List<Finding.Piece> keyed = pieces.stream().filter(piece -> piece.firstKey() != null).toList();
    if (rules == null || keyed.isEmpty()) {
      return;
    }
    checkEnd(path, "first", requireNonNull(keyed.get(0).firstKey()), part.firstKey(), rules);
    checkEnd(
        path, "last", requireNonNull(keyed.get(keyed.size() - 1).lastKey()), part.lastKey(), rules);
    if (rules.hashedParts() > 0) {
      for (Finding.Piece piece : keyed) {
        SortKey key = requireNonNull(piece.firstKey());
        int home = rules.order().hashedPart(key, rules.hashedParts());
        problems.add(home == part.number() ? null : piece.faultOfFirst(rules.misplaced(key, home)));
      }
    }
  }

  private void checkEnd(
      Path path, String end, SortKey key, @Nullable SortKey expected, Rules rules) {
    if (!ManifestFile.cut(key).equals(expected)) {
      problems.add(path, "its " + end + " key, " + rules.show(key) + ", is not the manifest's");
    }
  }

  private static long checksumOf(List<Finding.Piece> pieces) {
    if (pieces.isEmpty()) {
      return 0;
    }
    CrcComposer whole =
        CrcComposer.newCrcComposer(DataChecksum.Type.CRC32C, pieces.get(0).length());
    for (Finding.Piece piece : pieces) {
      whole.update(piece.crc32c(), piece.length());
    }
    return Integer.toUnsignedLong(Ints.fromByteArray(whole.digest()));
  }

  private static String differs(String found, long expected) {
    return "the file has " + found + ", but the manifest says " + expected;
  }
}
