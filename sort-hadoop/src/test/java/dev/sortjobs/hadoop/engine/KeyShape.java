package dev.sortjobs.hadoop.engine;

import dev.sortjobs.api.KeyWriter;
import java.util.Random;

/** Ways in which keys can be awkward for a radix sort, for prefix compression or for a merge. */
enum KeyShape {
  RANDOM_LONGS((key, index, random) -> key.writeLong(random.nextLong() >> random.nextInt(64))),
  ASCENDING((key, index, random) -> key.writeLong(index)),
  DESCENDING((key, index, random) -> key.writeLong(-index)),
  SAWTOOTH((key, index, random) -> key.writeLong(index % 97)),
  ALL_EQUAL((key, index, random) -> key.writeText("one and the same key")),
  ONE_HOT_KEY((key, index, random) -> key.writeLong(random.nextInt(10) > 0 ? 5 : index - 50)),
  POWERS_OF_TWO((key, index, random) -> key.writeLong(1L << random.nextInt(64))),
  NEIGHBOURING_DOUBLES((key, index, random) -> key.writeDouble(1 + random.nextInt(600) * 0x1p-52)),
  EXTREME_BYTES((key, index, random) -> key.writeBytes(extremeBytes(random.nextInt(20), random))),
  PREFIXES_OF_EACH_OTHER((key, index, random) -> key.writeText("a".repeat(random.nextInt(300)))),
  LONG_SHARED_PREFIXES(
      (key, index, random) ->
          key.writeText("p".repeat(245 + random.nextInt(3) * 5) + random.nextInt(2000))),
  RARE_HUGE_KEYS(
      (key, index, random) ->
          key.writeText("h".repeat(random.nextInt(400) == 0 ? 70_000 : 1) + random.nextInt(9))),
  MIXED_FIELDS(
      (key, index, random) -> {
        for (int field = random.nextInt(12); field >= 0; field--) {
          key.setOrder(random.nextInt(8) == 0, random.nextBoolean());
          switch (random.nextInt(6)) {
            case 0 -> key.writeMissing();
            case 1 -> key.writeBytes(extremeBytes(random.nextInt(3), random));
            default -> key.writeLong(random.nextInt(2));
          }
        }
      });

  interface Fields {
    void write(KeyWriter key, int index, Random random);
  }

  @SuppressWarnings("ImmutableEnumChecker") // The lambdas hold no state.
  private final Fields fields;

  KeyShape(Fields fields) {
    this.fields = fields;
  }

  byte[] key(int index, Random random) {
    KeyWriter key = new KeyWriter();
    fields.write(key, index, random);
    return key.toKey().toByteArray();
  }

  private static byte[] extremeBytes(int length, Random random) {
    byte[] bytes = new byte[length];
    for (int at = 0; at < length; at++) {
      bytes[at] = new byte[] {0, 0, 0, 1, 127, -128, -1}[random.nextInt(7)];
    }
    return bytes;
  }
}
