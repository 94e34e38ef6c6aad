package dev.sortjobs.hadoop.task;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import dev.sortjobs.api.Numbering;
import dev.sortjobs.api.internal.Dialect;
import dev.sortjobs.api.internal.RecordScanner;
import dev.sortjobs.api.internal.types.GnuType;
import dev.sortjobs.hadoop.engine.GroupTracker;
import dev.sortjobs.hadoop.engine.RecordCursor;
import dev.sortjobs.hadoop.engine.RecordView;
import dev.sortjobs.hadoop.io.PartWriter;
import dev.sortjobs.hadoop.spec.Plan;
import dev.sortjobs.hadoop.spec.SortSpec;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Locale;

/** Writes records that are lines, or binary records, to a part. */
final class Lines {
  private Lines() {}

  /** Returns the index of a record's line end. */
  static int contentEnd(RecordView record) {
    return contentEnd(record.valueBytes, record.valueStart, record.valueStart + record.valueLength);
  }

  private static int contentEnd(byte[] bytes, int from, int to) {
    return to - from > 1 && bytes[to - 1] == '\n' && bytes[to - 2] == '\r' ? to - 2 : to - 1;
  }

  static void copy(RecordCursor records, Dialect dialect, byte[] top, PartWriter output)
      throws IOException {
    output.write(top);
    output.startRecords(dialect);
    for (RecordView record = records.next(); record != null; record = records.next()) {
      output.writePadded(record.valueBytes, record.valueStart, record.valueLength);
    }
  }

  /** Copies records with their numbers as a last column; {@code before} of them came earlier. */
  static void number(
      RecordCursor records, SortSpec spec, Plan plan, byte[] top, long before, PartWriter output)
      throws IOException {
    Numbering numbering = requireNonNull(spec.numbering());
    Dialect dialect = requireNonNull(plan.dialect());
    int width = dialect.hasColumns() && !dialect.separator().isEmpty() ? plan.headerWidth() : 0;
    RecordScanner cells = new RecordScanner(dialect, width);
    byte[] separator = separator(spec, dialect).getBytes(dialect.format().spelling().charset());
    if (top.length > 0) {
      int end = contentEnd(top, 0, top.length);
      output.write(top, 0, end);
      output.write(separator);
      output.write(numbering.name().toLowerCase(Locale.ROOT).getBytes(US_ASCII));
      output.write(top, end, top.length - end);
    }
    output.startRecords(dialect);
    GroupTracker groups = spec.grouping() == null ? null : new GroupTracker(spec.groupFields());
    GroupTracker keys = new GroupTracker(GroupTracker.WHOLE_KEY);
    long row = before;
    long number = 0;
    for (RecordView record = records.next(); record != null; record = records.next()) {
      if (groups != null && groups.startsGroup(record)) {
        row = 0;
        number = 0;
      }
      row++;
      if (numbering == Numbering.ROW_NUMBER || keys.startsGroup(record)) {
        number = numbering == Numbering.DENSE_RANK ? number + 1 : row;
      }
      int end = contentEnd(record);
      output.writePadded(record.valueBytes, record.valueStart, end - record.valueStart);
      if (width > 1) {
        // Empty cells fill a short row, so that its number stands under the number's name.
        cells
            .open(
                new ByteArrayInputStream(record.valueBytes, record.valueStart, record.valueLength),
                0)
            .next();
        for (int column = cells.columnCount(); column < width; column++) {
          output.write(separator);
        }
      }
      output.write(separator);
      output.writeNumber(number);
      output.write(record.valueBytes, end, record.valueStart + record.valueLength - end);
    }
  }

  /** Lines with no columns still have fields if their keys are GNU sort's. */
  private static String separator(SortSpec spec, Dialect dialect) {
    if (!dialect.hasColumns()
        && requireNonNull(spec.records()).keys().get(0).type() instanceof GnuType gnu) {
      return String.valueOf(gnu.separator());
    }
    return dialect.separator().isEmpty() ? " " : dialect.separator();
  }
}
