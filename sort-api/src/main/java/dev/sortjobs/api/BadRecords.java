package dev.sortjobs.api;

/** What happens to a record whose key cannot be read. */
public enum BadRecords {
  /** The job fails, naming the file, line, column and value. The default. */
  FAIL,
  /** The record is counted and left out. */
  SKIP,
  /** The record is counted, and written with its place and reason under {@code _rejected/}. */
  KEEP
}
