package dev.sortjobs.hadoop.plan;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNullElse;

import com.google.common.reflect.TypeToken;
import dev.sortjobs.hadoop.keys.CompositeKey;
import dev.sortjobs.hadoop.spec.KeyCodecs;
import dev.sortjobs.hadoop.spec.Settings;
import dev.sortjobs.hadoop.spec.UserCode;
import dev.sortjobs.hadoop.task.SortSplit;
import java.io.IOException;
import java.lang.reflect.Modifier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.DelegatingMapper;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.MultipleInputs;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.jspecify.annotations.Nullable;

/** Works out the classes of keys and values from the generics of the user's classes. */
public final class Types {
  private Types() {}

  /** Fills in the map output's types as far as classes and the job's output types tell them. */
  public static UserCode withInferredTypes(UserCode code, Configuration conf) {
    return code.withTypes(
        code.keyClass() != null ? code.keyClass() : mapOutputType(code, 0, conf),
        code.valueClass() != null ? code.valueClass() : mapOutputType(code, 1, conf));
  }

  /** Sets the types that a Reducer of records gets: a key of its choice, and the record as Text. */
  public static UserCode withRecordTypes(UserCode code) {
    Class<?> key =
        requireNonNullElse(argument(code.reducer(), Reducer.class, 0), CompositeKey.class);
    Class<?> value = requireNonNullElse(argument(code.reducer(), Reducer.class, 1), Text.class);
    checkArgument(
        KeyCodecs.isStandard(key) && value == Text.class,
        "With no Mapper, a Reducer takes a CompositeKey (or the first key as a standard Writable)"
            + " and records as Text, but %s takes %s and %s",
        code.reducer(),
        key.getName(),
        value.getName());
    return code.withTypes(key, value);
  }

  /** Fills in the types that only the header of a SequenceFile tells. */
  static UserCode withStoredTypes(UserCode code, JobContext job)
      throws IOException, InterruptedException {
    Configuration conf = job.getConfiguration();
    for (SortSplit split : FormatSplits.of(code, job)) {
      FileSplit file = (FileSplit) split.hosted();
      try (SequenceFile.Reader reader =
          new SequenceFile.Reader(conf, SequenceFile.Reader.file(file.getPath()))) {
        return code.withTypes(
            requireNonNullElse(code.keyClass(), reader.getKeyClass()),
            requireNonNullElse(code.valueClass(), reader.getValueClass()));
      }
    }
    throw new IOException(
        "The input has no file to tell its types: declare them with mapOutput(...)");
  }

  /** Returns whether {@link #withStoredTypes} applies. */
  public static boolean areStoredInInput(UserCode code) {
    return code.mapper() == null
        && code.inputFormat() != null
        && SequenceFileInputFormat.class.isAssignableFrom(code.inputFormat());
  }

  /** Sets the job's output types, which formats such as SequenceFile need, unless the user has. */
  static void setOutputTypes(UserCode code, Configuration conf) {
    setOutputType(code, 0, code.keyClass(), MRJobConfig.OUTPUT_KEY_CLASS, conf);
    setOutputType(code, 1, code.valueClass(), MRJobConfig.OUTPUT_VALUE_CLASS, conf);
  }

  private static void setOutputType(
      UserCode code, int role, @Nullable Class<?> mapOutput, String setting, Configuration conf) {
    Class<?> declared = argument(code.reducer(), Reducer.class, 2 + role);
    Class<?> type = declared != null ? declared : mapOutput;
    if (type != null) {
      Settings.setDefault(conf, setting, type.getName());
    }
  }

  private static @Nullable Class<?> mapOutputType(UserCode code, int role, Configuration conf) {
    Class<?> inputFormat = requireNonNullElse(code.inputFormat(), TextInputFormat.class);
    Class<?> type =
        code.mapper() == null
            ? argument(inputFormat, InputFormat.class, role)
            : argument(typedMapper(code, conf), Mapper.class, 2 + role);
    if (type != null || areStoredInInput(code)) {
      return type;
    }
    type = argument(code.reducer(), Reducer.class, role);
    // As in Hadoop, the job's output types stand in for the map's.
    String output = role == 0 ? MRJobConfig.OUTPUT_KEY_CLASS : MRJobConfig.OUTPUT_VALUE_CLASS;
    return type != null ? type : conf.getClass(output, null);
  }

  /** Returns the Mapper or, for {@code MultipleInputs}, the first of those that it stands for. */
  private static @Nullable Class<?> typedMapper(UserCode code, Configuration conf) {
    String[] entries = conf.getStrings(MultipleInputs.DIR_MAPPERS);
    return code.mapper() == DelegatingMapper.class && entries != null
        ? conf.getClassByNameOrNull(entries[0].substring(entries[0].lastIndexOf(';') + 1))
        : code.mapper();
  }

  /**
   * Returns the class that a type gives for a type parameter of its base, if it is a concrete one.
   */
  private static @Nullable Class<?> argument(@Nullable Class<?> type, Class<?> base, int index) {
    if (type == null) {
      return null;
    }
    Class<?> argument =
        TypeToken.of(type).resolveType(base.getTypeParameters()[index]).getRawType();
    return argument == Object.class || Modifier.isAbstract(argument.getModifiers())
        ? null
        : argument;
  }
}
