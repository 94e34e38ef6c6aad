package dev.sortjobs.api.internal.types;

import dev.sortjobs.api.BadValueException;

/** Reads one spelling of dates into {@link #fields}. Not thread-safe. */
abstract class DateReader {
  final DateFields fields = new DateFields();

  /** Reads an existing date straight from the bytes, or returns false. */
  abstract boolean tryRead(byte[] field, int from, int to);

  /** Reads an existing date, or throws {@link BadValueException}. */
  abstract void read(String text);
}
