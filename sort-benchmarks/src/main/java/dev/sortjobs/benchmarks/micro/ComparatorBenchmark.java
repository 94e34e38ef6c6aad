package dev.sortjobs.benchmarks.micro;

import static com.google.common.base.Preconditions.checkState;

import dev.sortjobs.hadoop.keys.CompositeKey;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapreduce.lib.partition.KeyFieldBasedComparator;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/**
 * Compares neighbouring serialized keys of a name and a descending score, per comparison: in random
 * order for sorting, and in sorted order by name alone for grouping.
 */
@OperationsPerInvocation(ComparatorBenchmark.COMPARISONS)
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class ComparatorBenchmark extends PerRecordBenchmark {
  static final int COMPARISONS = 1 << 14;
  private static final int NAMES = 200;
  private static final int SCORES = 1_000_000_000;

  /** A way to spell and compare the key. */
  public enum Kind {
    COMPOSITE_KEY,
    DESERIALIZING,
    HAND_WRITTEN_RAW,
    TEXT,
    KEY_FIELD_BASED
  }

  @Param({"sorting", "grouping"})
  public String use;

  @Param public Kind comparator;

  private final int[] starts = new int[COMPARISONS + 2];
  private byte[] bytes;
  private WritableComparator order;

  @Setup
  public void serialize() throws IOException {
    boolean grouping = use.equals("grouping");
    List<NameScore> keys = keys();
    if (grouping) {
      keys.sort(null);
    }
    DataOutputBuffer output = new DataOutputBuffer();
    for (int index = 0; index < keys.size(); index++) {
      spell(keys.get(index), grouping).write(output);
      starts[index + 1] = output.getLength();
    }
    bytes = output.getData();
    order = order(grouping);
    for (int index = 0; index < COMPARISONS; index++) {
      NameScore left = keys.get(index);
      NameScore right = keys.get(index + 1);
      int expected = grouping ? left.name.compareTo(right.name) : left.compareTo(right);
      checkState(
          Integer.signum(compareWithNext(index)) == Integer.signum(expected),
          "%s gives another order",
          comparator);
    }
  }

  @Benchmark
  public int compare() {
    int sum = 0;
    for (int index = 0; index < COMPARISONS; index++) {
      sum += compareWithNext(index);
    }
    return sum;
  }

  private int compareWithNext(int index) {
    int middle = starts[index + 1];
    return order.compare(
        bytes, starts[index], middle - starts[index], bytes, middle, starts[index + 2] - middle);
  }

  private static List<NameScore> keys() {
    SplittableRandom random = new SplittableRandom(1);
    List<NameScore> keys = new ArrayList<>();
    while (keys.size() <= COMPARISONS) {
      NameScore key = new NameScore();
      key.name.set(
          Long.toString(new SplittableRandom(random.nextInt(NAMES)).nextLong(1L << 40), 36));
      key.score = random.nextInt(SCORES);
      keys.add(key);
    }
    return keys;
  }

  private Writable spell(NameScore key, boolean grouping) {
    return switch (comparator) {
      case COMPOSITE_KEY -> new CompositeKey().add(key.name).descending().add(key.score);
      case DESERIALIZING, HAND_WRITTEN_RAW -> key;
      // Text.Comparator knows no fields, so the key must be padded, inverted or left short for it.
      case TEXT ->
          grouping
              ? key.name
              : new Text(String.format(Locale.ROOT, "%s\t%010d", key.name, SCORES - key.score));
      case KEY_FIELD_BASED -> new Text(key.name + "\t" + key.score);
    };
  }

  private WritableComparator order(boolean grouping) {
    return switch (comparator) {
      case COMPOSITE_KEY ->
          grouping ? new CompositeKey.GroupComparator() : new CompositeKey.SortComparator();
      case DESERIALIZING ->
          grouping ? new NameScore.DeserializingGroups() : WritableComparator.get(NameScore.class);
      case HAND_WRITTEN_RAW -> grouping ? new NameScore.RawGroups() : new NameScore.RawOrder();
      case TEXT -> new Text.Comparator();
      case KEY_FIELD_BASED -> {
        Configuration conf = new Configuration(false);
        conf.set(KeyFieldBasedComparator.COMPARATOR_OPTIONS, grouping ? "-k1,1" : "-k1,1 -k2,2nr");
        KeyFieldBasedComparator<Text, Text> byFields = new KeyFieldBasedComparator<>();
        byFields.setConf(conf);
        yield byFields;
      }
    };
  }
}
