package dev.sortjobs.api;

import static dev.sortjobs.api.KeyAssertions.PLAIN;
import static dev.sortjobs.api.KeyAssertions.encode;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

class KeyEncodingTest {
  /** Users store encoded keys, so a change to these bytes needs a new format version. */
  @ParameterizedTest
  @CsvFileSource(resources = "/encoded-keys-v1.csv", delimiter = '|', numLinesToSkip = 1)
  void theEncodingIsPinned(String spec, String field, String hex) {
    Key key = Keys.parse("1:" + spec);
    KeyWriter writer = new KeyWriter();
    writer.setOrder(key.isDescending(), key.isNullsFirst());
    key.type().encodeValue(field.translateEscapes(), PLAIN, writer);
    assertThat(HexFormat.ofDelimiter(" ").formatHex(writer.toKey().toByteArray())).isEqualTo(hex);
  }

  @Test
  void randomFieldsAreReadBackAndSkipped() {
    Random random = new Random(7);
    KeyWriter writer = new KeyWriter();
    for (int round = 0; round < 3000; round++) {
      writer.clear();
      List<Object> values = new ArrayList<>();
      List<Integer> ends = new ArrayList<>();
      for (int field = 0; field < 6; field++) {
        writer.setOrder(random.nextBoolean(), random.nextBoolean());
        values.add(writeRandom(random, writer));
        ends.add(writer.length());
      }
      assertThat(writer.toKey().values()).isEqualTo(values);
      int skipped = random.nextInt(6);
      assertThat(writer.toKey().reader().skip(skipped + 1).position()).isEqualTo(ends.get(skipped));
    }
  }

  private static Object writeRandom(Random random, KeyWriter writer) {
    long number = random.nextLong() >> random.nextInt(64);
    switch (random.nextInt(5)) {
      case 0 -> {
        writer.writeLong(number);
        return number;
      }
      case 1 -> {
        writer.writeDouble(Double.longBitsToDouble(number));
        return Double.longBitsToDouble(number);
      }
      case 2 -> {
        BigDecimal decimal = BigDecimal.valueOf(number, random.nextInt(-600, 600));
        writer.writeDecimal(decimal);
        return decimal.stripTrailingZeros();
      }
      case 3 -> {
        byte[] text = new byte[120];
        Arrays.fill(text, (byte) 'a');
        text[random.nextInt(text.length)] = (byte) random.nextInt(3);
        int length = random.nextInt(text.length + 1);
        writer.writeBytes(text, 0, length);
        return new String(text, 0, length, UTF_8);
      }
      default -> {
        writer.writeMissing();
        return null;
      }
    }
  }

  @Test
  void aKeyOverTheLimitIsRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new KeyWriter().writeBytes(new byte[KeyWriter.MAX_KEY_BYTES]))
        .withMessageContaining("limit of 32 MiB");
  }

  @Test
  void readingAnotherTypeIsRefused() {
    assertThatIllegalStateException()
        .isThrownBy(() -> encode(KeyTypes.text(), "a").reader().readLong())
        .withMessage("The first field of (a) is not a whole number");
  }
}
