package dev.sortjobs.hadoop.verify;

import dev.sortjobs.api.Key;
import dev.sortjobs.api.SortKey;
import dev.sortjobs.api.internal.Excerpts;
import dev.sortjobs.hadoop.io.JobPaths;
import java.io.Serializable;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * What the tasks of a verification check.
 *
 * @param order of the output's records; it has no keys if their order cannot be checked
 * @param inputKeys with which the input is read, to leave out what the sort left out
 * @param ordered whether the files, read in turn, must be in order
 * @param distinct whether each key may occur only once
 * @param hashedParts among how many parts the built-in hash spread the groups, or 0
 * @param sumsRecords whether the records are compared with those of an input
 * @param skipsBadInput whether the sort left bad records out
 */
record Rules(
    RecordOrder order,
    List<Key> inputKeys,
    boolean ordered,
    boolean distinct,
    int hashedParts,
    boolean sumsRecords,
    boolean skipsBadInput)
    implements Serializable {

  /** What a file is to the verification. */
  enum Role {
    OUTPUT,
    /** A file of the output that is not read as records, but has a checksum. */
    BYTES,
    INPUT
  }

  boolean checksOrder() {
    return !order.records().keys().isEmpty();
  }

  /** Returns whether only bringing all groups together can show that none is in two files. */
  boolean shufflesGroups() {
    return order.grouping() != null && !ordered && hashedParts == 0;
  }

  /** Says why a key must not follow another, or returns null. */
  @Nullable String objection(SortKey earlier, SortKey key, String placeOfEarlier) {
    int comparison = key.compareTo(earlier);
    if (comparison < 0) {
      return "out of order: " + show(key) + " follows " + show(earlier) + placeOfEarlier;
    }
    return comparison == 0 && distinct
        ? "the key " + show(key) + " is not unique: it follows itself" + placeOfEarlier
        : null;
  }

  String misplaced(SortKey key, int part) {
    return "the key " + show(key) + " is in the wrong file: its hash puts it in part " + part;
  }

  String split(SortKey group, String otherFile) {
    return "the group "
        + show(group)
        + " is split: it is also in "
        + JobPaths.shown(new Path(otherFile));
  }

  String show(SortKey key) {
    return Excerpts.of(order.encoded().show(key), 200);
  }
}
