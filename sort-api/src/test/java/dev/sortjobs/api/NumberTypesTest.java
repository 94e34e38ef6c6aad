package dev.sortjobs.api;

import static dev.sortjobs.api.KeyAssertions.COMMA;
import static dev.sortjobs.api.KeyAssertions.PLAIN;
import static dev.sortjobs.api.KeyAssertions.assertBad;
import static dev.sortjobs.api.KeyAssertions.assertRising;
import static dev.sortjobs.api.KeyAssertions.assertSame;
import static dev.sortjobs.api.KeyAssertions.encode;
import static dev.sortjobs.api.KeyAssertions.encodeValue;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class NumberTypesTest {
  private static final KeyType LONG = KeyTypes.longs();
  private static final KeyType DOUBLE = KeyTypes.doubles();
  private static final KeyType DECIMAL = KeyTypes.decimals();

  static List<KeyType> types() {
    return List.of(LONG, DOUBLE, DECIMAL);
  }

  @Test
  void valuesRise() {
    assertRising(
        LONG,
        "-9223372036854775808 -9223372036854775807 -2000000000 -257 -256 -2 -1 0 1 255 256 99999999 100000000 2000000000 9999999999999999 10000000000000000 9223372036854775807"
            .split(" "));
    assertRising(
        DOUBLE,
        "-inf -1e308 -1 -4.9e-324 0 4.9e-324 1e-3 .097 0.2 0.7 1 8 1e308 Infinity NaN".split(" "));
    assertRising(
        DECIMAL,
        "-1e999999999 -100 -99.9 -1.01 -1 -1e-400 0 1e-999999999 .097 .1 .1000000000000000000000001 .101 1 1.0001 9 10 9223372036854775808 1e400"
            .split(" "));
  }

  @Test
  void decimalCommasRise() {
    assertThat(List.of("9,75", "10,5", "1.200,00"))
        .map(field -> encode(DECIMAL, COMMA, field))
        .doesNotHaveDuplicates()
        .isSorted();
  }

  @ParameterizedTest
  @MethodSource("types")
  void spellingsOfOneValueAreEqual(KeyType type) {
    assertSame(
        type,
        PLAIN,
        "12",
        "+12",
        "0012",
        " 12\t",
        "\u00a012\u202f",
        "12.0",
        "12.",
        "1.2E+01",
        "120e-1",
        "１２",
        "0".repeat(30) + "12");
    assertSame(type, PLAIN, "0", "-0", "-0.0", "+0", "0e999999999");
    assertSame(
        type,
        PLAIN,
        "-1234567",
        "−1234567",
        "-1,234,567",
        "-1 234 567",
        "-1\u00a0234\u00a0567",
        "-1'234'567",
        "-1’234’567.00");
    assertSame(type, COMMA, "1200", "1.200", "1.200,00", "1 200,0", "1,2e3", "1200,000");
    assertThat(encode(type, new Spelling(ISO_8859_1, true), "1\u00a0200"))
        .isEqualTo(encode(type, "1200"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"long", "double", "decimal", "date", "year(yyyy)"})
  void someWordsAreMissing(String type) {
    for (String field :
        List.of("", " ", "\u00a0", "NA", "n/a", " NULL ", "None", "\\N", "NA\u00a0")) {
      assertThat(encode(KeyTypes.named(type), field).reader().isMissing()).as(field).isTrue();
      assertThat(encode(KeyTypes.text(), field).reader().isText()).isTrue();
    }
  }

  @ParameterizedTest
  @MethodSource("types")
  void refusalsNameTheirCause(KeyType type) {
    assertBad(
        type,
        PLAIN,
        "is not a number",
        "x",
        "-",
        "+",
        ".",
        "e5",
        "1e",
        "1e+",
        "--1",
        "5d",
        "5f",
        "0x1p3",
        "-0x1p3",
        "\u00015",
        "1:",
        "1/2",
        "10²",
        "$5",
        "5%",
        "(5)",
        "5-",
        "977 combined",
        "1 2",
        "1,234 567.5",
        "1.2.3",
        "12,34,5",
        "1,234,");
    assertBad(
        type,
        PLAIN,
        "--decimal-comma (RecordFormat.decimalComma())",
        "10,5",
        "1.200,00",
        "0,097",
        "1234,567",
        "1.234.567",
        ",5");
    assertBad(
        type, COMMA, "is written for a decimal point", "10.5", "1,200.00", "0.097", "1234.567");
  }

  @Test
  void aLoneMarkBeforeThreeDigitsIsNeverGuessed() {
    assertBad(DOUBLE, PLAIN, "double(grouped)", "1,234", "-123,456");
    assertBad(DECIMAL, PLAIN, "decimal(grouped)", "1,234");
    assertBad(LONG, PLAIN, "if points group thousands", "1.000", "-12.345");
    assertSame(LONG, PLAIN, "1234", "1,234", "1234.000");
    assertSame(KeyTypes.named("double(grouped)"), PLAIN, "1234", "1,234");
    assertSame(KeyTypes.named("decimal(grouped)"), PLAIN, "1234", "1,234");
    assertThat(encode(DECIMAL, COMMA, "1,234")).isEqualTo(encode(DECIMAL, "1.2340"));
    assertThat(encode(DOUBLE, COMMA, "1,234").values()).containsExactly(1.234);
  }

  @Test
  void valuesThatDoNotFitAreRefused() {
    assertBad(LONG, PLAIN, "use the type decimal or double", "12.5", "1e-1", ".097");
    assertBad(
        LONG,
        PLAIN,
        "outside the range",
        "9223372036854775808",
        "-9223372036854775809",
        "9999999999999999999",
        "18446744073709551617",
        "1e999999999");
    assertBad(DOUBLE, PLAIN, "outside the range", "1e999");
    assertBad(DECIMAL, PLAIN, "exponent", "1e99999999999999999999");
    assertBad(DECIMAL, PLAIN, "use the type double", "NaN", "inf");
  }

  @Test
  void numbersFromCodeIgnoreTheSpelling() {
    assertThat(encodeValue(DOUBLE, COMMA, 1.234)).isEqualTo(encode(DOUBLE, "1.234"));
    assertThat(encodeValue(DOUBLE, COMMA, "1.234")).isEqualTo(encode(DOUBLE, "1234"));
    assertThat(encodeValue(LONG, COMMA, new BigDecimal("10.000"))).isEqualTo(encode(LONG, "10"));
    assertThat(encodeValue(DECIMAL, COMMA, "1,5".getBytes(UTF_8)))
        .isEqualTo(encode(DECIMAL, "1.5"));
  }

  @Test
  void randomValuesAgreeWithTheJdk() {
    Random random = new Random(1);
    KeyType doubles = DOUBLE.forSpelling(PLAIN);
    BigDecimal previous = BigDecimal.ZERO;
    for (int round = 0; round < 10_000; round++) {
      long whole = random.nextLong() >> random.nextInt(64);
      assertThat(encode(LONG, Long.toString(whole)).reader().readLong()).isEqualTo(whole);
      assertThat(
              encode(LONG, COMMA, String.format(Locale.GERMANY, "%,d", whole)).reader().readLong())
          .isEqualTo(whole);
      double real = Double.longBitsToDouble(random.nextLong());
      assertThat(encode(doubles, Double.toString(real).getBytes(UTF_8)).values())
          .containsExactly(real);
      BigInteger digits = new BigInteger(random.nextInt(100), random);
      BigDecimal exact =
          new BigDecimal(random.nextBoolean() ? digits : digits.negate(), random.nextInt(40) - 10);
      SortKey key = encode(DECIMAL, exact.toString());
      assertThat(key.reader().readDecimal()).isEqualByComparingTo(exact);
      assertThat(Integer.signum(key.compareTo(encode(DECIMAL, previous.toPlainString()))))
          .isEqualTo(exact.compareTo(previous));
      previous = exact;
    }
  }

  @Test
  void noStrayByteIsReadAsADigit() {
    for (int length = 1; length <= 19; length++) {
      for (int at = 0; at < length; at++) {
        for (int stray : new int[] {0, '/', ':', '?', ')', 'O', 0x80, 0xB5, 0xBA, 0xFF}) {
          byte[] field = "1".repeat(length).getBytes(UTF_8);
          field[at] = (byte) stray;
          assertThatIllegalArgumentException()
              .isThrownBy(() -> encode(LONG, field))
              .withMessage("is not a number");
        }
      }
    }
  }
}
