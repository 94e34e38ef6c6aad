package dev.sortjobs.hadoop.spec;

import dev.sortjobs.api.Grouping;
import dev.sortjobs.api.Numbering;
import dev.sortjobs.api.Partitioning;
import dev.sortjobs.hadoop.engine.GroupTracker;
import dev.sortjobs.hadoop.engine.Selection;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Everything that a job's builder declared, apart from what Hadoop has settings for.
 *
 * @param id tells this job's scratch space and local run from all others
 * @param local whether the job was built for {@code LocalJobRunner}
 * @param records how keys are read from files, or null if a Mapper emits them
 * @param ordered whether the parts, read in turn, must be in order
 * @param grouping null if each distinct key is a group
 * @param partitioning null if the Hadoop partitioner in {@code code} decides
 */
public record SortSpec(
    String id,
    boolean local,
    @Nullable RecordInput records,
    UserCode code,
    boolean ordered,
    @Nullable Grouping grouping,
    @Nullable Partitioning partitioning,
    Selection selection,
    @Nullable Numbering numbering,
    boolean overwrite,
    boolean singleFile)
    implements Serializable {
  private static final String SETTING = "sortjobs.spec";

  /** Reads a job's spec. Each call makes new instances of its strategies. */
  public static SortSpec of(Configuration conf) {
    try {
      return (SortSpec) Serialized.load(SETTING, conf);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static boolean isIn(Configuration conf) {
    return conf.get(SETTING) != null;
  }

  public void storeIn(Configuration conf) throws IOException {
    Serialized.store(this, SETTING, conf);
  }

  public SortSpec with(UserCode code, @Nullable Grouping grouping, @Nullable Partitioning parts) {
    return new SortSpec(
        id,
        local,
        records,
        code,
        ordered,
        grouping,
        parts,
        selection,
        numbering,
        overwrite,
        singleFile);
  }

  /** Returns whether keys are encoded, which the fast engine needs; else Hadoop sorts them. */
  public boolean hasEncodedKeys() {
    return records != null || code.hasEncodedKeys();
  }

  /** Returns whether records are copied from files to files, with no code of the user's. */
  public boolean copiesRecords() {
    return records != null && code.reducer() == null;
  }

  /** Returns the number of leading fields that identify a group. */
  public int groupFields() {
    return grouping == null ? GroupTracker.WHOLE_KEY : grouping.fields();
  }

  /** Returns whether records with equal keys may go to different parts. */
  public boolean spreadsEqualKeys() {
    return hasEncodedKeys()
        && grouping == null
        && code.reducer() == null
        && code.combiner() == null
        && selection.keepsAll()
        && (numbering == null || numbering == Numbering.ROW_NUMBER);
  }

  /**
   * Returns whether one reducer must see all records, because it counts something across parts that
   * no map task can count for it: the records, or keys, that remain after merging.
   */
  public boolean needsOneReducer() {
    boolean numbersOverall = numbering != null && grouping == null;
    return (numbersOverall && numbering == Numbering.DENSE_RANK)
        || (selection.thinsOut() && (numbersOverall || selection.limit() != Selection.UNLIMITED));
  }
}
