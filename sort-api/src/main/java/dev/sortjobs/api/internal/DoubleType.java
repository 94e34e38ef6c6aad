package dev.sortjobs.api.internal;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import dev.sortjobs.api.KeyType;
import dev.sortjobs.api.KeyWriter;

/** Floating-point numbers. */
public final class DoubleType implements KeyType {
  private static final long serialVersionUID = 1L;

  @Override
  public void encode(byte[] field, int from, int to, KeyWriter key) {
    if (from == to) {
      key.writeMissing();
    } else {
      key.writeDouble(JavaDoubleParser.parseDouble(field, from, to - from) + 0.0);
    }
  }

  @Override
  public String name() {
    return "double";
  }
}
