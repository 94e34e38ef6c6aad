package dev.sortjobs.api;

import static com.google.common.base.Preconditions.checkArgument;

import dev.sortjobs.api.internal.KeyPlace;
import dev.sortjobs.api.internal.types.GnuType;
import org.jspecify.annotations.Nullable;

/** Starts a {@link Key}, as in {@code column(2).asLong().descending()}. */
public final class Keys {
  private Keys() {}

  /** The column with this number, counted from 1. */
  public static Key column(int number) {
    checkArgument(number >= 1, "Columns are numbered from 1, but got %s", number);
    return new Key(new KeyPlace.Column(number));
  }

  /** The column with this name, which implies that the input has a header. */
  public static Key column(String name) {
    checkArgument(!name.isBlank(), "A column's name must not be blank: use its number");
    return new Key(new KeyPlace.Named(name));
  }

  /** The bytes at these positions, counted from 1 and inclusive. */
  public static Key bytes(int first, int last) {
    checkArgument(
        1 <= first && first <= last,
        "Byte positions start at 1 and the last is not before the first, but got %s-%s",
        first,
        last);
    return new Key(new KeyPlace.ByteRange(first, last));
  }

  /** The whole record without its line end, which is the key when none is given. */
  public static Key wholeRecord() {
    return new Key(new KeyPlace.WholeRecord());
  }

  /**
   * A key as GNU sort's {@code -k} spells it, such as {@code 2,2nr} or {@code -k1.3,1.5}, in the
   * order of {@code LC_ALL=C sort -s}. The flags are b, d, f, h, i, n and r. As in GNU sort, quotes
   * mean nothing, and what is not a number counts as zero.
   *
   * @param separator the character of {@code -t}, or null for fields that start where a blank
   *     follows a non-blank
   * @throws IllegalArgumentException if the key is malformed or has another flag
   */
  public static Key gnu(String spec, @Nullable String separator) {
    String positions = spec.startsWith("-k") ? spec.substring(2).strip() : spec;
    try {
      Key key = wholeRecord().as(new GnuType(positions, separator));
      return positions.contains("r") ? key.descending() : key;
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("Key '-k" + positions + "': " + e.getMessage(), e);
    }
  }

  /**
   * Reads a key as the command line spells it: {@code COLUMN[:TYPE][:desc][:nulls-first]}. COLUMN
   * is a number, a header name or {@code @FROM-TO}; TYPE is a name for {@link KeyTypes#named}. A
   * header name that holds a colon needs its type, as in {@code dc:title:text}.
   *
   * @throws IllegalArgumentException if the key is not spelled that way
   */
  public static Key parse(String key) {
    try {
      return new KeyParser(key).parse();
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("Key '" + key + "': " + e.getMessage(), e);
    }
  }
}
