package dev.sortjobs.hadoop.engine;

/** Applies a {@link Selection} to one sorted sequence of records. */
public final class Selector {
  private final Selection selection;
  private final GroupTracker keys = new GroupTracker(GroupTracker.WHOLE_KEY);
  private final GroupTracker groups;
  private long keptInGroup;
  private long kept;

  /** Creates a selector for records that follow {@code keptBefore} kept ones. */
  public Selector(Selection selection, int groupFields, long keptBefore) {
    this.selection = selection;
    this.groups = new GroupTracker(groupFields);
    this.kept = keptBefore;
  }

  /** Returns the cursor's records that are kept. */
  public RecordCursor filter(RecordCursor records) {
    if (selection.keepsAll()) {
      return records;
    }
    return () -> {
      while (!isFull()) {
        RecordView record = records.next();
        if (record == null || keeps(record)) {
          return record;
        }
      }
      return null;
    };
  }

  boolean keeps(RecordView record) {
    if (isFull() || (selection.unique() && !keys.startsGroup(record))) {
      return false;
    }
    if (selection.limitPerGroup() != Selection.UNLIMITED && groups.startsGroup(record)) {
      keptInGroup = 0;
    }
    if (isGroupFull()) {
      return false;
    }
    keptInGroup++;
    kept++;
    return true;
  }

  boolean isFull() {
    return kept >= selection.limit();
  }

  boolean isGroupFull() {
    return keptInGroup >= selection.limitPerGroup();
  }
}
