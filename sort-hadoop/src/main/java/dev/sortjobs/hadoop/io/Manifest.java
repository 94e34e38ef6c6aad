package dev.sortjobs.hadoop.io;

import dev.sortjobs.api.BadRecords;
import dev.sortjobs.api.Grouping;
import dev.sortjobs.api.Key;
import dev.sortjobs.api.Partitionings;
import dev.sortjobs.api.RecordFormat;
import dev.sortjobs.api.internal.Dialect;
import dev.sortjobs.hadoop.engine.Selection;
import dev.sortjobs.hadoop.spec.Plan;
import dev.sortjobs.hadoop.spec.RecordInput;
import dev.sortjobs.hadoop.spec.SortSpec;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a finished sort says about its output. {@link ManifestFile} stores it.
 *
 * @param ordered whether the parts, read in turn, are in order
 * @param hashed whether {@link Partitionings#hash()} chose each group's part
 * @param dialect of the parts; null if a Mapper or a Reducer of the user's wrote them
 * @param keys the group's keys, then the others; none if a Mapper emitted the keys
 * @param keyColumns for each key its column counted from 0, or -1 if it is not a column
 * @param grouping null if the sort had no groups
 * @param changes why the output may not hold just the records of the input
 */
public record Manifest(
    boolean ordered,
    boolean hashed,
    @Nullable Dialect dialect,
    List<Key> keys,
    List<Integer> keyColumns,
    @Nullable Grouping grouping,
    Set<Change> changes,
    List<PartSummary> parts) {

  /** A way in which a sort leaves records out or rewrites them. */
  public enum Change {
    BAD_RECORDS_LEFT_OUT,
    UNIQUE,
    LIMIT_PER_GROUP,
    LIMIT,
    NUMBERING,
    MAPPER,
    REDUCER
  }

  static Manifest of(SortSpec spec, Plan plan, List<PartSummary> parts) {
    RecordInput records = spec.records();
    Dialect dialect = spec.copiesRecords() ? plan.dialect() : null;
    if (dialect != null && plan.top().length > 0) {
      dialect = new Dialect(dialect.format().header(), dialect.lineEnd());
    }
    List<PartSummary> described = new ArrayList<>();
    for (PartSummary part : parts) {
      // A comparator's keys are bytes in no order, which would mislead a reader.
      described.add(
          spec.hasEncodedKeys()
              ? part
              : new PartSummary(part.number(), part.records(), null, null, part.files()));
    }
    return new Manifest(
        spec.ordered(),
        spec.partitioning() != null
            && spec.partitioning().getClass() == Partitionings.hash().getClass(),
        dialect,
        records == null ? List.of() : records.keys(),
        plan.keyColumns(),
        spec.grouping(),
        changesOf(spec),
        described);
  }

  private static Set<Change> changesOf(SortSpec spec) {
    Set<Change> changes = EnumSet.noneOf(Change.class);
    for (Change change : Change.values()) {
      boolean applies =
          switch (change) {
            case BAD_RECORDS_LEFT_OUT ->
                spec.records() != null && spec.records().badRecords() != BadRecords.FAIL;
            case UNIQUE -> spec.selection().unique();
            case LIMIT_PER_GROUP -> spec.selection().limitPerGroup() != Selection.UNLIMITED;
            case LIMIT -> spec.selection().limit() != Selection.UNLIMITED;
            case NUMBERING -> spec.numbering() != null;
            case MAPPER -> spec.records() == null;
            case REDUCER -> spec.code().reducer() != null;
          };
      if (applies) {
        changes.add(change);
      }
    }
    return changes;
  }

  /** Returns the format of the parts; null if a Mapper or a Reducer of the user's wrote them. */
  public @Nullable RecordFormat format() {
    return dialect == null ? null : dialect.format();
  }

  /** Returns the names of all files, in the order of the parts. */
  public List<String> fileNames() {
    List<String> names = new ArrayList<>();
    for (PartSummary part : parts) {
      for (PartSummary.StoredFile file : part.files()) {
        names.add(file.name());
      }
    }
    return names;
  }
}
