package dev.sortjobs.hadoop.spec;

import static java.util.Objects.requireNonNull;

import dev.sortjobs.api.Grouping;
import dev.sortjobs.api.KeyReader;
import dev.sortjobs.api.KeyWriter;
import dev.sortjobs.api.SortKey;
import dev.sortjobs.api.internal.Bytes;
import dev.sortjobs.hadoop.keys.KeyFields;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/**
 * The order of encoded keys. A sort key is the derived group's fields, if the grouping derives any,
 * then the key's own fields.
 */
public final class EncodedOrder implements JobOrder {
  private final @Nullable RecordInput records;
  private final @Nullable Grouping grouping;
  private final @Nullable Class<?> keyClass;
  private final Grouping.@Nullable Derived derived;
  private final @Nullable KeyFields<Object> keyFields;
  private final boolean reversed;
  private final KeyWriter own = new KeyWriter();
  private final KeyWriter grouped = new KeyWriter();
  private final KeyReader reader = new KeyReader();

  public EncodedOrder(SortSpec spec) {
    this(spec.records(), spec.grouping(), spec.records() == null ? spec.code() : null);
  }

  /** Creates the order of records, outside any job. */
  public EncodedOrder(RecordInput records, @Nullable Grouping grouping) {
    this(records, grouping, null);
  }

  @SuppressWarnings("unchecked")
  private EncodedOrder(
      @Nullable RecordInput records, @Nullable Grouping grouping, @Nullable UserCode code) {
    this.records = records;
    this.grouping = grouping;
    this.derived = grouping instanceof Grouping.Derived deriving ? deriving : null;
    this.reversed = code != null && code.descending();
    this.keyClass = code == null ? null : code.keyClass();
    if (code == null || code.keyFields() != null) {
      this.keyFields = code == null ? null : (KeyFields<Object>) code.keyFields();
    } else {
      this.keyFields = KeyCodecs.of(requireNonNull(keyClass))::encode;
    }
  }

  /** Returns the sort key of a Mapper's key, valid until the next call. */
  public KeyWriter encode(Object key) {
    own.clear();
    own.setOrder(false, false);
    requireNonNull(keyFields).write(key, own);
    if (own.length() == 0) {
      throw new IllegalArgumentException("A key must have at least one field: " + key.getClass());
    }
    if (reversed) {
      invert(own.bytes(), own.length());
    }
    return withGroup(own);
  }

  /** Returns a reader of the fields that {@link #encode} was given, valid until the next call. */
  public KeyReader ownFields(byte[] sortKey, int from, int to) {
    reader.reset(sortKey, from, to);
    if (derived != null) {
      reader.skip(derived.fields());
    }
    if (reversed) {
      own.clear();
      own.writeEncoded(sortKey, reader.position(), to);
      invert(own.bytes(), own.length());
      reader.reset(own.bytes(), 0, own.length());
    }
    return reader;
  }

  /** Returns the sort key for a key's own fields, valid until the next call. */
  public KeyWriter withGroup(KeyWriter key) {
    return derived == null ? key : prependGroup(derived, key);
  }

  private KeyWriter prependGroup(Grouping.Derived grouping, KeyWriter key) {
    reader.reset(key.bytes(), 0, key.length());
    if (records != null) {
      grouped.setOrder(records.keys().get(0).isDescending(), records.keys().get(0).isNullsFirst());
    } else if (reader.isMissing()) {
      grouped.setOrder(reversed, !reader.isDescending());
    } else {
      grouped.setOrder(reader.isDescending(), false);
    }
    grouped.clear();
    grouping.derive(reader, grouped);
    reader.reset(grouped.bytes(), 0, grouped.length()).skip(grouping.fields() - 1);
    if (!reader.hasNext() || reader.skip(1).hasNext()) {
      throw new IllegalStateException(
          "The grouping "
              + grouping.getClass().getName()
              + " must write "
              + grouping.fields()
              + " field(s), but wrote "
              + grouped.toKey());
    }
    grouped.writeEncoded(key.bytes(), 0, key.length());
    return grouped;
  }

  /** Inverting whole fields gives the same fields in the other direction. */
  private static void invert(byte[] bytes, int length) {
    for (int at = 0; at < length; at += 8) {
      Bytes.putLittleEndian(bytes, at, ~Bytes.littleEndian(bytes, at));
    }
  }

  @Override
  public SortKey key(Object value) {
    if (value instanceof SortKey key) {
      return key;
    } else if (records == null) {
      return encode(JobOrder.asKey(value, requireNonNull(keyClass))).toKey();
    }
    return withGroup(RecordKeys.encode(records.keys(), records.format(), value)).toKey();
  }

  @Override
  public int compare(SortKey left, SortKey right) {
    return left.compareTo(right);
  }

  @Override
  public SortKey groupOf(SortKey key) {
    if (grouping == null) {
      return key;
    }
    KeyReader fields = key.reader().skip(grouping.fields());
    return SortKey.copyOf(fields.bytes(), 0, fields.position());
  }

  @Override
  public boolean isSameGroup(SortKey first, SortKey second) {
    return groupOf(first).equals(groupOf(second));
  }

  @Override
  public Object mapperKey(SortKey key) {
    Class<?> keyClass = requireNonNull(this.keyClass);
    Object decoded = ReflectionUtils.newInstance(keyClass, null);
    byte[] bytes = Bytes.withRoom(key.toByteArray(), key.length());
    KeyCodecs.of(keyClass).decode(ownFields(bytes, 0, key.length()), decoded);
    return decoded;
  }

  @Override
  public String show(SortKey key) {
    return records == null || derived != null
        ? key.toString()
        : RecordKeys.show(records.keys(), key);
  }
}
