package dev.sortjobs.api;

import dev.sortjobs.api.internal.DoubleType;
import dev.sortjobs.api.internal.LongType;
import dev.sortjobs.api.internal.TextType;

/** The built-in key types. */
public final class KeyTypes {
  private KeyTypes() {}

  /** Any bytes, in the order of {@code LC_ALL=C sort}. */
  public static KeyType text() {
    return new TextType();
  }

  /** Whole numbers of 64 bits. */
  public static KeyType longs() {
    return new LongType();
  }

  /** Floating-point numbers. -0.0 equals 0.0, and NaN follows infinity. */
  public static KeyType doubles() {
    return new DoubleType();
  }

  /**
   * Returns the built-in type whose {@link KeyType#name()} is given.
   *
   * @throws IllegalArgumentException if there is none
   */
  public static KeyType named(String name) {
    return switch (name) {
      case "text" -> text();
      case "long" -> longs();
      case "double" -> doubles();
      default -> throw new IllegalArgumentException("Unknown key type '" + name + "'");
    };
  }
}
