package dev.sortjobs.hadoop.spec;

import static java.util.Objects.requireNonNullElse;

import dev.sortjobs.hadoop.keys.KeyFields;
import java.io.Serializable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/**
 * The user's Hadoop classes, each null if Hadoop's default applies.
 *
 * @param keyClass of the map output; null until it is known, which may be as late as submission
 * @param descending whether the order of the Mapper's keys is reversed
 */
public record UserCode(
    @Nullable Class<?> inputFormat,
    @Nullable Class<?> mapper,
    @Nullable Class<?> combiner,
    @Nullable Class<?> reducer,
    @Nullable Class<?> outputFormat,
    @Nullable Class<?> keyClass,
    @Nullable Class<?> valueClass,
    @Nullable Class<?> partitioner,
    @Nullable Class<?> sortComparator,
    @Nullable Class<?> groupingComparator,
    @Nullable KeyFields<?> keyFields,
    boolean descending)
    implements Serializable {

  /** Creates an instance as Hadoop does, for use with keys and values of any type. */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  public static <T> T create(Class<?> type, Configuration conf) {
    return (T) ReflectionUtils.newInstance(type, conf);
  }

  public boolean knowsTypes() {
    return keyClass != null && valueClass != null;
  }

  public boolean hasEncodedKeys() {
    return keyFields != null
        || (sortComparator == null
            && groupingComparator == null
            && keyClass != null
            && KeyCodecs.isStandard(keyClass));
  }

  public InputFormat<Object, Object> newInputFormat(Configuration conf) {
    return create(requireNonNullElse(inputFormat, TextInputFormat.class), conf);
  }

  public OutputFormat<Object, Object> newOutputFormat(Configuration conf) {
    return create(requireNonNullElse(outputFormat, TextOutputFormat.class), conf);
  }

  /** Makes a configuration name the user's classes, as it would in a job without our stages. */
  public void showIn(Configuration conf) {
    Settings.setClass(conf, MRJobConfig.INPUT_FORMAT_CLASS_ATTR, inputFormat);
    Settings.setClass(conf, MRJobConfig.MAP_CLASS_ATTR, mapper);
    Settings.setClass(conf, MRJobConfig.COMBINE_CLASS_ATTR, combiner);
    Settings.setClass(conf, MRJobConfig.REDUCE_CLASS_ATTR, reducer);
    Settings.setClass(conf, MRJobConfig.OUTPUT_FORMAT_CLASS_ATTR, outputFormat);
    Settings.setClass(conf, MRJobConfig.MAP_OUTPUT_KEY_CLASS, keyClass);
    Settings.setClass(conf, MRJobConfig.MAP_OUTPUT_VALUE_CLASS, valueClass);
  }

  public UserCode withTypes(@Nullable Class<?> keyClass, @Nullable Class<?> valueClass) {
    return new UserCode(
        inputFormat,
        mapper,
        combiner,
        reducer,
        outputFormat,
        keyClass,
        valueClass,
        partitioner,
        sortComparator,
        groupingComparator,
        keyFields,
        descending);
  }

  public UserCode withPartitioner(@Nullable Class<?> partitioner) {
    return withOrdering(partitioner, sortComparator, groupingComparator, descending);
  }

  public UserCode withOrdering(
      @Nullable Class<?> partitioner,
      @Nullable Class<?> sortComparator,
      @Nullable Class<?> groupingComparator,
      boolean descending) {
    return new UserCode(
        inputFormat,
        mapper,
        combiner,
        reducer,
        outputFormat,
        keyClass,
        valueClass,
        partitioner,
        sortComparator,
        groupingComparator,
        keyFields,
        descending);
  }
}
