package dev.sortjobs.api.internal;

/** Sentences that end a message with the option that may fix it. */
final class Advice {
  static final String ON_HEADER =
      ". If the file has a header, declare it with --header or RecordFormat.header()";

  static final String ON_QUOTES =
      ". If its cells are quoted, use --format csv or RecordFormat.csv(), with the same separator";

  private Advice() {}

  static String onSeparator(Dialect dialect) {
    if (!dialect.hasColumns()) {
      return ". The format " + dialect.format().kind() + " has no columns: use TSV or CSV";
    }
    String name =
        switch (dialect.separator()) {
          case "\t" -> "a tab";
          case "" -> "a run of blanks";
          default -> "'" + dialect.separator() + "'";
        };
    return ". If its separator is not "
        + name
        + ", set it with --separator or RecordFormat.separator()";
  }
}
