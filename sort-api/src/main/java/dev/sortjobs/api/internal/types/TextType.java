package dev.sortjobs.api.internal.types;

import dev.sortjobs.api.KeyReader;
import dev.sortjobs.api.KeyWriter;

/** Bytes as they are. */
public final class TextType extends SpelledType {
  private static final long serialVersionUID = 1L;

  @Override
  public void encode(byte[] field, int from, int to, KeyWriter key) {
    key.writeBytes(field, from, to);
  }

  @Override
  public String show(KeyReader value) {
    return new String(value.readBytes(), charset());
  }

  @Override
  SpelledType copy() {
    return new TextType();
  }

  @Override
  public String name() {
    return "text";
  }
}
