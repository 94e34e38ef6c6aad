package dev.sortjobs.api.internal;

import dev.sortjobs.api.KeyType;
import dev.sortjobs.api.KeyWriter;

/** Bytes as they are. */
public final class TextType implements KeyType {
  private static final long serialVersionUID = 1L;

  @Override
  public void encode(byte[] field, int from, int to, KeyWriter key) {
    key.writeBytes(field, from, to);
  }

  @Override
  public String name() {
    return "text";
  }
}
