package dev.sortjobs.hadoop.user;

import static dev.sortjobs.hadoop.user.UserJobsTestBase.column;

import dev.sortjobs.api.KeyWriter;
import dev.sortjobs.hadoop.keys.CompositeKey;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.MarkableIterator;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskCounter;

/** Mappers, Reducers and keys as an existing project has them. */
@SuppressWarnings("SameNameButDifferent") // Mappers and Reducers each have a Context.
final class UserClasses {
  private UserClasses() {}

  /** Turns {@code word TAB number} into the number and the word. */
  static class ByNumber extends Mapper<LongWritable, Text, LongWritable, Text> {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      String[] columns = line.toString().split("\t", -1);
      context.write(new LongWritable(Long.parseLong(columns[1])), new Text(columns[0]));
    }
  }

  static class SwapBack extends Reducer<LongWritable, Text, Text, LongWritable> {
    @Override
    protected void reduce(LongWritable number, Iterable<Text> words, Context context)
        throws IOException, InterruptedException {
      for (Text word : words) {
        context.write(word, number);
      }
    }
  }

  /** Ordered by year, then by temperature descending. Its hash is the object's identity. */
  static class YearTemp implements WritableComparable<YearTemp> {
    int year;
    int temp;

    YearTemp() {}

    YearTemp(int year, int temp) {
      this.year = year;
      this.temp = temp;
    }

    static void fields(YearTemp key, KeyWriter fields) {
      fields.writeLong(key.year);
      fields.setOrder(true, false);
      fields.writeLong(key.temp);
    }

    @Override
    public void write(DataOutput output) throws IOException {
      output.writeInt(year);
      output.writeInt(temp);
    }

    @Override
    public void readFields(DataInput input) throws IOException {
      year = input.readInt();
      temp = input.readInt();
    }

    @Override
    public int compareTo(YearTemp other) {
      return year != other.year
          ? Integer.compare(year, other.year)
          : Integer.compare(other.temp, temp);
    }

    @Override
    public String toString() {
      return year + "\t" + temp;
    }
  }

  static class SameYear extends WritableComparator {
    SameYear() {
      super(YearTemp.class, true);
    }

    @Override
    @SuppressWarnings("rawtypes")
    public int compare(WritableComparable left, WritableComparable right) {
      return Integer.compare(((YearTemp) left).year, ((YearTemp) right).year);
    }
  }

  static class ToYearTemp extends Mapper<LongWritable, Text, YearTemp, LongWritable> {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      context.write(new YearTemp(column(line.toString(), 0), column(line.toString(), 1)), offset);
    }
  }

  static class ToCompositeKey extends Mapper<LongWritable, Text, CompositeKey, LongWritable> {
    private final CompositeKey key = new CompositeKey();

    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      key.clear().add(column(line.toString(), 0)).descending().add(column(line.toString(), 1));
      context.write(key, offset);
    }
  }

  static class FirstKey<K> extends Reducer<K, LongWritable, K, NullWritable> {
    @Override
    protected void reduce(K key, Iterable<LongWritable> values, Context context)
        throws IOException, InterruptedException {
      context.write(key, NullWritable.get());
    }
  }

  /** Writes a line for each call: each key as it advances, and its values in an order of ours. */
  static class ShowGroups<K, V> extends Reducer<K, V, Text, NullWritable> {
    @Override
    protected void reduce(K key, Iterable<V> values, Context context)
        throws IOException, InterruptedException {
      Map<String, List<String>> byKey = new LinkedHashMap<>();
      for (V value : values) {
        String shown =
            key instanceof Text text
                ? new BytesWritable(text.copyBytes()).toString()
                : key.toString();
        byKey.computeIfAbsent(shown, absent -> new ArrayList<>()).add(value.toString());
      }
      byKey.values().forEach(Collections::sort);
      context.write(new Text(byKey.toString()), NullWritable.get());
    }
  }

  /** The order of the map output key's own comparator, backwards. */
  static class Backwards extends Configured implements RawComparator<Object> {
    private WritableComparator natural;

    @Override
    public int compare(
        byte[] left, int leftAt, int leftLength, byte[] right, int rightAt, int rightLength) {
      if (natural == null) {
        Class<?> keyClass = getConf().getClass(MRJobConfig.MAP_OUTPUT_KEY_CLASS, null);
        natural = WritableComparator.get(keyClass.asSubclass(WritableComparable.class));
      }
      return Integer.compare(
          0, natural.compare(left, leftAt, leftLength, right, rightAt, rightLength));
    }

    @Override
    public int compare(Object left, Object right) {
      throw new UnsupportedOperationException("Compared as objects: " + left + ", " + right);
    }
  }

  /** Reads part of a group, spoils the objects that it was given, and returns to a mark. */
  static class Unruly extends Reducer<YearTemp, LongWritable, Text, NullWritable> {
    @Override
    protected void reduce(YearTemp key, Iterable<LongWritable> values, Context context)
        throws IOException, InterruptedException {
      int year = key.year;
      MarkableIterator<LongWritable> marked = new MarkableIterator<>(values.iterator());
      List<Long> seen = new ArrayList<>();
      if (year % 3 == 0) {
        marked.mark();
      }
      for (String step : List.of("", "mark", "reset", "mark", "reset", "clear", "mark", "reset")) {
        switch (step) {
          case "mark" -> marked.mark();
          case "reset" -> marked.reset();
          case "clear" -> marked.clearMark();
          default -> {}
        }
        for (int read = 0; read < 1 + (year + seen.size()) % 7 && marked.hasNext(); read++) {
          seen.add(marked.next().get());
        }
      }
      context.write(new Text(key + " " + seen), NullWritable.get());
      key.year = -1;
      context.getCurrentValue().set(-1);
    }
  }

  /** Reads records one by one, whatever their groups, and stops early. */
  static class FirstHundred extends Reducer<YearTemp, LongWritable, YearTemp, LongWritable> {
    @Override
    public void run(Context context) throws IOException, InterruptedException {
      for (int read = 0; read < 100 && context.nextKeyValue(); read++) {
        context.write(context.getCurrentKey(), context.getCurrentValue());
      }
    }
  }

  /** Numbers records by Hadoop's own counters, while they count. */
  static class NumberedLines extends Mapper<LongWritable, Text, LongWritable, LongWritable> {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      context.write(
          new LongWritable(context.getCounter(TaskCounter.MAP_INPUT_RECORDS).getValue() / 3),
          new LongWritable(context.getCounter(TaskCounter.MAP_OUTPUT_RECORDS).getValue()));
    }
  }

  static class NumberedGroups extends Reducer<LongWritable, LongWritable, LongWritable, Text> {
    @Override
    protected void reduce(LongWritable key, Iterable<LongWritable> values, Context context)
        throws IOException, InterruptedException {
      long sum = 0;
      for (LongWritable value : values) {
        sum += value.get();
      }
      String group = TaskCounter.class.getName();
      List<Long> counts =
          List.of(
              context.getCounter(TaskCounter.REDUCE_INPUT_GROUPS).getValue(),
              context.getCounter(TaskCounter.REDUCE_INPUT_RECORDS).getValue(),
              context.getCounter(group, "REDUCE_OUTPUT_RECORDS").getValue());
      context.write(key, new Text(sum + " " + counts));
    }
  }
}
