package dev.sortjobs.api.internal;

import dev.sortjobs.api.KeyType;
import dev.sortjobs.api.KeyWriter;
import java.nio.charset.StandardCharsets;

/** Whole numbers. */
public final class LongType implements KeyType {
  private static final long serialVersionUID = 1L;

  @Override
  public void encode(byte[] field, int from, int to, KeyWriter key) {
    if (from == to) {
      key.writeMissing();
    } else {
      key.writeLong(Long.parseLong(new String(field, from, to - from, StandardCharsets.US_ASCII)));
    }
  }

  @Override
  public String name() {
    return "long";
  }
}
