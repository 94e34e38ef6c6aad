package dev.sortjobs.benchmarks.jobs.stock;

import dev.sortjobs.benchmarks.data.ColumnType;
import dev.sortjobs.benchmarks.data.Dataset;
import dev.sortjobs.benchmarks.data.RowBuffer;
import java.io.IOException;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;

/** A user's Mappers and Reducers, run unchanged on both engines. None allocates per record. */
@SuppressWarnings("SameNameButDifferent") // Mapper and Reducer each have a Context.
public final class OwnCode {
  private OwnCode() {}

  /** Turns {@code word TAB number} into (number, word). */
  public static final class PairsMapper extends Mapper<LongWritable, Text, LongWritable, Text> {
    private final LongWritable number = new LongWritable();
    private final Text word = new Text();

    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      byte[] bytes = line.getBytes();
      int tab = Dataset.PAIRS.columnEnd(bytes, 0, line.getLength());
      word.set(bytes, 0, tab);
      number.set(ColumnType.LONG.parse(bytes, tab + 1, line.getLength()));
      context.write(number, word);
    }
  }

  /** Swaps number and word back. */
  public static final class PairsReducer extends Reducer<LongWritable, Text, Text, Text> {
    private final RowBuffer row = new RowBuffer();
    private final Text digits = new Text();

    @Override
    protected void reduce(LongWritable number, Iterable<Text> words, Context context)
        throws IOException, InterruptedException {
      row.clear().number(number.get());
      digits.set(row.bytes(), 0, row.length());
      for (Text word : words) {
        context.write(word, digits);
      }
    }
  }

  /** Turns a reading into (year and temperature, station). */
  public static final class WeatherMapper
      extends Mapper<LongWritable, Text, YearTemp, IntWritable> {
    private final YearTemp key = new YearTemp();
    private final IntWritable station = new IntWritable();

    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      byte[] bytes = line.getBytes();
      int end = line.getLength();
      int yearEnd = Dataset.WEATHER.columnEnd(bytes, 0, end);
      int tempEnd = Dataset.WEATHER.columnEnd(bytes, yearEnd + 1, end);
      key.year = (int) ColumnType.LONG.parse(bytes, 0, yearEnd);
      key.temp = (int) ColumnType.LONG.parse(bytes, yearEnd + 1, tempEnd);
      station.set((int) ColumnType.LONG.parse(bytes, tempEnd + 1, end));
      context.write(key, station);
    }
  }

  /** Writes a year's readings, relying on the key to advance with the values. */
  public static final class WeatherReducer
      extends Reducer<YearTemp, IntWritable, Text, NullWritable> {
    private final RowBuffer row = new RowBuffer();
    private final Text line = new Text();

    @Override
    protected void reduce(YearTemp key, Iterable<IntWritable> stations, Context context)
        throws IOException, InterruptedException {
      for (IntWritable station : stations) {
        row.clear().number(key.year).tab().number(key.temp).tab().number(station.get());
        line.set(row.bytes(), 0, row.length());
        context.write(line, NullWritable.get());
      }
    }
  }
}
