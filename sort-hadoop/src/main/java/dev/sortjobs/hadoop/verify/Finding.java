package dev.sortjobs.hadoop.verify;

import dev.sortjobs.api.SortKey;
import dev.sortjobs.hadoop.io.JobPaths;
import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** What a task tells the client. */
sealed interface Finding extends Serializable {
  /** A record, by its file and its offset after decompression. */
  record Place(String path, long offset) implements Serializable {
    static final Comparator<Place> IN_ORDER =
        (left, right) ->
            left.path.equals(right.path)
                ? Long.compare(left.offset, right.offset)
                : JobPaths.BY_NAME.compare(new Path(left.path), new Path(right.path));
  }

  /** Something wrong at a place, whose offset is -1 if it concerns the whole file. */
  record Fault(Place place, String reason) implements Finding {}

  /**
   * What one piece of a file holds.
   *
   * @param crc32c of its stored bytes
   * @param recordSum the sum of its records' hashes, which their order does not change
   * @param fault the first
   * @param complete whether it could be read to its end, so that its counts and sums hold
   */
  record Piece(
      Rules.Role role,
      String path,
      long from,
      long length,
      int crc32c,
      long records,
      long blankRows,
      long badRecords,
      long recordSum,
      long firstOffset,
      @Nullable SortKey firstKey,
      @Nullable SortKey lastKey,
      @Nullable Fault fault,
      boolean complete)
      implements Finding {
    static boolean areComplete(List<Piece> pieces) {
      return pieces.stream().allMatch(Piece::complete);
    }

    Place start() {
      return new Place(path, from);
    }

    Fault faultOfFirst(String reason) {
      return new Fault(new Place(path, firstOffset), reason);
    }
  }
}
