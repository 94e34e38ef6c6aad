package dev.sortjobs.api;

import dev.sortjobs.api.internal.types.DecimalType;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** An immutable encoded key. Its natural order is the order of the sort that made it. */
public final class SortKey implements Comparable<SortKey>, Serializable {
  private static final long serialVersionUID = 1L;

  private final byte[] bytes;

  private SortKey(byte[] bytes) {
    this.bytes = bytes;
  }

  /** Copies encoded bytes, as {@link #toByteArray()} or a {@link KeyWriter} gave them. */
  public static SortKey copyOf(byte[] bytes, int from, int to) {
    return new SortKey(Arrays.copyOfRange(bytes, from, to));
  }

  /** Returns a copy of the encoded bytes. */
  public byte[] toByteArray() {
    return bytes.clone();
  }

  /** Returns the number of encoded bytes. */
  public int length() {
    return bytes.length;
  }

  /** Returns a reader over a copy of the fields. */
  public KeyReader reader() {
    return new KeyReader().reset(bytes.clone(), 0, bytes.length);
  }

  /** Returns the fields as {@link KeyReader#readValue()} gives them. */
  public List<@Nullable Object> values() {
    List<@Nullable Object> values = new ArrayList<>();
    for (KeyReader reader = reader(); reader.hasNext(); ) {
      values.add(reader.readValue());
    }
    return Collections.unmodifiableList(values);
  }

  @Override
  public int compareTo(SortKey other) {
    return Arrays.compareUnsigned(bytes, other.bytes);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof SortKey key && Arrays.equals(bytes, key.bytes);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(bytes);
  }

  /** Returns the fields for people to read, such as {@code (1901, 317)}. */
  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(", ", "(", ")");
    for (Object value : values()) {
      if (value instanceof BigDecimal decimal) {
        text.add(DecimalType.show(decimal));
      } else {
        text.add(value == null ? "missing" : value.toString());
      }
    }
    return text.toString();
  }
}
