package dev.sortjobs.benchmarks.jobs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** Programs that run their arguments as SQL. They compile without the peers that they drive. */
final class SqlDriver {
  private SqlDriver() {}

  static final class DuckDb {
    private DuckDb() {}

    public static void main(String[] statements) throws IOException, SQLException {
      Files.createDirectory(Path.of(Commands.OUTPUT));
      try (Connection connection = DriverManager.getConnection("jdbc:duckdb:")) {
        for (String sql : statements) {
          try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
          }
        }
      }
    }
  }

  static final class Spark {
    private Spark() {}

    public static void main(String[] statements) throws ReflectiveOperationException {
      Class<?> sessionClass = Class.forName("org.apache.spark.sql.SparkSession");
      Object builder = sessionClass.getMethod("builder").invoke(null);
      Object session = builder.getClass().getMethod("getOrCreate").invoke(builder);
      for (String sql : statements) {
        sessionClass.getMethod("sql", String.class).invoke(session, sql);
      }
      System.exit(0);
    }
  }
}
