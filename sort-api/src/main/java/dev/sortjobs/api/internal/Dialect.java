package dev.sortjobs.api.internal;

import dev.sortjobs.api.RecordFormat;
import dev.sortjobs.api.RecordFormat.Kind;
import java.io.Serializable;

/**
 * The grammar of one file.
 *
 * @param format never of the kind {@code BY_EXTENSION}
 * @param lineEnd how the file's first line ends: LF, CRLF or CR
 */
public record Dialect(RecordFormat format, String lineEnd) implements Serializable {
  public boolean isQuoted() {
    return format.kind() == Kind.CSV;
  }

  public boolean hasColumns() {
    return format.kind() == Kind.CSV || format.kind() == Kind.TSV;
  }

  /** Returns the text between columns; the empty text stands for runs of blanks. */
  public String separator() {
    return format.declaredSeparator().orElse(isQuoted() ? "," : "\t");
  }

  /** Returns the byte that ends a line. */
  public byte terminator() {
    return (byte) lineEnd.charAt(lineEnd.length() - 1);
  }

  /** Returns the same grammar with quoted cells. */
  Dialect quoted() {
    RecordFormat csv =
        RecordFormat.csv().orElse(format).nullIf(format.nullMarkers().toArray(new String[0]));
    csv = format.hasHeaderInEveryPart() ? csv.headerInEveryPart() : csv;
    return new Dialect(separator().isEmpty() ? csv : csv.separator(separator()), lineEnd);
  }

  public Dialect withSeparator(String separator) {
    return new Dialect(format.separator(separator), lineEnd);
  }
}
