package dev.sortjobs.api.internal.types;

import dev.sortjobs.api.KeyReader;
import dev.sortjobs.api.KeyType;
import dev.sortjobs.api.KeyWriter;
import java.util.HexFormat;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Text in a language's order. Only {@link CollationKeys} touches ICU, which may be absent. */
public final class CollatedType extends SpelledType {
  private static final long serialVersionUID = 1L;

  private final String languageTag;
  private transient @Nullable CollationKeys keys;

  private CollatedType(String languageTag) {
    this.languageTag = languageTag;
  }

  /** Returns the type, having checked that ICU is present and knows the language. */
  public static KeyType of(Locale locale) {
    CollatedType type = new CollatedType(locale.toLanguageTag());
    type.requireIcu();
    CollationKeys.checkKnown(locale);
    return type;
  }

  private void requireIcu() {
    try {
      Class.forName("com.ibm.icu.text.Collator", false, CollatedType.class.getClassLoader());
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException(
          "The type " + name() + " needs ICU4J: add com.ibm.icu:icu4j to the class path", e);
    }
  }

  @Override
  public void encode(byte[] field, int from, int to, KeyWriter key) {
    if (keys == null) {
      requireIcu();
      keys = new CollationKeys(languageTag, charset());
    }
    keys.encode(field, from, to, key);
  }

  /** A collation key does not hold its text. */
  @Override
  public String show(KeyReader value) {
    return "collation key " + HexFormat.of().formatHex(value.readBytes());
  }

  @Override
  SpelledType copy() {
    return new CollatedType(languageTag);
  }

  @Override
  public String name() {
    return "collate(" + languageTag + ")";
  }
}
