package dev.sortjobs.benchmarks.jobs;

import dev.sortjobs.benchmarks.data.ColumnType;
import dev.sortjobs.benchmarks.data.Layout;
import dev.sortjobs.benchmarks.data.Names;
import dev.sortjobs.benchmarks.data.Workload;
import dev.sortjobs.benchmarks.data.Workload.Task;

/** Who is timed, and on which workloads. */
enum Contender {
  SORTJOBS,
  SORTJOBS_BUILDER,
  HADOOP_TUNED,
  HADOOP_DEFAULT,
  TERASORT,
  DUCKDB,
  SPARK,
  GNU_SORT;

  boolean supports(Workload workload, boolean onYarn) {
    if (onYarn && (this == SORTJOBS || this == TERASORT || isOutsideHadoop())) {
      return false;
    }
    Task task = workload.task();
    Layout layout = workload.layout();
    boolean sortsTsv = task == Task.SORT && layout.isText() && layout != Layout.CSV;
    ColumnType type = workload.typeOf(workload.keys().get(0));
    return switch (this) {
      case SORTJOBS -> !workload.needsCode();
      case SORTJOBS_BUILDER -> task != Task.VERIFY;
      case HADOOP_TUNED, HADOOP_DEFAULT -> layout != Layout.FIXED;
      case TERASORT -> layout == Layout.FIXED;
      case DUCKDB, SPARK -> layout.isText() && (task == Task.SORT || task == Task.TOP);
      case GNU_SORT -> sortsTsv && type != ColumnType.GERMAN;
    };
  }

  /** Returns who runs in its place where it cannot, or itself. */
  Contender standIn() {
    return switch (this) {
      case SORTJOBS -> SORTJOBS_BUILDER;
      case HADOOP_TUNED -> TERASORT;
      default -> this;
    };
  }

  boolean isOurs() {
    return this == SORTJOBS || this == SORTJOBS_BUILDER;
  }

  boolean isOutsideHadoop() {
    return this == DUCKDB || this == SPARK || this == GNU_SORT;
  }

  /** The name on the command line and in reports. */
  @Override
  public String toString() {
    return Names.of(this);
  }
}
