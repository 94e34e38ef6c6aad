package dev.sortjobs.hadoop;

import static com.google.common.base.Preconditions.checkArgument;

import dev.sortjobs.api.BadRecords;
import dev.sortjobs.api.Grouping;
import dev.sortjobs.api.Key;
import dev.sortjobs.api.Numbering;
import dev.sortjobs.api.Partitioning;
import dev.sortjobs.api.RecordFormat;
import dev.sortjobs.hadoop.engine.Selection;
import dev.sortjobs.hadoop.keys.KeyFields;
import dev.sortjobs.hadoop.plan.HadoopSampler;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.jspecify.annotations.Nullable;

/** What a builder has been told, in any order and not yet checked as a whole. */
final class Declaration {
  final List<Path> inputs = new ArrayList<>();
  @Nullable Path output;
  @Nullable Configuration conf;
  @Nullable Job adopted;
  @Nullable String name;
  int reducers;
  boolean overwrite;
  boolean singleFile;

  @Nullable RecordFormat format;
  @Nullable BadRecords badRecords;
  List<Key> groupKeys = List.of();
  List<Key> orderKeys = List.of();

  @Nullable Class<?> inputFormat;
  @Nullable Class<?> mapper;
  @Nullable Class<?> combiner;
  @Nullable Class<?> reducer;
  @Nullable Class<?> outputFormat;
  @Nullable Class<?> keyClass;
  @Nullable Class<?> valueClass;
  @Nullable Class<?> sortComparator;
  @Nullable Class<?> groupingComparator;
  @Nullable KeyFields<?> keyFields;
  boolean descending;

  boolean ordered;
  boolean grouped;
  @Nullable Grouping grouping;
  @Nullable Partitioning partitioning;
  @Nullable Class<?> partitioner;
  @Nullable HadoopSampler hadoopSampler;

  /** The builder method that chose the partitioning, of which there may be one. */
  @Nullable String partitionedBy;

  boolean unique;
  long limit = Selection.UNLIMITED;
  long limitPerGroup = Selection.UNLIMITED;
  @Nullable Numbering numbering;

  void partitionBy(
      String method, @Nullable Partitioning partitioning, @Nullable Class<?> partitioner) {
    checkArgument(
        partitionedBy == null || partitionedBy.equals(method),
        "%s and %s both choose the partitioning: call only one",
        partitionedBy,
        method);
    this.partitionedBy = method;
    this.partitioning = partitioning;
    this.partitioner = partitioner;
  }
}
