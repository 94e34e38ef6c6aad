package dev.sortjobs.hadoop.user;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.net.InetAddresses;
import dev.sortjobs.api.Bound;
import dev.sortjobs.api.Grouping;
import dev.sortjobs.api.Groupings;
import dev.sortjobs.api.KeyReader;
import dev.sortjobs.api.KeyType;
import dev.sortjobs.api.KeyWriter;
import dev.sortjobs.api.Keys;
import dev.sortjobs.api.Partitioning;
import dev.sortjobs.hadoop.SecondarySort;
import dev.sortjobs.hadoop.SortJobs;
import dev.sortjobs.hadoop.TestFiles;
import dev.sortjobs.hadoop.TotalSort;
import dev.sortjobs.hadoop.keys.CompositeKey;
import dev.sortjobs.hadoop.user.UserClasses.Backwards;
import dev.sortjobs.hadoop.user.UserClasses.ByNumber;
import dev.sortjobs.hadoop.user.UserClasses.FirstKey;
import dev.sortjobs.hadoop.user.UserClasses.SameYear;
import dev.sortjobs.hadoop.user.UserClasses.SwapBack;
import dev.sortjobs.hadoop.user.UserClasses.ToCompositeKey;
import dev.sortjobs.hadoop.user.UserClasses.ToYearTemp;
import dev.sortjobs.hadoop.user.UserClasses.YearTemp;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.KeyValueTextInputFormat;
import org.junit.jupiter.api.Test;

/** Partitionings and groupings over a Mapper's keys. */
class PartitioningAndGroupingTest extends UserJobsTestBase {
  static class Joined<K, V> extends Reducer<K, V, Text, NullWritable> {
    @Override
    protected void reduce(K key, Iterable<V> values, Context context)
        throws IOException, InterruptedException {
      StringJoiner keys = new StringJoiner(" ");
      values.forEach(value -> keys.add(key.toString()));
      context.write(new Text(keys.toString()), NullWritable.get());
    }
  }

  @Test
  void oneGroupIsOneCallWithItsValuesInOrder() throws Exception {
    List<String> lines = IntStream.rangeClosed(1, 20).mapToObj(n -> "7\t" + (21 - n)).toList();
    String input = input(shuffled(lines));
    for (SecondarySort sort : groupedByYear(input)) {
      for (int hashed = 0; hashed < 2; hashed++) {
        sort.reducer(Joined.class).output(newOutput()).run();
        assertThat(lines()).containsExactly(String.join(" ", lines));
        sort.hashed();
      }
    }
  }

  static class Values extends Reducer<CompositeKey, Text, Text, NullWritable> {
    @Override
    protected void reduce(CompositeKey key, Iterable<Text> records, Context context)
        throws IOException, InterruptedException {
      StringJoiner all = new StringJoiner(" ", key.getText(0) + ": ", "");
      records.forEach(record -> all.add(record.toString()));
      context.write(new Text(all.toString()), NullWritable.get());
    }
  }

  @Test
  void reducerOfRecordsGetsOneGroupInOneCall() throws Exception {
    List<String> lines = IntStream.rangeClosed(1, 20).mapToObj(n -> "u," + n).toList();
    secondary(TestFiles.write(temp.resolve("u.csv"), shuffled(lines)))
        .groupBy(Keys.column(1))
        .orderBy(Keys.column(2).asLong())
        .reducer(Values.class)
        .run();
    assertThat(lines()).containsExactly("u: " + String.join(" ", lines));
  }

  /** The three ways to group by year. The hand-written key has an identity hash. */
  private List<SecondarySort> groupedByYear(String input) {
    Supplier<SecondarySort> sort = () -> secondary(input, FileInputFormat.SPLIT_MAXSIZE, 70);
    return List.of(
        sort.get().mapper(ToCompositeKey.class).groupBy(Groupings.leadingFields(1)),
        sort.get()
            .mapper(ToYearTemp.class)
            .keyFields(YearTemp.class, YearTemp::fields)
            .groupBy(Groupings.leadingFields(1)),
        sort.get().mapper(ToYearTemp.class).groupingComparator(SameYear.class));
  }

  @Test
  void partsDependOnNoHashCode() throws Exception {
    List<String> years = List.of("-2147483648", "-7", "-1", "0", "5", "2147483647");
    String input =
        input(Stream.of(1, 2, 3).flatMap(t -> years.stream().map(y -> y + "\t" + t)).toList());
    List<String> placed = new ArrayList<>();
    for (SecondarySort sort : groupedByYear(input)) {
      sort.hashed().reducer(FirstKey.class).output(newOutput()).run();
      placed.add(parts().toString().replace("\t3", ""));
    }
    // Fixed here, so that every JVM that runs this test must agree.
    String hashed = "[[-1, 0], [-2147483648, 5, 2147483647], [-7]]";
    assertThat(placed)
        .containsExactly(hashed, hashed, "[[-2147483648, -7], [-1, 0], [5, 2147483647]]");
  }

  @Test
  void derivedGroupsInBothDirections() throws Exception {
    String numbers = input(List.of("a\t10", "b\t-1", "c\t9", "d\t0", "e\t-10", "f\t25"));
    SecondarySort buckets =
        secondary(numbers).mapper(ByNumber.class).groupBy(Groupings.buckets(10));
    buckets.reducer(Joined.class).run();
    assertThat(lines()).containsExactly("-10 -1", "0 9", "10", "25");
    buckets.descending().output(newOutput()).run();
    assertThat(lines()).containsExactly("25", "10", "9 0", "-1 -10");

    SecondarySort words =
        secondary(input(List.of("été", "ab", "a", "étage", "abc", "b", "éx")))
            .inputFormat(KeyValueTextInputFormat.class)
            .reducer(Joined.class);
    words.groupBy(Groupings.firstCharacters(2)).run();
    assertThat(lines()).containsExactly("a", "ab abc", "b", "étage été", "éx");
    Grouping.Derived byLength = (key, group) -> group.writeLong(key.readText().length());
    words.groupBy(byLength).output(newOutput()).run();
    assertThat(lines()).containsExactly("a b", "ab éx", "abc été", "étage");
  }

  @Test
  void explicitAndComputedBounds() throws Exception {
    String input = input(shuffled(pairs(10)));
    total(input).mapper(ByNumber.class).upperBounds(1, 6).run();
    assertThat(parts()).extracting(List::size).containsExactly(2, 5, 3);
    total(input).mapper(ByNumber.class).sortComparator(Backwards.class).lowerBounds(6, 1).run();
    assertThat(parts()).extracting(List::size).containsExactly(3, 5, 2);
    Partitioning.ByRange afterThree = plan -> List.of(Bound.after(plan.order().key(3)));
    total(input).mapper(ByNumber.class).partitioning(afterThree).run();
    assertThat(parts()).extracting(List::size).containsExactly(4, 6, 0);

    secondary(input(List.of("1\t5", "2\t9", "2\t1", "3\t0", "4\t0")))
        .mapper(ToYearTemp.class)
        .groupingComparator(SameYear.class)
        .upperBounds(new YearTemp(2, 5), new YearTemp(3, 9))
        .run();
    assertThat(parts()).extracting(List::size).containsExactly(3, 1, 1);
  }

  private static final class Ipv4 implements KeyType {
    private static final long serialVersionUID = 1L;

    @Override
    public void encode(byte[] field, int from, int to, KeyWriter key) {
      String address = new String(field, from, to - from, US_ASCII);
      key.writeBytes(InetAddresses.forString(address).getAddress());
    }
  }

  @Test
  void ownKeyTypeOrdersRecordsAndReadsBounds() throws Exception {
    List<String> addresses = List.of("9.0.0.1", "10.0.0.2", "10.0.0.10", "192.0.2.1");
    total(input(shuffled(addresses)))
        .orderBy(Keys.column(1).as(new Ipv4()))
        .lowerBounds("10.0.0.0", "11.0.0.0")
        .run();
    assertThat(lines()).isEqualTo(addresses);
    assertThat(parts()).extracting(List::size).containsExactly(1, 2, 1);
  }

  /** Answers what the setting {@code rule} says. */
  static class ByRule extends Partitioner<LongWritable, Text> implements Configurable {
    private Configuration conf;

    @Override
    public int getPartition(LongWritable key, Text value, int parts) {
      return switch (conf.get("rule")) {
        case "ranges" -> (int) key.get() / 3;
        case "remainder" -> (int) key.get() % parts;
        default -> conf.getInt("rule", 0);
      };
    }

    @Override
    public void setConf(Configuration conf) {
      this.conf = conf;
    }

    @Override
    public Configuration getConf() {
      return conf;
    }
  }

  private TotalSort byRule(Object rule, boolean compared) throws IOException {
    TotalSort sort =
        total(input(shuffled(pairs(9))), "rule", rule)
            .mapper(ByNumber.class)
            .reducer(SwapBack.class)
            .partitioner(ByRule.class);
    return compared ? sort.sortComparator(Backwards.class).descending() : sort;
  }

  @Test
  void hadoopPartitionerIsObeyedOrBlamed() throws Exception {
    for (boolean compared : List.of(false, true)) {
      byRule("ranges", compared).run();
      assertThat(lines()).isEqualTo(pairs(9));
      assertEvenParts(0);
      assertThatThrownBy(byRule("remainder", compared)::run)
          .hasMessageContainingAll("ByRule", "breaks the total order", "(6)", "(1)");
      assertThat(output()).doesNotExist();
      for (int answer : List.of(-1, 3)) {
        assertThatThrownBy(byRule(answer, compared)::run)
            .hasMessageContainingAll("ByRule", "answered " + answer);
      }
    }
  }

  static class ByTemperature extends Partitioner<YearTemp, Object> {
    @Override
    public int getPartition(YearTemp key, Object value, int parts) {
      return key.temp % 2;
    }
  }

  @Test
  void partitionerThatInterleavesOneGroupIsBlamed() throws Exception {
    Job job = plainJob(input(List.of("1\t4", "1\t3", "1\t2")));
    job.setMapperClass(ToYearTemp.class);
    job.setGroupingComparatorClass(SameYear.class);
    job.setPartitionerClass(ByTemperature.class);
    assertThatThrownBy(SortJobs.total().from(job).reducers(2).output(newOutput())::run)
        .hasMessageContainingAll("ByTemperature", "breaks the total order");
  }

  private record Remainder(int shift) implements Partitioning.ByKey {
    @Override
    public int partition(KeyReader group, int partitions) {
      return (int) (group.readLong() % partitions) + shift;
    }
  }

  @Test
  void customPartitioningIsObeyedOrBlamed() throws Exception {
    String input = input(shuffled(pairs(6)));
    partial(input).mapper(ByNumber.class).partitioning(new Remainder(0)).run();
    assertThat(parts().get(1)).containsExactly("1\tw1", "4\tw4");
    assertThatThrownBy(total(input).mapper(ByNumber.class).partitioning(new Remainder(0))::run)
        .hasMessageContainingAll("Remainder", "breaks the total order");
    assertThatThrownBy(partial(input).mapper(ByNumber.class).partitioning(new Remainder(-1))::run)
        .hasMessageContainingAll("Remainder", "answered -1");
    assertThatThrownBy(partial(input).mapper(ByNumber.class).partitioning(new Remainder(1))::run)
        .hasMessageContainingAll("Remainder", "answered 3");
  }
}
