package dev.sortjobs.api.internal.types;

import static com.google.common.base.Preconditions.checkArgument;

import com.ibm.icu.text.Collator;
import com.ibm.icu.text.RawCollationKey;
import com.ibm.icu.util.ULocale;
import dev.sortjobs.api.KeyWriter;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;

/** Makes ICU's sort keys, and remembers those of short texts: names and places repeat. */
final class CollationKeys {
  private static final int SLOT_BITS = 12;

  /** A slot holds the field's length, the key's length, the field and the key. */
  private static final int SLOT_BYTES = 128;

  private static final int SLOT_HEADER = 2;

  private final Collator collator;
  private final LosslessDecoder decoder;
  private final RawCollationKey collationKey = new RawCollationKey();
  private final byte[][] slots = new byte[1 << SLOT_BITS][];

  CollationKeys(String languageTag, Charset charset) {
    collator = Collator.getInstance(ULocale.forLanguageTag(languageTag));
    decoder = new LosslessDecoder(charset);
  }

  /** Refuses a language for which ICU would fall back on its root order without a word. */
  static void checkKnown(Locale locale) {
    String language = locale.getLanguage();
    checkArgument(
        language.isEmpty()
            ? locale.toString().isEmpty() || locale.hasExtensions()
            : Arrays.asList(ULocale.getAvailableLocales()).contains(new ULocale(language)),
        "ICU has no data for the locale '%s'. Give a language tag such as de, zh or sv-SE",
        locale);
    // ICU checks options such as -u-ks-level1 here, so no task meets a wrong one.
    Objects.requireNonNull(Collator.getInstance(ULocale.forLocale(locale)));
  }

  void encode(byte[] field, int from, int to, KeyWriter key) {
    int keyStart = SLOT_HEADER + to - from;
    int index = keyStart < SLOT_BYTES ? slotIndex(field, from, to) : 0;
    byte[] slot = slots[index];
    if (slot != null && Arrays.equals(field, from, to, slot, SLOT_HEADER, SLOT_HEADER + slot[0])) {
      key.writeBytes(slot, keyStart, keyStart + slot[1]);
      return;
    }
    collator.getRawCollationKey(decoder.decode(field, from, to).toString(), collationKey);
    int keyLength = collationKey.size - 1; // Without ICU's final zero.
    key.writeBytes(collationKey.bytes, 0, keyLength);
    if (keyStart + keyLength <= SLOT_BYTES) {
      if (slot == null) {
        slot = new byte[SLOT_BYTES];
        slots[index] = slot;
      }
      slot[0] = (byte) (to - from);
      slot[1] = (byte) keyLength;
      System.arraycopy(field, from, slot, SLOT_HEADER, to - from);
      System.arraycopy(collationKey.bytes, 0, slot, keyStart, keyLength);
    }
  }

  private static int slotIndex(byte[] field, int from, int to) {
    int hash = 0;
    for (int at = from; at < to; at++) {
      hash = 31 * hash + field[at];
    }
    return (hash * 0x9E3779B9) >>> (32 - SLOT_BITS);
  }
}
