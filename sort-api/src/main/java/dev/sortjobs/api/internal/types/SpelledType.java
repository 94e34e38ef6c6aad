package dev.sortjobs.api.internal.types;

import dev.sortjobs.api.KeyType;
import dev.sortjobs.api.Spelling;
import java.nio.charset.Charset;

/** A type that depends on how its file is spelled: by default UTF-8, with a decimal point. */
abstract class SpelledType implements KeyType {
  private static final long serialVersionUID = 1L;

  private String charsetName = "UTF-8";
  private boolean decimalComma;

  /** Returns the same type with buffers of its own. */
  abstract SpelledType copy();

  @Override
  public final KeyType forSpelling(Spelling spelling) {
    SpelledType copy = copy();
    copy.charsetName = spelling.charset().name();
    copy.decimalComma = spelling.decimalComma();
    return copy;
  }

  final Charset charset() {
    return Charset.forName(charsetName);
  }

  final boolean decimalComma() {
    return decimalComma;
  }

  @Override
  public final String toString() {
    return name();
  }
}
