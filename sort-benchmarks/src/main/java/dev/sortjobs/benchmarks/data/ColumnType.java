package dev.sortjobs.benchmarks.data;

/** What a generated column holds. */
public enum ColumnType {
  TEXT,
  /** Text in German dictionary order. */
  GERMAN,
  LONG,
  /** A number with exactly two decimal places. */
  DECIMAL,
  /** A date spelled as {@code 09.03.2024}. */
  DATE;

  public boolean isNumeric() {
    return this != TEXT && this != GERMAN;
  }

  /** Returns the name of SortJobs' key type. */
  public String spelling() {
    return this == GERMAN ? "collate(de)" : Names.of(this);
  }

  /** Returns a number that orders as this numeric type's value does. Assumes valid input. */
  public long parse(byte[] bytes, int start, int end) {
    if (this == DATE) {
      return digits(bytes, start + 6, end) * 10_000
          + digits(bytes, start + 3, start + 5) * 100
          + digits(bytes, start, start + 2);
    }
    boolean negative = start < end && bytes[start] == '-';
    return negative ? -digits(bytes, start + 1, end) : digits(bytes, start, end);
  }

  private static long digits(byte[] bytes, int start, int end) {
    long value = 0;
    for (int index = start; index < end; index++) {
      if (bytes[index] != '.') {
        value = value * 10 + bytes[index] - '0';
      }
    }
    return value;
  }
}
