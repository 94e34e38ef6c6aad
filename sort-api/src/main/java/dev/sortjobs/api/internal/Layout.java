package dev.sortjobs.api.internal;

import java.io.Serializable;
import java.util.List;

/**
 * What the top of a file says about the rest of it.
 *
 * @param dialect the grammar, with the separator settled
 * @param dataStart the offset of the first record, after any BOM, title and header
 * @param columnNames the header's cells, or none
 * @param keyColumns for each key its column counted from 0, or -1 if it is not a column
 * @param singleColumn whether rows have one cell, so that a blank line is a record with an empty
 *     one
 */
public record Layout(
    Dialect dialect,
    long dataStart,
    List<String> columnNames,
    int[] keyColumns,
    boolean singleColumn)
    implements Serializable {

  /** Returns how many leading columns the keys reach into. */
  public int columnsNeeded() {
    int needed = 0;
    for (int column : keyColumns) {
      needed = Math.max(needed, column + 1);
    }
    return needed;
  }

  /** Returns the layout of a file that continues this one, with no header of its own. */
  public Layout continued() {
    return new Layout(dialect, 0, columnNames, keyColumns, singleColumn);
  }
}
