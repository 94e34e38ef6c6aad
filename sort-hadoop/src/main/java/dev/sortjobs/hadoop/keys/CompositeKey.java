package dev.sortjobs.hadoop.keys;

import static com.google.common.base.Preconditions.checkArgument;

import dev.sortjobs.api.KeyReader;
import dev.sortjobs.api.KeyWriter;
import dev.sortjobs.api.Partitioning;
import dev.sortjobs.api.Partitionings;
import dev.sortjobs.api.internal.Bytes;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.StringJoiner;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Partitioner;
import org.jspecify.annotations.Nullable;

/**
 * A reusable key of several typed fields, ordered by each in turn: {@code
 * key.clear().add(year).descending().add(temperature)}. Give every key of a job the same types and
 * directions. Fields are read by index, from 0.
 *
 * <p>It also works in a plain Hadoop job: see {@link #groupByLeadingFields}.
 */
public final class CompositeKey implements WritableComparable<CompositeKey> {
  /** The setting that holds how many leading fields form a group in a plain job; by default 1. */
  public static final String GROUP_FIELDS = "sortjobs.compositekey.group.fields";

  static {
    WritableComparator.define(CompositeKey.class, new SortComparator());
  }

  private final KeyWriter fields = new KeyWriter();
  private final KeyReader reader = new KeyReader();
  private byte[] readBuffer = new byte[0];

  /** Creates a key with no fields. */
  public CompositeKey() {}

  /** Makes a plain Hadoop job partition and group these keys by their leading fields. */
  public static void groupByLeadingFields(Job job, int count) {
    checkArgument(count >= 1, "A group needs at least 1 field, but got %s", count);
    job.getConfiguration().setInt(GROUP_FIELDS, count);
    job.setMapOutputKeyClass(CompositeKey.class);
    job.setGroupingComparatorClass(GroupComparator.class);
    job.setPartitionerClass(GroupPartitioner.class);
  }

  /** Removes all fields. */
  public CompositeKey clear() {
    fields.clear();
    return added();
  }

  /** Makes the next field, and only that one, descend. */
  public CompositeKey descending() {
    fields.setOrder(true, false);
    return this;
  }

  /** Adds a whole number. */
  public CompositeKey add(long value) {
    fields.writeLong(value);
    return added();
  }

  /** Adds a number. -0.0 becomes 0.0, and NaN follows infinity. */
  public CompositeKey add(double value) {
    fields.writeDouble(value + 0.0);
    return added();
  }

  /** Adds an exact number, without its trailing zeros. */
  public CompositeKey add(BigDecimal value) {
    fields.writeDecimal(value);
    return added();
  }

  /** Adds text, in the order of its UTF-8 bytes. */
  public CompositeKey add(String value) {
    fields.writeText(value);
    return added();
  }

  /** Adds text, in the order of its bytes. */
  public CompositeKey add(Text value) {
    return add(value.getBytes(), 0, value.getLength());
  }

  /** Adds the bytes from {@code from} up to {@code to}, in unsigned order. */
  public CompositeKey add(byte[] value, int from, int to) {
    fields.writeBytes(value, from, to);
    return added();
  }

  /** Adds a missing value, which comes after all others in either direction. */
  public CompositeKey addMissing() {
    fields.writeMissing();
    return added();
  }

  /** Adds a missing value that comes before all others in either direction. */
  public CompositeKey addMissingFirst() {
    fields.setOrder(false, true);
    return addMissing();
  }

  /** Returns whether a field is missing. */
  public boolean isMissing(int field) {
    return fieldsFrom(field).isMissing();
  }

  /** Returns a field that is a whole number. */
  public long getLong(int field) {
    return fieldsFrom(field).readLong();
  }

  /** Returns a field that is a double. */
  public double getDouble(int field) {
    return fieldsFrom(field).readDouble();
  }

  /** Returns a field that is an exact number. */
  public BigDecimal getDecimal(int field) {
    return fieldsFrom(field).readDecimal();
  }

  /** Returns a field that is text. */
  public String getText(int field) {
    return fieldsFrom(field).readText();
  }

  /** Returns a copy of a field that is text or bytes. */
  public byte[] getBytes(int field) {
    return fieldsFrom(field).readBytes();
  }

  /** Returns a reader of the encoded fields from this one on, valid until the key is next used. */
  public KeyReader fieldsFrom(int field) {
    return reader.reset(fields.bytes(), 0, fields.length()).skip(field);
  }

  /** Replaces the fields by a copy of those that remain in a reader of another key. */
  public CompositeKey set(KeyReader source) {
    fields.clear();
    fields.writeEncoded(source.bytes(), source.position(), source.end());
    return this;
  }

  private CompositeKey added() {
    fields.setOrder(false, false);
    return this;
  }

  @Override
  public void write(DataOutput output) throws IOException {
    WritableUtils.writeVInt(output, fields.length());
    output.write(fields.bytes(), 0, fields.length());
  }

  @Override
  public void readFields(DataInput input) throws IOException {
    int length = WritableUtils.readVInt(input);
    readBuffer = Bytes.withRoom(readBuffer, length);
    input.readFully(readBuffer, 0, length);
    set(reader.reset(readBuffer, 0, length));
  }

  @Override
  public int compareTo(CompositeKey other) {
    return Arrays.compareUnsigned(
        fields.bytes(), 0, fields.length(), other.fields.bytes(), 0, other.fields.length());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof CompositeKey key && compareTo(key) == 0;
  }

  /** Returns a hash that is the same in every JVM. */
  @Override
  public int hashCode() {
    return (int) Bytes.hash(fields.bytes(), 0, fields.length());
  }

  /** Returns the fields with tabs between them, a missing one as nothing. */
  @Override
  public String toString() {
    StringJoiner text = new StringJoiner("\t");
    for (Object value : fields.toKey().values()) {
      text.add(
          value instanceof BigDecimal decimal
              ? decimal.toPlainString()
              : value == null ? "" : value.toString());
    }
    return text.toString();
  }

  /** Compares serialized keys without reading their fields. Hadoop finds it by itself. */
  public static final class SortComparator extends WritableComparator {
    /** Creates the comparator. */
    public SortComparator() {
      super(CompositeKey.class);
    }

    @Override
    public int compare(
        byte[] left, int leftAt, int leftLength, byte[] right, int rightAt, int rightLength) {
      // Most keys differ in their first word, which follows a length of one byte.
      if (leftAt < left.length - 8 && rightAt < right.length - 8) {
        int shorter = Math.min(left[leftAt], right[rightAt]);
        long first = Bytes.bigEndian(left, leftAt + 1);
        long second = Bytes.bigEndian(right, rightAt + 1);
        if (first != second
            && (shorter >= 8 || Long.numberOfLeadingZeros(first ^ second) < 8 * shorter)) {
          // The borrow of an unsigned subtraction, as a branch here would be taken at random.
          return (int) (((~first & second) | (~(first ^ second) & (first - second))) >> 63) | 1;
        }
      }
      return Arrays.compareUnsigned(
          left,
          leftAt + WritableUtils.decodeVIntSize(left[leftAt]),
          leftAt + leftLength,
          right,
          rightAt + WritableUtils.decodeVIntSize(right[rightAt]),
          rightAt + rightLength);
    }
  }

  /** Compares the first {@link #GROUP_FIELDS} fields. */
  public static final class GroupComparator extends WritableComparator {
    private int groupFields = 1;

    /** Creates the comparator. */
    public GroupComparator() {
      super(CompositeKey.class);
    }

    @Override
    public void setConf(@Nullable Configuration conf) {
      super.setConf(conf);
      groupFields = conf == null ? 1 : conf.getInt(GROUP_FIELDS, 1);
    }

    @Override
    public int compare(
        byte[] left, int leftAt, int leftLength, byte[] right, int rightAt, int rightLength) {
      return compareGroups(
          left,
          leftAt + WritableUtils.decodeVIntSize(left[leftAt]),
          leftAt + leftLength,
          right,
          rightAt + WritableUtils.decodeVIntSize(right[rightAt]),
          rightAt + rightLength);
    }

    @Override
    @SuppressWarnings("rawtypes") // Hadoop's signature
    public int compare(WritableComparable left, WritableComparable right) {
      KeyWriter first = ((CompositeKey) left).fields;
      KeyWriter second = ((CompositeKey) right).fields;
      return compareGroups(first.bytes(), 0, first.length(), second.bytes(), 0, second.length());
    }

    private int compareGroups(
        byte[] left, int leftFrom, int leftTo, byte[] right, int rightFrom, int rightTo) {
      int leftEnd = new KeyReader().reset(left, leftFrom, leftTo).skip(groupFields).position();
      // No field is the start of another, so a whole group needs comparing only for its own length.
      int rightEnd =
          leftEnd < leftTo
              ? Math.min(rightTo, rightFrom + leftEnd - leftFrom)
              : new KeyReader().reset(right, rightFrom, rightTo).skip(groupFields).position();
      return Arrays.compareUnsigned(left, leftFrom, leftEnd, right, rightFrom, rightEnd);
    }
  }

  /** Hashes the first {@link #GROUP_FIELDS} fields. */
  public static final class GroupPartitioner extends Partitioner<CompositeKey, Object>
      implements Configurable {
    private final Partitioning.ByKey hash = Partitionings.hash();
    private @Nullable Configuration conf;
    private int groupFields = 1;

    /** Creates the partitioner. */
    public GroupPartitioner() {}

    @Override
    public int getPartition(CompositeKey key, Object value, int partitions) {
      KeyReader rest = key.fieldsFrom(groupFields);
      return hash.partition(rest.reset(rest.bytes(), 0, rest.position()), partitions);
    }

    @Override
    public void setConf(Configuration conf) {
      this.conf = conf;
      groupFields = conf.getInt(GROUP_FIELDS, 1);
    }

    @Override
    public @Nullable Configuration getConf() {
      return conf;
    }
  }
}
