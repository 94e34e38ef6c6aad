package dev.sortjobs.hadoop;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import dev.sortjobs.api.BadRecords;
import dev.sortjobs.api.Key;
import dev.sortjobs.api.Partitioning;
import dev.sortjobs.api.RecordFormat;
import dev.sortjobs.hadoop.io.JobPaths;
import dev.sortjobs.hadoop.keys.KeyFields;
import dev.sortjobs.hadoop.verify.Forecast;
import dev.sortjobs.hadoop.verify.ForecastText;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.Reducer;

/**
 * What all three kinds of sort take. The order of calls never matters. A mistake is refused with an
 * {@link IllegalArgumentException}, in the setter or in {@link #build()}. Not thread-safe.
 *
 * <p>Keys come either from the records of files, through {@link #orderBy}, or from a Mapper or an
 * InputFormat.
 *
 * @param <B> the kind of sort
 */
@SuppressWarnings("rawtypes") // The class literal of a generic Mapper or format is raw.
public abstract sealed class SortBuilder<B extends SortBuilder<B>>
    permits PartialSort, OrderedSort {
  final Declaration declared = new Declaration();

  SortBuilder() {}

  @SuppressWarnings("unchecked")
  final B self() {
    return (B) this;
  }

  /** Adds files, folders or globs. Folders are read with all that is in them but hidden files. */
  public B input(String... paths) {
    for (String path : paths) {
      declared.inputs.add(JobPaths.parse(path));
    }
    return self();
  }

  /** Adds files, folders or globs. */
  public B input(Path... paths) {
    declared.inputs.addAll(List.of(paths));
    return self();
  }

  /** Sets the output folder, which must not exist unless you call {@link #overwrite()}. */
  public B output(String path) {
    return output(JobPaths.parse(path));
  }

  /** Sets the output folder. */
  public B output(Path path) {
    declared.output = requireNonNull(path);
    return self();
  }

  /** Replaces an earlier job's output, once the new output is complete. */
  public B overwrite() {
    declared.overwrite = true;
    return self();
  }

  /** Sets the configuration, which is copied. By default, Hadoop's from the classpath. */
  public B conf(Configuration conf) {
    declared.conf = requireNonNull(conf);
    return self();
  }

  /**
   * Adopts a job that is configured but not submitted: its settings, paths, formats, classes,
   * comparators, name and jar. That job is not changed, and what you set here wins over it.
   */
  public B from(Job job) {
    declared.adopted = requireNonNull(job);
    return self();
  }

  /** Sets the job's name. */
  public B name(String name) {
    declared.name = requireNonNull(name);
    return self();
  }

  /** Sets the number of parts. By default it follows the input's size. */
  public B reducers(int count) {
    checkArgument(count >= 1, "A sort needs at least 1 reducer, but got %s", count);
    declared.reducers = count;
    return self();
  }

  /** Sets the keys of each record, most significant first. By default, the whole record. */
  public B orderBy(Key... keys) {
    checkArgument(keys.length > 0, "orderBy(...) needs at least one key");
    declared.orderKeys = List.of(keys);
    return self();
  }

  /** Sets how files divide into records. By default, {@link RecordFormat#byExtension()}. */
  public B format(RecordFormat format) {
    declared.format = requireNonNull(format);
    return self();
  }

  /** Sets what happens to a record whose key cannot be read. By default, the job fails. */
  public B badRecords(BadRecords policy) {
    declared.badRecords = requireNonNull(policy);
    return self();
  }

  /** Keeps only the first record, in input order, of each key. */
  public B unique() {
    declared.unique = true;
    return self();
  }

  /** Sets the InputFormat, whose keys or whose Mapper's keys are sorted. By default, text. */
  public B inputFormat(Class<? extends InputFormat> type) {
    declared.inputFormat = creatable(type);
    return self();
  }

  /** Sets the Mapper, whose output keys are sorted. Sampling also runs it, in the client. */
  public B mapper(Class<? extends Mapper> type) {
    declared.mapper = creatable(type);
    return self();
  }

  /** Sets the Combiner. It must write the keys that it is given. */
  public B combiner(Class<? extends Reducer> type) {
    declared.combiner = creatable(type);
    return self();
  }

  /**
   * Sets the Reducer. With no Mapper it gets the keys as a {@code CompositeKey}, or the first as a
   * standard Writable, and each record as {@code Text} without its line end.
   */
  public B reducer(Class<? extends Reducer> type) {
    declared.reducer = creatable(type);
    return self();
  }

  /** Sets the OutputFormat for what a Mapper or Reducer writes. By default, text. */
  public B outputFormat(Class<? extends OutputFormat> type) {
    declared.outputFormat = creatable(type);
    return self();
  }

  /** Declares the Mapper's output types, for where its generics do not tell them. */
  public B mapOutput(Class<?> keyClass, Class<?> valueClass) {
    declared.valueClass = requireNonNull(valueClass);
    return keyClass(keyClass);
  }

  /** Declares the fields that order a key class of your own, which puts it on the fast engine. */
  public <K> B keyFields(Class<K> keyClass, KeyFields<K> fields) {
    declared.keyFields = requireNonNull(fields);
    return keyClass(keyClass);
  }

  /** Orders the Mapper's keys by a comparator. Hadoop's own sort then runs it, at its own speed. */
  public B sortComparator(Class<? extends RawComparator> type) {
    declared.sortComparator = creatable(type);
    return self();
  }

  /** Reverses the order of the Mapper's keys. For a record's key, use {@link Key#descending()}. */
  public B descending() {
    declared.descending = true;
    return self();
  }

  /** Sets how records are divided among the parts. */
  public B partitioning(Partitioning partitioning) {
    declared.partitionBy("partitioning(...)", requireNonNull(partitioning), null);
    return self();
  }

  /**
   * Returns an ordinary job. Nothing is read or deleted until it is submitted, so its input need
   * not exist yet. Its paths, number of reducers and settings may still be changed, but not its
   * classes.
   */
  public Job build() throws IOException {
    return new JobAssembly(declared).job(true);
  }

  /**
   * Plans the sort and samples its input, as submission would, but runs and writes nothing. It
   * needs no output.
   */
  public Explanation explain() throws IOException, InterruptedException {
    Forecast forecast = new Forecast(new JobAssembly(declared).job(false));
    return new Explanation(forecast.reducers(), forecast.partShares(), ForecastText.of(forecast));
  }

  /**
   * Builds and runs the job, and waits for it. Interrupting the thread kills the job.
   *
   * @throws SortException if the job fails, with the cause
   */
  public SortResult run() throws IOException, InterruptedException {
    return run(done -> {});
  }

  /** As {@link #run()}, and tells the fraction that is done a few times a second. */
  public SortResult run(DoubleConsumer progress) throws IOException, InterruptedException {
    return JobRunner.run(build(), progress);
  }

  private B keyClass(Class<?> keyClass) {
    checkArgument(
        declared.keyFields == null || declared.keyClass == null || declared.keyClass == keyClass,
        "keyFields(...) and mapOutput(...) name different key classes: %s and %s",
        declared.keyClass,
        keyClass);
    declared.keyClass = keyClass;
    return self();
  }

  static Class<?> creatable(Class<?> type) {
    checkArgument(
        !Modifier.isAbstract(type.getModifiers())
            && Arrays.stream(type.getDeclaredConstructors())
                .anyMatch(each -> each.getParameterCount() == 0),
        "Tasks cannot create a %s: it must be a concrete top-level or static class with a"
            + " constructor that takes no arguments",
        type.getName());
    return type;
  }
}
