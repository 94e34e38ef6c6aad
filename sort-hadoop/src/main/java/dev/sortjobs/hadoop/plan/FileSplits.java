package dev.sortjobs.hadoop.plan;

import dev.sortjobs.hadoop.io.FilePiece;
import dev.sortjobs.hadoop.spec.Settings;
import dev.sortjobs.hadoop.task.SortSplit;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.Path;

/** Cuts large files into splits, and combines small ones. */
public final class FileSplits {
  /** A guess at how much larger a compressed file's content is. */
  private static final int COMPRESSION_RATIO = 4;

  /** Opening a file costs about as much as reading this much of it. */
  private static final int FILE_COST_BYTES = 16 << 10;

  private static final int MAX_PIECES = 10_000;

  private final Configuration conf;
  private final List<SortSplit> splits = new ArrayList<>();
  private final List<FilePiece> pending = new ArrayList<>();
  private long pendingBytes;

  private FileSplits(Configuration conf) {
    this.conf = conf;
  }

  /** Returns at least one split, in input order. */
  public static List<SortSplit> of(List<FilePiece> files, Configuration conf) throws IOException {
    return of(files, false, conf);
  }

  static List<SortSplit> of(List<FilePiece> files, boolean limited, Configuration conf)
      throws IOException {
    FileSplits result = new FileSplits(conf);
    long totalBytes = contentBytes(files) + (long) FILE_COST_BYTES * files.size();
    for (FilePiece file : files) {
      Path path = new Path(file.path());
      long blockBytes =
          Settings.isLocal(conf) ? 0 : path.getFileSystem(conf).getDefaultBlockSize(path);
      result.add(file, Sizing.splitBytes(totalBytes, blockBytes, limited, conf));
    }
    if (!result.pending.isEmpty() || result.splits.isEmpty()) {
      result.endSplit();
    }
    return result.splits;
  }

  static long contentBytes(List<FilePiece> pieces) {
    long bytes = 0;
    for (FilePiece piece : pieces) {
      bytes += piece.length() * (piece.compressed() ? COMPRESSION_RATIO : 1);
    }
    return bytes;
  }

  private void add(FilePiece file, long splitBytes) throws IOException {
    long step = file.compressed() ? file.length() : splitBytes;
    for (long from = 0; from < file.length(); from += step) {
      FilePiece piece = file.slice(from, Math.min(file.length(), from + step));
      long bytes = contentBytes(List.of(piece));
      if (!pending.isEmpty()
          && (pendingBytes + bytes > splitBytes || pending.size() == MAX_PIECES)) {
        endSplit();
      }
      pending.add(piece);
      pendingBytes += bytes + FILE_COST_BYTES;
    }
  }

  private void endSplit() throws IOException {
    splits.add(new SortSplit(splits.size(), pending, hostsOfLargestPiece()));
    pending.clear();
    pendingBytes = 0;
  }

  private String[] hostsOfLargestPiece() throws IOException {
    if (pending.isEmpty() || Settings.isLocal(conf)) {
      return new String[0];
    }
    FilePiece largest = Collections.max(pending, Comparator.comparingLong(FilePiece::length));
    Path path = new Path(largest.path());
    BlockLocation[] blocks =
        path.getFileSystem(conf)
            .getFileBlockLocations(path, largest.from() + largest.length() / 2, 1);
    return blocks.length == 0 ? new String[0] : blocks[0].getHosts();
  }
}
