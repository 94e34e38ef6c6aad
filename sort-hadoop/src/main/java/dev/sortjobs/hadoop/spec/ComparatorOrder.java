package dev.sortjobs.hadoop.spec;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import dev.sortjobs.api.SortKey;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.jspecify.annotations.Nullable;

/**
 * The order of keys that only a comparator knows. Here a {@link SortKey} holds a serialized key,
 * and is always compared raw, as Hadoop's sort does: a comparator's object method may disagree.
 */
public final class ComparatorOrder implements JobOrder {
  private final Class<?> keyClass;
  private final RawComparator<?> sort;
  private final RawComparator<?> grouping;
  private final ValueCodec codec;
  private final ValueCodec.Sink serialized = new ValueCodec.Sink();

  public ComparatorOrder(UserCode code, Configuration conf) throws IOException {
    this.keyClass = requireNonNull(code.keyClass());
    RawComparator<Object> ascending = ascending(code, conf);
    this.sort = code.descending() ? new Reversed(ascending) : ascending;
    Class<?> groupingClass = code.groupingComparator();
    this.grouping = groupingClass == null ? sort : UserCode.create(groupingClass, conf);
    this.codec = ValueCodec.serializing(keyClass, conf);
  }

  @SuppressWarnings("unchecked")
  private static RawComparator<Object> ascending(UserCode code, Configuration conf) {
    if (code.sortComparator() != null) {
      return UserCode.create(code.sortComparator(), conf);
    }
    Class<?> keyClass = requireNonNull(code.keyClass());
    checkArgument(
        WritableComparable.class.isAssignableFrom(keyClass),
        "The key class %s has no order: make it a WritableComparable, or call keyFields(...) or"
            + " sortComparator(...)",
        keyClass.getName());
    return WritableComparator.get(keyClass.asSubclass(WritableComparable.class), conf);
  }

  /** Returns the serialized key, valid until the next call. */
  public ValueCodec.Sink serialize(Object key) {
    try {
      serialized.length = 0;
      codec.write(key, serialized);
      return serialized;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns whether a serialized key belongs after a bound, whose group is never divided. */
  public boolean isPast(ValueCodec.Sink key, byte[] bound, boolean boundIsAfterKey) {
    int order = sort.compare(key.bytes, 0, key.length, bound, 0, bound.length);
    boolean inGroup =
        order == 0
            || (grouping != sort
                && grouping.compare(key.bytes, 0, key.length, bound, 0, bound.length) == 0);
    return inGroup ? !boundIsAfterKey : order > 0;
  }

  @Override
  public SortKey key(Object value) {
    if (value instanceof SortKey key) {
      return key;
    }
    ValueCodec.Sink key = serialize(JobOrder.asKey(value, keyClass));
    return SortKey.copyOf(key.bytes, 0, key.length);
  }

  @Override
  public int compare(SortKey left, SortKey right) {
    return compare(sort, left, right);
  }

  @Override
  public SortKey groupOf(SortKey key) {
    return key;
  }

  @Override
  public boolean isSameGroup(SortKey first, SortKey second) {
    return compare(grouping, first, second) == 0;
  }

  @Override
  public String show(SortKey key) {
    return "(" + mapperKey(key) + ")";
  }

  @Override
  public Object mapperKey(SortKey key) {
    try {
      return codec.read(key.toByteArray(), 0, key.length());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static int compare(RawComparator<?> comparator, SortKey left, SortKey right) {
    return comparator.compare(
        left.toByteArray(), 0, left.length(), right.toByteArray(), 0, right.length());
  }

  /** The job's sort comparator backwards. Hadoop creates and configures it. */
  public static final class Reversed extends Configured implements RawComparator<Object> {
    private @Nullable RawComparator<Object> ascending;

    public Reversed() {}

    Reversed(RawComparator<Object> ascending) {
      this.ascending = ascending;
    }

    private RawComparator<Object> ascending() {
      if (ascending == null) {
        ascending = ComparatorOrder.ascending(SortSpec.of(getConf()).code(), getConf());
      }
      return ascending;
    }

    @Override
    public int compare(
        byte[] left, int leftAt, int leftLength, byte[] right, int rightAt, int rightLength) {
      return Integer.compare(
          0, ascending().compare(left, leftAt, leftLength, right, rightAt, rightLength));
    }

    @Override
    public int compare(Object left, Object right) {
      return Integer.compare(0, ascending().compare(left, right));
    }
  }
}
