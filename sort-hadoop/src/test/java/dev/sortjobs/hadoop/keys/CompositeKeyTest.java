package dev.sortjobs.hadoop.keys;

import static java.lang.Integer.signum;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sortjobs.hadoop.TestFiles;
import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.RawComparator;
import org.junit.jupiter.api.Test;

class CompositeKeyTest {
  private static final Comparator<List<String>> BY_FIELDS =
      (left, right) -> Arrays.compare(left.toArray(new String[0]), right.toArray(new String[0]));

  @Test
  void rawComparatorsAgreeWithTheOrderOfTheFields() throws IOException {
    Random random = new Random(1);
    CompositeKey.SortComparator sort = new CompositeKey.SortComparator();
    CompositeKey.GroupComparator group = new CompositeKey.GroupComparator();
    group.setConf(TestFiles.conf(CompositeKey.GROUP_FIELDS, 2));
    for (int round = 0; round < 20_000; round++) {
      List<String> left = fields(random);
      List<String> right = fields(random);

      assertThat(compare(sort, left, right, random))
          .as("%s and %s", left, right)
          .isEqualTo(signum(BY_FIELDS.compare(left, right)));
      assertThat(compare(group, left, right, random))
          .as("the groups of %s and %s", left, right)
          .isEqualTo(signum(BY_FIELDS.compare(firstTwo(left), firstTwo(right))));
    }
  }

  private static List<String> fields(Random random) {
    String[] values = {"", "a", "b", "é", "aaaaaa", "aaaaaab", "a".repeat(200)};
    return random.ints(random.nextInt(4), 0, values.length).mapToObj(at -> values[at]).toList();
  }

  private static List<String> firstTwo(List<String> fields) {
    return fields.subList(0, Math.min(2, fields.size()));
  }

  /** Compares keys that other bytes may follow, as they do in Hadoop's buffers. */
  private static int compare(
      RawComparator<?> order, List<String> left, List<String> right, Random random)
      throws IOException {
    byte[] first = serialized(left);
    byte[] second = serialized(right);
    return signum(
        order.compare(
            followed(first, random), 0, first.length, followed(second, random), 0, second.length));
  }

  private static byte[] serialized(List<String> fields) throws IOException {
    CompositeKey key = new CompositeKey();
    fields.forEach(key::add);
    DataOutputBuffer output = new DataOutputBuffer();
    key.write(output);
    return Arrays.copyOf(output.getData(), output.getLength());
  }

  private static byte[] followed(byte[] key, Random random) {
    byte[] buffer = new byte[key.length + random.nextInt(12)];
    random.nextBytes(buffer);
    System.arraycopy(key, 0, buffer, 0, key.length);
    return buffer;
  }
}
