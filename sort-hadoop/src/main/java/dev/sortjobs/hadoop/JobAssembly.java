package dev.sortjobs.hadoop;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sortjobs.api.BadRecords;
import dev.sortjobs.api.Grouping;
import dev.sortjobs.api.Key;
import dev.sortjobs.api.Keys;
import dev.sortjobs.api.Partitioning;
import dev.sortjobs.api.Partitionings;
import dev.sortjobs.api.RecordFormat;
import dev.sortjobs.api.Samplers;
import dev.sortjobs.api.internal.KeyPlace;
import dev.sortjobs.hadoop.engine.Selection;
import dev.sortjobs.hadoop.io.JobPaths;
import dev.sortjobs.hadoop.plan.Engines;
import dev.sortjobs.hadoop.plan.LocalDefaults;
import dev.sortjobs.hadoop.plan.Types;
import dev.sortjobs.hadoop.plan.Wiring;
import dev.sortjobs.hadoop.spec.RecordInput;
import dev.sortjobs.hadoop.spec.Settings;
import dev.sortjobs.hadoop.spec.SortSpec;
import dev.sortjobs.hadoop.spec.UserCode;
import java.io.IOException;
import java.io.NotSerializableException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.apache.hadoop.mapreduce.lib.partition.HashPartitioner;
import org.apache.hadoop.mapreduce.lib.partition.TotalOrderPartitioner;
import org.jspecify.annotations.Nullable;

/** Checks a declaration as a whole, and makes its job. */
final class JobAssembly {
  private final Declaration declared;
  private final Job job;
  private final Configuration conf;

  JobAssembly(Declaration declared) throws IOException {
    checkArgument(
        declared.adopted == null || declared.conf == null,
        "from(job) brings that job's configuration, so conf(...) cannot be used with it");
    Configuration given =
        declared.adopted != null ? declared.adopted.getConfiguration() : declared.conf;
    this.declared = declared;
    this.job = Job.getInstance(given != null ? given : new Configuration());
    this.conf = job.getConfiguration();
    checkArgument(!SortSpec.isIn(conf), "The job or configuration is already that of a built sort");
  }

  Job job(boolean needsOutput) throws IOException {
    String id = Long.toHexString(ThreadLocalRandom.current().nextLong());
    boolean local = Settings.isLocal(conf);
    if (local) {
      LocalDefaults.apply(conf, id);
    }
    UserCode code = userCode();
    RecordInput records = records(code);
    code =
        records == null
            ? Types.withInferredTypes(code, conf)
            : code.reducer() == null ? code : Types.withRecordTypes(code);
    setJobSettings(code, needsOutput);
    SortSpec spec =
        new SortSpec(
            id,
            local,
            records,
            code,
            declared.ordered,
            declared.grouping,
            partitioning(code),
            new Selection(declared.unique, declared.limitPerGroup, declared.limit),
            declared.numbering,
            declared.overwrite,
            declared.singleFile);
    check(spec);
    if (records != null || code.knowsTypes()) {
      spec = Engines.choose(spec, conf);
    }
    try {
      Wiring.apply(spec, conf);
    } catch (NotSerializableException e) {
      throw new IllegalArgumentException(
          "A strategy, key type or bound cannot be shipped to the tasks, because it is or holds a "
              + e.getMessage()
              + ", which is not Serializable. Use a static class or a lambda that"
              + " captures only serializable values",
          e);
    }
    return job;
  }

  private UserCode userCode() {
    checkArgument(
        declared.adopted == null
            || (conf.get("mapred.mapper.class") == null
                && conf.get("mapred.reducer.class") == null),
        "from(job) takes classes of org.apache.hadoop.mapreduce, not of the old mapred API");
    Class<?> partitioner = declared.partitioner;
    if (declared.partitionedBy == null && !(declared.grouped && declared.ordered)) {
      partitioner = adopt(null, MRJobConfig.PARTITIONER_CLASS_ATTR, HashPartitioner.class);
      // Its partition file is the ritual that our sampling replaces.
      partitioner =
          partitioner == TotalOrderPartitioner.class && declared.ordered ? null : partitioner;
    }
    return new UserCode(
        adopt(declared.inputFormat, MRJobConfig.INPUT_FORMAT_CLASS_ATTR, null),
        adopt(declared.mapper, MRJobConfig.MAP_CLASS_ATTR, Mapper.class),
        adopt(declared.combiner, MRJobConfig.COMBINE_CLASS_ATTR, Reducer.class),
        adopt(declared.reducer, MRJobConfig.REDUCE_CLASS_ATTR, Reducer.class),
        adopt(declared.outputFormat, MRJobConfig.OUTPUT_FORMAT_CLASS_ATTR, TextOutputFormat.class),
        adopt(declared.keyClass, MRJobConfig.MAP_OUTPUT_KEY_CLASS, null),
        adopt(declared.valueClass, MRJobConfig.MAP_OUTPUT_VALUE_CLASS, null),
        partitioner,
        adopt(declared.sortComparator, MRJobConfig.KEY_COMPARATOR, null),
        adopt(declared.groupingComparator, MRJobConfig.GROUP_COMPARATOR_CLASS, null),
        declared.keyFields,
        declared.descending);
  }

  /** Returns the builder's class or else the adopted job's, and null for Hadoop's default. */
  private @Nullable Class<?> adopt(
      @Nullable Class<?> given, String setting, @Nullable Class<?> standard) {
    Class<?> type =
        given != null || declared.adopted == null ? given : conf.getClass(setting, null);
    return type == standard ? null : type;
  }

  /** Returns how to read records, or null if keys come from a Mapper or an InputFormat. */
  private @Nullable RecordInput records(UserCode code) {
    List<Key> keys = new ArrayList<>(declared.groupKeys);
    keys.addAll(declared.orderKeys);
    boolean asksForRecords =
        !keys.isEmpty() || declared.format != null || declared.badRecords != null;
    if (!asksForRecords
        && (code.mapper() != null || code.inputFormat() != null || declared.adopted != null)) {
      return null;
    }
    checkArgument(
        code.mapper() == null
            && (code.inputFormat() == null || code.inputFormat() == TextInputFormat.class),
        "Column keys, format(...) and badRecords(...) are for records of files. With a Mapper or an"
            + " InputFormat, its keys are what is sorted");
    checkArgument(
        !code.descending(),
        "descending() is for a Mapper's keys: call it on a Key in orderBy(...)");
    checkArgument(
        code.combiner() == null
            && code.partitioner() == null
            && code.keyFields() == null
            && code.sortComparator() == null
            && code.groupingComparator() == null,
        "A Combiner, Partitioner, comparator or keyFields(...) needs mapper(...) or inputFormat(...)");
    checkArgument(
        code.outputFormat() == null || code.reducer() != null,
        "Records come out as they went in, so outputFormat(...) needs a Mapper or a Reducer");
    RecordFormat format = requireNonNullElse(declared.format, RecordFormat.byExtension());
    for (Key key : keys) {
      checkArgument(
          !(format.kind() == RecordFormat.Kind.LINES
                  || format.kind() == RecordFormat.Kind.FIXED_LENGTH)
              || key.place() instanceof KeyPlace.ByteRange
              || key.place() instanceof KeyPlace.WholeRecord,
          "The format %s has no columns, but a key is %s",
          format.kind(),
          key.place());
    }
    return new RecordInput(
        format,
        keys.isEmpty() ? List.of(Keys.wholeRecord()) : List.copyOf(keys),
        requireNonNullElse(declared.badRecords, BadRecords.FAIL));
  }

  private @Nullable Partitioning partitioning(UserCode code) {
    if (declared.partitioning != null || code.partitioner() != null) {
      return declared.partitioning;
    }
    return declared.ordered ? Partitionings.sampled(Samplers.auto()) : Partitionings.hash();
  }

  private void setJobSettings(UserCode code, boolean needsOutput) throws IOException {
    if (!declared.inputs.isEmpty()) {
      JobPaths.setInputs(conf, declared.inputs);
      Settings.setDefault(conf, FileInputFormat.INPUT_DIR_RECURSIVE, true);
    }
    if (declared.output != null) {
      JobPaths.setOutput(conf, declared.output);
    }
    if (declared.reducers > 0) {
      job.setNumReduceTasks(declared.reducers);
    } else if (declared.adopted != null
        && code.reducer() != null
        && declared.partitionedBy == null) {
      // Its Reducer may count on seeing every record, as it does by Hadoop's default.
      job.setNumReduceTasks(job.getNumReduceTasks());
    }
    if (declared.hadoopSampler != null) {
      declared.hadoopSampler.keepFor(conf);
    }
    if (declared.name != null) {
      // Hadoop has no escape for ${...}, but does not expand it across a zero-width space.
      job.setJobName(declared.name.replace("${", "$\u200B{"));
    }
    Settings.setDefault(
        conf,
        MRJobConfig.JOB_NAME,
        declared.grouped ? "secondary sort" : declared.ordered ? "total sort" : "partial sort");
    checkArgument(
        conf.get(FileInputFormat.INPUT_DIR) != null
            || !isFileFormat(code.inputFormat(), FileInputFormat.class),
        "The sort has no input: call input(...)");
    Path output = FileOutputFormat.getOutputPath(job);
    checkArgument(
        output != null
            || !needsOutput
            || !isFileFormat(code.outputFormat(), FileOutputFormat.class),
        "The sort has no output: call output(...)");
    checkArgument(
        declared.badRecords != BadRecords.KEEP || output != null,
        "BadRecords.KEEP writes into the output folder: call output(...)");
    if (declared.singleFile && output != null) {
      compressAsNamed(output);
    }
  }

  private void compressAsNamed(Path file) {
    CompressionCodec codec = new CompressionCodecFactory(conf).getCodec(file);
    if (codec != null) {
      FileOutputFormat.setOutputCompressorClass(job, codec.getClass());
    }
    checkArgument(
        codec != null || !file.getName().matches("(?i).*\\.(zip|xz|7z|lzma|xlsx?|ods|parquet)"),
        "The name %s promises a format that a sort cannot write. It writes the records as they"
            + " came, plain or as .gz or .bz2",
        file.getName());
  }

  private static boolean isFileFormat(@Nullable Class<?> format, Class<?> base) {
    return format == null || base.isAssignableFrom(format);
  }

  private void check(SortSpec spec) {
    UserCode code = spec.code();
    RecordInput records = spec.records();
    checkArgument(
        records != null || code.knowsTypes() || Types.areStoredInInput(code),
        "The Mapper's generics do not tell its output types: declare them with mapOutput(...)");
    checkArgument(
        !declared.grouped || spec.grouping() != null || code.groupingComparator() != null,
        "A secondary sort needs groupBy(...) or groupingComparator(...)");
    checkArgument(
        declared.grouping == null || declared.groupingComparator == null,
        "groupBy(...) and groupingComparator(...) both declare the group: call only one");
    checkArgument(
        declared.keyFields == null || declared.sortComparator == null,
        "keyFields(...) and sortComparator(...) both declare the order: call only one");
    if (records != null && spec.grouping() instanceof Grouping.Leading leading) {
      checkArgument(
          leading.fields() <= records.keys().size(),
          "A group of %s fields needs as many keys, but there are %s",
          leading.fields(),
          records.keys().size());
    }
    checkArgument(
        spec.ordered() || declared.limit == Selection.UNLIMITED,
        "limit(...) needs an order across parts, which hashed() gives up");
    checkArgument(
        !spec.needsOneReducer()
            || declared.partitionedBy == null
            || declared.partitionedBy.startsWith("sampler"),
        "%s cannot be honoured: an overall dense rank, like an overall limit or numbering after"
            + " unique() or limitPerGroup(...), puts all records in the first part",
        declared.partitionedBy);
    checkArgument(
        code.combiner() == null || spec.selection().keepsAll(),
        "A Combiner may run any number of times, so unique() or a limit after it has no one result");
    checkArgument(
        spec.numbering() == null
            || (spec.copiesRecords() && requireNonNull(records).format().recordLength() == 0),
        "numbering(...) adds a column to lines, so it takes no Mapper, Reducer or binary records");
    checkArgument(
        !spec.singleFile() || code.outputFormat() == null,
        "singleFile() joins parts of text, which those of %s are not",
        code.outputFormat());
    checkArgument(
        !spec.singleFile() || records == null || !records.format().hasHeaderInEveryPart(),
        "singleFile() and headerInEveryPart() would repeat the header inside the file");
  }
}
