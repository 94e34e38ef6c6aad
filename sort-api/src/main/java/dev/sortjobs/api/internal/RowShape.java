package dev.sortjobs.api.internal;

import dev.sortjobs.api.BadValueException;
import java.nio.charset.Charset;

/** Refuses rows whose cells are not where the header says, so that no key is read from another. */
final class RowShape {
  private final Charset charset;
  private final int width;
  private final boolean keysByName;
  private final boolean quoted;

  RowShape(Layout layout, boolean keysByName) {
    this.charset = layout.dialect().format().spelling().charset();
    this.width = layout.columnNames().size();
    this.keysByName = keysByName;
    this.quoted = layout.dialect().isQuoted();
  }

  /** Blanks divide free text too, so only rows with a real separator have a width to check. */
  static boolean appliesTo(Layout layout) {
    return !layout.columnNames().isEmpty()
        && layout.dialect().hasColumns()
        && !layout.dialect().separator().isEmpty();
  }

  void check(RecordScanner record) {
    int columns = record.width();
    if (columns != width) {
      checkUneven(record, columns);
    }
  }

  private void checkUneven(RecordScanner record, int columns) {
    boolean overflows = columns - record.trailingSeparators() > width;
    if (!quoted) {
      int quotes =
          Bytes.count(record.bytes(), record.start(), record.contentEnd(), FieldSplitter.QUOTES);
      if (overflows ? quotes > 0 : columns < width && quotes % 2 == 1) {
        throw refusal(record, columns, Advice.ON_QUOTES);
      }
    }
    if (overflows && keysByName) {
      throw refusal(
          record,
          columns,
          ", so a name may point at the wrong cell. Quote values that hold the separator,"
              + " or give the keys by number");
    }
  }

  private BadValueException refusal(RecordScanner record, int columns, String advice) {
    return new BadValueException(
        "'"
            + Excerpts.of(record.bytes(), record.start(), record.contentEnd(), charset)
            + "' has "
            + columns
            + (columns == 1 ? " column" : " columns")
            + " and the header has "
            + width
            + advice);
  }
}
