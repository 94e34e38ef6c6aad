package dev.sortjobs.hadoop.io;

import dev.sortjobs.api.internal.Layout;
import java.io.Serializable;

/**
 * The records of one file that start from {@code from} up to {@code to}. A compressed file is
 * always one piece.
 *
 * @param fileLength with {@code modified}, shows whether the file has changed since planning
 */
public record FilePiece(
    String path,
    long fileLength,
    long modified,
    boolean compressed,
    Layout layout,
    long from,
    long to)
    implements Serializable {

  public long length() {
    return to - from;
  }

  public FilePiece slice(long from, long to) {
    return new FilePiece(path, fileLength, modified, compressed, layout, from, to);
  }
}
