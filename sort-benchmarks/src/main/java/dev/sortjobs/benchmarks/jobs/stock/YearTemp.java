package dev.sortjobs.benchmarks.jobs.stock;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.jspecify.annotations.Nullable;

/** The classic hand-written composite key: year, then temperature descending. */
public final class YearTemp implements WritableComparable<YearTemp> {
  public int year;
  public int temp;

  @Override
  public void write(DataOutput out) throws IOException {
    out.writeLong((long) year << 32 | Integer.toUnsignedLong(temp));
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    long both = in.readLong();
    year = (int) (both >> 32);
    temp = (int) both;
  }

  @Override
  public int compareTo(YearTemp other) {
    return year != other.year
        ? Integer.compare(year, other.year)
        : Integer.compare(other.temp, temp);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof YearTemp key && compareTo(key) == 0;
  }

  @Override
  public int hashCode() {
    return 31 * year + temp;
  }

  /** Groups serialized keys by year. */
  public static class ByYear extends WritableComparator {
    public ByYear() {
      super(YearTemp.class);
    }

    @Override
    public int compare(
        byte[] left, int leftStart, int leftLength, byte[] right, int rightStart, int rightLength) {
      return Integer.compare(readInt(left, leftStart), readInt(right, rightStart));
    }
  }

  /** Orders serialized keys. */
  public static final class RawOrder extends ByYear {
    @Override
    public int compare(
        byte[] left, int leftStart, int leftLength, byte[] right, int rightStart, int rightLength) {
      int order = super.compare(left, leftStart, leftLength, right, rightStart, rightLength);
      return order != 0
          ? order
          : Integer.compare(readInt(right, rightStart + 4), readInt(left, leftStart + 4));
    }
  }
}
