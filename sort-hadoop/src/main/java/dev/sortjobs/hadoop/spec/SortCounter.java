package dev.sortjobs.hadoop.spec;

/** What a sort counts besides Hadoop's own counters. */
public enum SortCounter {
  BAD_RECORDS,
  BLANK_ROWS
}
