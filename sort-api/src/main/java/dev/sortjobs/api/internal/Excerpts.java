package dev.sortjobs.api.internal;

import java.nio.charset.Charset;
import java.util.HexFormat;

/** Shortens a file's content for a message, which stays on one line. */
public final class Excerpts {
  private static final int SHOWN_CHARACTERS = 80;

  private Excerpts() {}

  public static String of(byte[] bytes, int from, int to, Charset charset) {
    int length = Math.min(to - from, 4 * (SHOWN_CHARACTERS + 1));
    return of(new String(bytes, from, length, charset), SHOWN_CHARACTERS);
  }

  public static String of(String text, int mostCharacters) {
    StringBuilder shown = new StringBuilder();
    for (int at = 0; at < text.length(); at++) {
      char character = text.charAt(at);
      if (at >= mostCharacters && !Character.isLowSurrogate(character)) {
        return shown + "...";
      } else if (character == '\t') {
        shown.append("\\t");
      } else if (character == '\n') {
        shown.append("\\n");
      } else if (Character.isISOControl(character)) {
        shown.append("\\x").append(HexFormat.of().toHexDigits((byte) character));
      } else {
        shown.append(character);
      }
    }
    return shown.toString();
  }
}
