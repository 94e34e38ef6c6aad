package dev.sortjobs.api;

import static dev.sortjobs.api.KeyAssertions.PLAIN;
import static dev.sortjobs.api.KeyAssertions.assertRising;
import static dev.sortjobs.api.KeyAssertions.assertSame;
import static dev.sortjobs.api.KeyAssertions.encode;
import static dev.sortjobs.api.KeyAssertions.show;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Ascii;
import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.text.Collator;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextTypesTest {
  private static final KeyType CASELESS = KeyTypes.caseless();
  private static final KeyType NATURAL = KeyTypes.natural();

  @Test
  void valuesRise() {
    assertRising(
        KeyTypes.text(),
        "",
        "\0",
        "\0\0",
        "\1",
        "\2",
        "B",
        "a",
        "a\0",
        "a\1",
        "ab",
        "abcdefgh",
        "abcdefgh\0",
        "é",
        "Ａ",
        "😀");
    assertRising(CASELESS, "", "@", "[", "_", "a", "A\0", "Ab", "b", "Z", "É", "ı", "😀");
    assertRising(
        NATURAL,
        "",
        "\0",
        "-",
        "0",
        "00",
        "1",
        "01",
        "1\0",
        "1.2",
        "1.02",
        "01.2",
        "1.2.1",
        "1.10",
        "2",
        "9".repeat(252),
        "1" + "0".repeat(252),
        "1" + "0".repeat(300),
        "file",
        "file2",
        "file02",
        "file2a",
        "file10",
        "filea");
    assertRising(
        KeyTypes.collated(Locale.GERMAN),
        "",
        "apfel",
        "Apfel",
        "Äpfel",
        "Arm",
        "Öl",
        "Ost",
        "Zebra");
    assertRising(KeyTypes.named("collate(sv_SE)"), "Arm", "Zebra", "Äpfel", "Öl");
    assertRising(KeyTypes.collated(Locale.CHINESE), "阿富汗", "巴西", "德国", "美国", "中国");
  }

  @Test
  void caseFoldingJoinsWhatIcuJoins() {
    assertSame(CASELESS, PLAIN, "strasse σοφοσ", "STRAẞE ΣΟΦΟΣ", "Straße σοφος");
    KeyType type = CASELESS.forSpelling(PLAIN);
    Map<SortKey, String> foldings = new HashMap<>();
    for (int codePoint = 0; codePoint < 0x1F000; codePoint++) {
      if (Character.isLowerCase(codePoint)
          || Character.isUpperCase(codePoint)
          || Character.isTitleCase(codePoint)
          || codePoint < 0x80) {
        String text = Character.toString(codePoint);
        String folded = UCharacter.foldCase(text, true);
        SortKey key = encode(type, text.getBytes(UTF_8));
        assertThat(encode(type, folded.getBytes(UTF_8))).as(text).isEqualTo(key);
        assertThat(foldings.computeIfAbsent(key, unused -> folded)).isEqualTo(folded);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"caseless", "collate(zh)"})
  void theDeclaredCharsetIsRead(String name) {
    KeyType type = KeyTypes.named(name);
    assertThat(encode(type, new Spelling(Charset.forName("GBK"), false), "丄A中"))
        .isEqualTo(encode(type, "丄A中"));
    assertThat(encode(type, new Spelling(Charset.forName("windows-1252"), false), "ÄŠ"))
        .isEqualTo(encode(type, "ÄŠ"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"text", "caseless", "natural", "collate(de)"})
  void invalidBytesStayApart(String name) {
    KeyType type = KeyTypes.named(name).forSpelling(PLAIN);
    List<SortKey> keys = new ArrayList<>(List.of(encode(type, "a\uFFFD"), encode(type, "a?")));
    for (int invalid = 0x80; invalid <= 0xFF; invalid++) {
      keys.add(encode(type, new byte[] {'a', (byte) invalid}));
      keys.add(encode(type, new byte[] {'a', (byte) 0xE4, (byte) invalid}));
    }
    assertThat(keys).doesNotHaveDuplicates();
  }

  @Test
  void collationAgreesWithIcuWhenTextsRepeat() {
    Random random = new Random(4);
    Collator oracle = Collator.getInstance(Locale.GERMAN);
    KeyType type = KeyTypes.collated(Locale.GERMAN).forSpelling(PLAIN);
    for (int round = 0; round < 10_000; round++) {
      String left = randomText(random, "aAäßs 中", round % 50 == 0 ? 150 : 7);
      String right = randomText(random, "aAäßs 中", 7);
      int order = encode(type, left.getBytes(UTF_8)).compareTo(encode(type, right.getBytes(UTF_8)));
      // ICU's compare() is no oracle: it puts äß before Aß, against its own keys.
      int expected = oracle.getCollationKey(left).compareTo(oracle.getCollationKey(right));
      assertThat(Integer.signum(order)).isEqualTo(Integer.signum(expected));
    }
  }

  @Test
  void naturalOrderAgreesWithPaddedNumbersAndKeepsItsText() {
    Random random = new Random(5);
    for (int round = 0; round < 5000; round++) {
      String left = randomText(random, "0019a.\0", 9);
      String right = randomText(random, "0019a.\0", 9);
      assertThat(show(NATURAL, left)).isEqualTo(left);
      int expected = Integer.signum(padded(left).compareTo(padded(right)));
      if (expected != 0) {
        assertThat(Integer.signum(encode(NATURAL, left).compareTo(encode(NATURAL, right))))
            .isEqualTo(expected);
      }
    }
  }

  private static String padded(String text) {
    return Pattern.compile("\\d+")
        .matcher(text)
        .replaceAll(run -> "0".repeat(10 - run.group().length()) + run.group());
  }

  private static String randomText(Random random, String alphabet, int bound) {
    StringBuilder text = new StringBuilder();
    for (int left = random.nextInt(bound); left > 0; left--) {
      text.append(alphabet.charAt(random.nextInt(alphabet.length())));
    }
    return text.toString();
  }

  @Test
  void unknownLocalesAreRefused() {
    for (String name :
        List.of("collate(xx)", "collate(german)", "collate(cn)", "collate(de de)", "collate()")) {
      assertThatIllegalArgumentException()
          .as(name)
          .isThrownBy(() -> KeyTypes.named(name))
          .withMessageContaining("such as de, zh or sv-SE");
    }
  }

  @Test
  void onlyCollationNeedsIcu() throws Exception {
    URL[] withoutIcu = {locationOf(KeyTypes.class), locationOf(Ascii.class)};
    try (var loader = new URLClassLoader(withoutIcu, ClassLoader.getPlatformClassLoader())) {
      var named = loader.loadClass(KeyTypes.class.getName()).getMethod("named", String.class);
      assertThat(named.invoke(null, "caseless")).hasToString("caseless");
      assertThatThrownBy(() -> named.invoke(null, "collate(de)"))
          .cause()
          .hasMessageContaining("add com.ibm.icu:icu4j");
    }
  }

  private static URL locationOf(Class<?> type) {
    return type.getProtectionDomain().getCodeSource().getLocation();
  }
}
