package dev.sortjobs.api.internal;

import java.util.List;

/** The separators that exports use. */
final class Separators {
  static final List<String> USUAL = List.of(",", ";", "\t", "|");

  private Separators() {}

  static String name(String separator) {
    return switch (separator) {
      case "\t" -> "a tab";
      case "" -> "a run of blanks";
      default -> "'" + separator + "'";
    };
  }
}
