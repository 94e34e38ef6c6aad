package dev.sortjobs.hadoop.io;

import static java.util.Objects.requireNonNull;

import dev.sortjobs.api.Grouping;
import dev.sortjobs.api.Key;
import dev.sortjobs.api.RecordFormat;
import dev.sortjobs.hadoop.spec.Plan;
import dev.sortjobs.hadoop.spec.RecordInput;
import dev.sortjobs.hadoop.spec.SortSpec;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a finished sort says about its output. {@link ManifestFile} stores it.
 *
 * @param ordered whether the parts, read in turn, are in order
 * @param format of the parts; null if a Reducer or an OutputFormat of the user's wrote them
 * @param keys the group's keys, then the others; none if a Mapper emitted the keys
 * @param groupFields how many leading fields of a key form its group, or 0
 * @param derivedGroup whether those fields were derived from the keys, and precede them
 */
public record Manifest(
    boolean ordered,
    @Nullable RecordFormat format,
    List<Key> keys,
    int groupFields,
    boolean derivedGroup,
    List<PartSummary> parts) {

  static Manifest of(SortSpec spec, Plan plan, List<PartSummary> parts) {
    RecordInput records = spec.records();
    RecordFormat format = spec.copiesRecords() ? requireNonNull(plan.dialect()).format() : null;
    return new Manifest(
        spec.ordered(),
        format != null && plan.top().length > 0 ? format.header() : format,
        records == null ? List.of() : records.keys(),
        spec.grouping() == null ? 0 : spec.groupFields(),
        spec.grouping() instanceof Grouping.Derived,
        parts);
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
