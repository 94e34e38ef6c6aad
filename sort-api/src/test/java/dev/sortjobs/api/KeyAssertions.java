package dev.sortjobs.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Encodes fields as the library does, and checks what must hold for every type. */
final class KeyAssertions {
  static final Spelling PLAIN = new Spelling(UTF_8, false);
  static final Spelling COMMA = new Spelling(UTF_8, true);

  private KeyAssertions() {}

  static SortKey encode(KeyType type, String field) {
    return encode(type, PLAIN, field);
  }

  static SortKey encode(KeyType type, Spelling spelling, String field) {
    return encode(type.forSpelling(spelling), field.getBytes(spelling.charset()));
  }

  /** Encodes the field alone in its array and amid digits, which must make no difference. */
  static SortKey encode(KeyType spelled, byte[] field) {
    byte[] surrounded = new byte[field.length + 40];
    Arrays.fill(surrounded, (byte) '7');
    System.arraycopy(field, 0, surrounded, 3, field.length);
    KeyWriter key = new KeyWriter();
    spelled.encode(surrounded, 3, 3 + field.length, key);
    SortKey withSlack = key.toKey();
    key.clear();
    spelled.encode(field, 0, field.length, key);
    assertThat(key.toKey()).isEqualTo(withSlack);
    return withSlack;
  }

  static SortKey encodeValue(KeyType type, Spelling spelling, Object value) {
    KeyWriter key = new KeyWriter();
    type.encodeValue(value, spelling, key);
    return key.toKey();
  }

  static String show(KeyType type, String field) {
    return type.show(encode(type, field).reader());
  }

  static void assertSame(KeyType type, Spelling spelling, String... fields) {
    for (String field : fields) {
      assertThat(encode(type, spelling, field))
          .as(field)
          .isEqualTo(encode(type, spelling, fields[0]));
    }
  }

  static void assertBad(KeyType type, Spelling spelling, String reason, String... fields) {
    for (String field : fields) {
      assertThatIllegalArgumentException()
          .as(field)
          .isThrownBy(() -> encode(type, spelling, field))
          .isInstanceOf(BadValueException.class)
          .withMessageContaining(reason);
    }
  }

  /** Checks every pair and a missing value, in both directions and with both null placements. */
  static void assertRising(KeyType type, String... fields) {
    KeyType spelled = type.forSpelling(PLAIN);
    for (boolean descending : new boolean[] {false, true}) {
      for (boolean missingFirst : new boolean[] {false, true}) {
        KeyWriter key = new KeyWriter();
        key.setOrder(descending, missingFirst);
        List<SortKey> keys = new ArrayList<>();
        for (String field : fields) {
          byte[] bytes = field.getBytes(UTF_8);
          spelled.encode(Arrays.copyOf(bytes, bytes.length + 32), 0, bytes.length, key);
          keys.add(descending ? 0 : keys.size(), key.toKey());
          key.clear();
        }
        key.writeMissing();
        keys.add(missingFirst ? 0 : keys.size(), key.toKey());
        assertRisingWithoutPrefixes(keys);
      }
    }
  }

  private static void assertRisingWithoutPrefixes(List<SortKey> keys) {
    for (int low = 0; low < keys.size(); low++) {
      SortKey left = keys.get(low);
      assertThat(left.reader().skip(1).position()).as("one field").isEqualTo(left.length());
      for (SortKey right : keys.subList(low + 1, keys.size())) {
        assertThat(left).isLessThan(right);
        assertThat(Arrays.mismatch(left.toByteArray(), right.toByteArray()))
            .isLessThan(Math.min(left.length(), right.length()));
      }
    }
  }
}
