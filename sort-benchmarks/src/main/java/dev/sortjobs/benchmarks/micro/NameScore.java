package dev.sortjobs.benchmarks.micro;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.io.WritableUtils;
import org.jspecify.annotations.Nullable;

/** A hand-written composite key: name, then score descending. The name forms the group. */
final class NameScore implements WritableComparable<NameScore> {
  final Text name = new Text();
  long score;

  @Override
  public void write(DataOutput output) throws IOException {
    name.write(output);
    output.writeLong(score);
  }

  @Override
  public void readFields(DataInput input) throws IOException {
    name.readFields(input);
    score = input.readLong();
  }

  @Override
  public int compareTo(NameScore other) {
    int order = name.compareTo(other.name);
    return order != 0 ? order : Long.compare(other.score, score);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof NameScore key && compareTo(key) == 0;
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }

  /** Groups by reading both keys. */
  static final class DeserializingGroups extends WritableComparator {
    DeserializingGroups() {
      super(NameScore.class, true);
    }

    @Override
    @SuppressWarnings("rawtypes") // Hadoop's signature
    public int compare(WritableComparable left, WritableComparable right) {
      return ((NameScore) left).name.compareTo(((NameScore) right).name);
    }
  }

  /** Groups serialized keys. */
  static class RawGroups extends WritableComparator {
    @Override
    public int compare(
        byte[] left, int leftAt, int leftLength, byte[] right, int rightAt, int rightLength) {
      int leftHead = WritableUtils.decodeVIntSize(left[leftAt]);
      int rightHead = WritableUtils.decodeVIntSize(right[rightAt]);
      return compareBytes(
          left,
          leftAt + leftHead,
          leftLength - leftHead - Long.BYTES,
          right,
          rightAt + rightHead,
          rightLength - rightHead - Long.BYTES);
    }
  }

  /** Orders serialized keys. */
  static final class RawOrder extends RawGroups {
    @Override
    public int compare(
        byte[] left, int leftAt, int leftLength, byte[] right, int rightAt, int rightLength) {
      int order = super.compare(left, leftAt, leftLength, right, rightAt, rightLength);
      return order != 0
          ? order
          : Long.compare(
              readLong(right, rightAt + rightLength - Long.BYTES),
              readLong(left, leftAt + leftLength - Long.BYTES));
    }
  }
}
