package dev.sortjobs.api.internal.types;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sortjobs.api.KeyWriter;
import dev.sortjobs.api.internal.Bytes;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Text after Unicode's full case folding, as UTF-8. An invalid byte follows a byte 0xFF. */
public final class CaselessType extends SpelledType {
  private static final long serialVersionUID = 1L;

  /** The most bytes that one character folds to. */
  private static final int MAX_FOLDED_BYTES = 12;

  private transient @Nullable Folder folder;

  @Override
  public void encode(byte[] field, int from, int to, KeyWriter key) {
    if (folder == null) {
      folder = new Folder(charset());
    }
    int length = folder.fold(field, from, to);
    key.writeBytes(folder.folded, 0, length);
  }

  private static final class Folder {
    private final LosslessDecoder decoder;

    /** Each character's folded bytes, in pages of 256 that are made on first use. */
    private final byte[][][] pages = new byte[(Character.MAX_CODE_POINT >> 8) + 1][][];

    private byte[] folded = new byte[0];

    Folder(Charset charset) {
      decoder = new LosslessDecoder(charset);
    }

    int fold(byte[] field, int from, int to) {
      return tryFoldAscii(field, from, to) ? to - from : foldAny(decoder.decode(field, from, to));
    }

    private boolean tryFoldAscii(byte[] field, int from, int to) {
      folded = Bytes.withRoom(folded, to - from);
      int allBits = 0;
      for (int at = from; at < to; at++) {
        int character = field[at];
        allBits |= character;
        int upperCaseBit = ((('A' - 1 - character) & (character - 'Z' - 1)) >> 31) & 0x20;
        folded[at - from] = (byte) (character | upperCaseBit);
      }
      return allBits >= 0;
    }

    private int foldAny(CharBuffer text) {
      int length = 0;
      for (int at = 0; at < text.limit(); ) {
        int codePoint = Character.codePointAt(text.array(), at, text.limit());
        at += Character.charCount(codePoint);
        folded = Bytes.withRoom(folded, length + MAX_FOLDED_BYTES);
        for (byte part : lookUp(codePoint)) {
          folded[length++] = part;
        }
      }
      return length;
    }

    private byte[] lookUp(int codePoint) {
      if (pages[codePoint >> 8] == null) {
        pages[codePoint >> 8] = new byte[256][];
      }
      byte[][] page = pages[codePoint >> 8];
      if (page[codePoint & 0xFF] == null) {
        page[codePoint & 0xFF] = foldOne(codePoint);
      }
      return page[codePoint & 0xFF];
    }

    private static byte[] foldOne(int codePoint) {
      if (Character.getType(codePoint) == Character.SURROGATE) {
        return new byte[] {(byte) 0xFF, (byte) codePoint};
      }
      // Going through upper case joins ß with ss and ς with σ, but must not join ı with i.
      String lower = Character.toString(codePoint).toLowerCase(Locale.ROOT);
      return (codePoint == 'ı' ? lower : lower.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT))
          .getBytes(UTF_8);
    }
  }

  @Override
  SpelledType copy() {
    return new CaselessType();
  }

  @Override
  public String name() {
    return "caseless";
  }
}
