package dev.sortjobs.api;

/** A number, counted from 1, that is added to each record as its last column. */
public enum Numbering {
  /** Every record has its own number: 1, 2, 3, 4. */
  ROW_NUMBER,
  /** Equal keys share a number, and leave a gap after them: 1, 2, 2, 4. */
  RANK,
  /** Equal keys share a number, with no gap: 1, 2, 2, 3. */
  DENSE_RANK
}
