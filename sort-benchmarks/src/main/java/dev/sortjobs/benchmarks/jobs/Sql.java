package dev.sortjobs.benchmarks.jobs;

import static java.util.stream.Collectors.joining;

import dev.sortjobs.benchmarks.data.ColumnType;
import dev.sortjobs.benchmarks.data.Layout;
import dev.sortjobs.benchmarks.data.Workload;
import java.util.List;
import java.util.stream.IntStream;

/** A workload as statements for DuckDB or Spark. The columns are c1, c2 and so on. */
final class Sql {
  private Sql() {}

  static List<String> duckDb(Workload workload, int threads, long megabytes) {
    String dialect =
        (workload.layout() == Layout.CSV
                ? "delim=',', quote='\"', escape='\"'"
                : "delim='\t', quote='', escape=''")
            + ", header=false, dateformat='%d.%m.%Y'";
    String source =
        "read_csv('"
            + Commands.INPUT
            + "/*', auto_detect=false, "
            + dialect
            + ", columns={"
            + columns(workload, ": '", "'")
            + "})";
    return List.of(
        "SET autoinstall_known_extensions=false",
        "SET threads=" + threads,
        "SET memory_limit='" + megabytes + "MiB'",
        "SET temp_directory='" + Commands.SCRATCH + "'",
        "COPY ("
            + query(workload, source)
            + ") TO '"
            + Commands.OUTPUT
            + "/part' (FORMAT csv, "
            + dialect.replace('=', ' ')
            + ")");
  }

  static List<String> spark(Workload workload) {
    String dialect =
        (workload.layout() == Layout.CSV ? "sep ',', escape '\"'" : "sep '\t', quote ''")
            + ", dateFormat 'dd.MM.yyyy'";
    boolean lines = workload.sortsWholeLines();
    String format = lines ? "text" : "csv";
    String schema = lines ? "" : "(" + columns(workload, " ", "") + ")";
    return List.of(
        "CREATE TEMPORARY VIEW source "
            + schema
            + " USING "
            + format
            + " OPTIONS (path '"
            + Commands.INPUT
            + "', "
            + dialect
            + ")",
        "INSERT OVERWRITE DIRECTORY '"
            + Commands.OUTPUT
            + "' USING "
            + format
            + " OPTIONS ("
            + dialect
            + ") "
            + query(workload, lines ? "(SELECT value AS c1 FROM source)" : "source"));
  }

  private static String query(Workload workload, String source) {
    List<String> keys = workload.keys().stream().map(key -> key(workload, key)).toList();
    String order = " ORDER BY " + String.join(", ", keys);
    if (workload.task() != Workload.Task.TOP) {
      return "SELECT * FROM " + source + order;
    }
    if (!workload.isGrouped()) {
      return "SELECT * FROM " + source + order + " LIMIT " + workload.limit();
    }
    String names =
        IntStream.rangeClosed(1, workload.dataset().columns().size())
            .mapToObj(column -> "c" + column)
            .collect(joining(", "));
    return "SELECT "
        + names
        + " FROM (SELECT *, row_number() OVER (PARTITION BY "
        + keys.get(0)
        + " ORDER BY "
        + keys.get(1)
        + ") AS place FROM "
        + source
        + ") WHERE place <= "
        + workload.limit()
        + order;
  }

  private static String key(Workload workload, Workload.Key key) {
    return "c"
        + key.column()
        + (workload.typeOf(key) == ColumnType.GERMAN ? " COLLATE de" : "")
        + (key.descending() ? " DESC" : "");
  }

  private static String columns(Workload workload, String beforeType, String afterType) {
    List<ColumnType> types = workload.dataset().columns();
    return IntStream.range(0, types.size())
        .mapToObj(index -> "c" + (index + 1) + beforeType + typeName(types.get(index)) + afterType)
        .collect(joining(", "));
  }

  private static String typeName(ColumnType type) {
    return switch (type) {
      case TEXT, GERMAN -> "STRING";
      case LONG -> "BIGINT";
      case DECIMAL -> "DECIMAL(18,2)";
      case DATE -> "DATE";
    };
  }
}
