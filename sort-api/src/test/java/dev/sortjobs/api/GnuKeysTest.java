package dev.sortjobs.api;

import static dev.sortjobs.api.KeyAssertions.PLAIN;
import static dev.sortjobs.api.KeyAssertions.assertRising;
import static dev.sortjobs.api.KeyAssertions.encode;
import static dev.sortjobs.api.KeyAssertions.encodeValue;
import static dev.sortjobs.api.KeyAssertions.show;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GnuKeysTest {
  private static final String[] PIECES = {
    " ", " ", "  ", "\t", ",", ",", "a", "B", "b", "_", "é", "\1", "-", ".", "+", "0", "1", "2",
    "10", "007", "-3", "1.50", "K", "k", "M", "m", "1e3"
  };
  private static final String[] FLAGS = {
    "", "", "", "n", "n", "h", "f", "d", "i", "df", "di", "fh"
  };

  @Test
  void randomKeysAgreeWithGnuSort(@TempDir Path directory) throws Exception {
    assumeTrue(hasGnuSort(), "GNU sort is absent");
    Random random = new Random(6);
    List<String> lines = new ArrayList<>();
    for (int line = 0; line < 250; line++) {
      StringBuilder text = new StringBuilder();
      for (int left = random.nextInt(14); left > 0; left--) {
        text.append(PIECES[random.nextInt(PIECES.length)]);
      }
      lines.add(text.toString());
    }
    Path input = Files.write(directory.resolve("lines"), lines, UTF_8);
    for (int round = 0; round < 300; round++) {
      String separator = new String[] {null, null, ",", " ", "\t"}[random.nextInt(5)];
      List<String> command = new ArrayList<>(List.of("sort", "-s"));
      if (separator != null) {
        command.add("-t" + separator);
      }
      List<Key> keys = new ArrayList<>();
      for (int left = random.nextInt(1, 3); left > 0; left--) {
        String spec = randomSpec(random);
        command.add(spec);
        keys.add(Keys.gnu(spec, separator));
      }
      command.add(input.toString());
      assertThat(sorted(lines, keys)).as("%s", command).isEqualTo(run(command).lines().toList());
    }
  }

  private static String randomSpec(Random random) {
    String spec =
        "-k"
            + random.nextInt(1, 4)
            + sometimes(random, "." + random.nextInt(1, 5))
            + sometimes(random, "b");
    if (random.nextInt(4) > 0) {
      spec +=
          ","
              + random.nextInt(1, 5)
              + sometimes(random, "." + random.nextInt(5))
              + sometimes(random, "b");
    }
    return spec + FLAGS[random.nextInt(FLAGS.length)] + sometimes(random, "r");
  }

  private static String sometimes(Random random, String text) {
    return random.nextInt(3) == 0 ? text : "";
  }

  private static List<String> sorted(List<String> lines, List<Key> keys) {
    Map<String, KeyWriter> encoded = new HashMap<>();
    lines.forEach(line -> encoded.put(line, new KeyWriter()));
    for (Key key : keys) {
      KeyType type = KeyTypes.named(key.type().name());
      encoded.forEach(
          (line, writer) -> {
            byte[] record = line.getBytes(UTF_8);
            writer.setOrder(key.isDescending(), false);
            type.encode(record, 0, record.length, writer);
          });
    }
    return lines.stream().sorted(Comparator.comparing(line -> encoded.get(line).toKey())).toList();
  }

  private static boolean hasGnuSort() {
    try {
      return run(List.of("sort", "--version")).contains("GNU coreutils");
    } catch (IOException e) {
      return false;
    }
  }

  private static String run(List<String> command) throws IOException {
    ProcessBuilder process = new ProcessBuilder(command).redirectErrorStream(true);
    process.environment().put("LC_ALL", "C");
    try (InputStream output = process.start().getInputStream()) {
      return new String(output.readAllBytes(), UTF_8);
    }
  }

  @Test
  void valuesRise() {
    assertRising(Keys.gnu("2,2", ",").type(), "z", "y,B,z", "x,a", "w,a\0", "v,b");
    assertRising(Keys.gnu("1n", null).type(), "-10", "-.5", "x", ".5", "1e9", " 2", "10");
    assertRising(Keys.gnu("1df", null).type(), "-", "1", "a", "-B", "c");
  }

  @Test
  void sizesRiseAndAreShown() {
    KeyType sizes = Keys.gnu("1h", null).type();
    assertRising(sizes, "-1G", "-2K", "-5000", "0", "5000", ".5K", "2k", "1M", "1Y");
    assertThat(show(sizes, "-1.5M")).isEqualTo("-1.5M");
    assertThat(show(sizes, "20")).isEqualTo("20");
  }

  @Test
  void aBoundIsTheKeyAlone() {
    KeyType numbers = Keys.gnu("2,2n", ",").type();
    assertThat(encodeValue(numbers, PLAIN, "15")).isEqualTo(encode(numbers, "a,15"));
    assertThat(encodeValue(numbers, PLAIN, 1e10)).isEqualTo(encode(numbers, "a,10000000000"));
  }

  @ParameterizedTest
  @CsvSource({
    "2g, ;, flag 'g' is not supported",
    "2V, ;, flag 'V'",
    "2M, ;, flag 'M'",
    "2R, ;, flag 'R'",
    "0, ;, numbered from 1",
    "1.0, ;, numbered from 1",
    "'1,0', ;, numbered from 1",
    "n, ;, Write FIELD",
    "1nd, ;, exclude",
    "1nh, ;, exclude",
    "1, ab, one ASCII character"
  })
  void whatIsNotSupportedIsRefused(String spec, String separator, String reason) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Keys.gnu(spec, separator))
        .withMessageContaining(reason);
  }
}
