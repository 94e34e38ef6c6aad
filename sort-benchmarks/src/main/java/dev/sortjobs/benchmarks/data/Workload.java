package dev.sortjobs.benchmarks.data;

import com.google.common.collect.ImmutableList;
import com.google.errorprone.annotations.Immutable;
import java.util.ArrayList;
import java.util.List;

/** The table of jobs: input, task and keys. Of two keys, the first forms the groups. */
public enum Workload {
  PAIRS(Dataset.PAIRS, Task.SORT, up(2)),
  WEATHER(Dataset.WEATHER, Task.SORT, up(1), down(2)),
  URLS(Dataset.URLS, Task.SORT, up(1)),
  WIDE(Dataset.WIDE, Task.SORT, up(1)),
  CSV(Dataset.ORDERS_CSV, Task.SORT, up(4)),
  CSV_AS_TSV(Dataset.ORDERS_TSV, Task.SORT, up(4)),
  DATES(Dataset.DATES, Task.SORT, up(2)),
  DECIMALS(Dataset.DECIMALS, Task.SORT, up(2)),
  COLLATED(Dataset.GERMAN_WORDS, Task.SORT, up(1)),
  PRESORTED(Dataset.PRESORTED, Task.SORT, up(2)),
  REVERSED(Dataset.REVERSED, Task.SORT, up(2)),
  ALL_EQUAL(Dataset.ALL_EQUAL, Task.SORT, up(2)),
  ZIPF(Dataset.ZIPF, Task.SORT, up(2)),
  CLUSTERED(Dataset.CLUSTERED, Task.SORT, up(2)),
  LONG_KEYS(Dataset.LONG_KEYS, Task.SORT, up(1)),
  LARGE_RECORDS(Dataset.LARGE_RECORDS, Task.SORT, up(1)),
  GZIP(Dataset.PAIRS_GZIP, Task.SORT, up(2)),
  SMALL_FILES(Dataset.PAIRS_SMALL_FILES, Task.SORT, up(2)),
  OWN_PAIRS(Dataset.PAIRS, Task.OWN_CODE, up(2)),
  OWN_WEATHER(Dataset.WEATHER, Task.OWN_CODE, up(1), down(2)),
  SEQUENCE(Dataset.PAIRS_SEQUENCE, Task.SORT, up(2)),
  TERAGEN(Dataset.TERAGEN, Task.SORT, up(1)),
  TOP_PAIRS(Dataset.PAIRS, Task.TOP, up(2)),
  TOP_WEATHER(Dataset.WEATHER, Task.TOP, up(1), down(2)),
  VERIFY(Dataset.PAIRS, Task.VERIFY, up(2));

  /** What is done with the input. */
  public enum Task {
    SORT,
    /** Sort through a user's Mapper and Reducer, which together reproduce each row. */
    OWN_CODE,
    /** Keep the first {@link #limit()} rows, of each group if there are groups. */
    TOP,
    /** Confirm that the sorted input is in order. */
    VERIFY
  }

  /** A sort column, counted from 1. */
  @Immutable
  public record Key(int column, boolean descending) {}

  private final Dataset dataset;
  private final Task task;
  private final ImmutableList<Key> keys;

  Workload(Dataset dataset, Task task, Key... keys) {
    this.dataset = dataset;
    this.task = task;
    this.keys = ImmutableList.copyOf(keys);
  }

  public Dataset dataset() {
    return dataset;
  }

  public Layout layout() {
    return dataset.layout();
  }

  public Task task() {
    return task;
  }

  public List<Key> keys() {
    return keys;
  }

  /** Returns the keys as SortJobs spells them: none if each line is its own key. */
  public List<String> keySpellings() {
    if (layout() == Layout.FIXED) {
      return List.of("@1-" + Layout.FIXED_KEY_BYTES);
    }
    List<String> spellings = new ArrayList<>();
    for (Key key : sortsWholeLines() ? List.<Key>of() : keys) {
      spellings.add(
          key.column() + ":" + typeOf(key).spelling() + (key.descending() ? ":desc" : ""));
    }
    return spellings;
  }

  public ColumnType typeOf(Key key) {
    return dataset.columns().get(key.column() - 1);
  }

  public boolean isGrouped() {
    return keys.size() > 1;
  }

  /** Whether SortJobs can do it only through the builder. */
  public boolean needsCode() {
    return task == Task.OWN_CODE || layout() == Layout.SEQUENCE;
  }

  /** Returns the reducers, or partitions, of every contender that has them. */
  public int reducers() {
    // Where the maps emit so little, sampling and more reducers would only cost time.
    return task == Task.TOP || task == Task.VERIFY ? 1 : 4;
  }

  /** Whether each line is its own key. */
  public boolean sortsWholeLines() {
    return layout().isText() && dataset.columns().size() == 1;
  }

  /** The rows that {@link Task#TOP} keeps. */
  public int limit() {
    return isGrouped() ? 3 : 100;
  }

  /** Returns a record's numeric group, or 0 if there are no groups. */
  public long group(byte[] bytes, int start, int end) {
    return isGrouped() ? dataset.number(bytes, start, end, keys.get(0).column()) : 0;
  }

  /** Returns a number that rises with a record's place in its group, for a numeric last key. */
  public long rank(byte[] bytes, int start, int end) {
    Key key = keys.get(keys.size() - 1);
    long value = dataset.number(bytes, start, end, key.column());
    return key.descending() ? -value : value;
  }

  /** Returns the workload that this one is a variant of, or itself. */
  public Workload plainForm() {
    return switch (this) {
      case CSV -> CSV_AS_TSV;
      case TOP_PAIRS -> PAIRS;
      case TOP_WEATHER -> WEATHER;
      default -> this;
    };
  }

  /** The name on the command line and in reports. */
  @Override
  public String toString() {
    return Names.of(this);
  }

  private static Key up(int column) {
    return new Key(column, false);
  }

  private static Key down(int column) {
    return new Key(column, true);
  }
}
