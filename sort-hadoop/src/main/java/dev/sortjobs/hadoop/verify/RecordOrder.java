package dev.sortjobs.hadoop.verify;

import dev.sortjobs.api.BadRecords;
import dev.sortjobs.api.Grouping;
import dev.sortjobs.api.Key;
import dev.sortjobs.api.Partitionings;
import dev.sortjobs.api.RecordFormat;
import dev.sortjobs.api.SortKey;
import dev.sortjobs.hadoop.io.ManifestOrder;
import dev.sortjobs.hadoop.spec.EncodedOrder;
import dev.sortjobs.hadoop.spec.RecordInput;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How sorted records are keyed.
 *
 * @param records their format and keys
 * @param numbered whether each record ends with a number that was added after the sort
 */
public record RecordOrder(RecordInput records, @Nullable Grouping grouping, boolean numbered)
    implements Serializable {

  /** Returns the order of records that are as they were sorted. */
  public static RecordOrder of(RecordFormat format, List<Key> keys, @Nullable Grouping grouping) {
    return new RecordOrder(new RecordInput(format, keys, BadRecords.FAIL), grouping, false);
  }

  /** Returns the order with no keys, under which records are only read. */
  RecordOrder withoutKeys() {
    return of(records.format(), List.of(), null);
  }

  EncodedOrder encoded() {
    return new EncodedOrder(records, grouping);
  }

  /** Returns the part to which the built-in hash sends a key. */
  int hashedPart(SortKey key, int parts) {
    return Partitionings.hash().partition(encoded().groupOf(key).reader(), parts);
  }

  /** Names what the order needs of the user's code and does not have, if anything. */
  Optional<String> absentCode() {
    for (Key key : records.keys()) {
      if (key.type() instanceof ManifestOrder.AbsentType type) {
        return Optional.of("the key type " + type.name() + ", which customTypes(...) supplies");
      }
    }
    return grouping instanceof ManifestOrder.AbsentGrouping
        ? Optional.of("a custom grouping, which customGrouping(...) supplies")
        : Optional.empty();
  }
}
