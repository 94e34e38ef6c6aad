package dev.sortjobs.api.internal;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;

/**
 * Steps through text in a charset such as GBK or Shift-JIS, where the second byte of a character
 * may look like a separator. The four-byte characters of GB18030 are two steps.
 */
final class DoubleByteCharacters {
  private final CharsetDecoder decoder;

  /** For each pair of bytes whose first is not ASCII, the step, or 0 until it is first needed. */
  private final byte[] steps = new byte[1 << 15];

  DoubleByteCharacters(Charset charset) {
    this.decoder = charset.newDecoder();
  }

  /** Returns 2 if the byte here and the next belong to one character, or else 1. */
  int step(byte[] bytes, int at) {
    if (bytes[at] >= 0) {
      return 1;
    }
    int pair = (bytes[at] & 0x7F) << 8 | (bytes[at + 1] & 0xFF);
    if (steps[pair] == 0) {
      steps[pair] = (byte) (belongTogether(bytes, at) ? 2 : 1);
    }
    return steps[pair];
  }

  private boolean belongTogether(byte[] bytes, int at) {
    CharBuffer decoded = CharBuffer.allocate(2);
    CoderResult first = decoder.reset().decode(ByteBuffer.wrap(bytes, at, 1), decoded, false);
    if (first.isError() || decoded.position() > 0 || (bytes[at + 1] & 0xFF) < '0') {
      return false;
    }
    CoderResult both = decoder.reset().decode(ByteBuffer.wrap(bytes, at, 2), decoded, false);
    return !both.isError() || (both.length() == 2 && bytes[at + 1] < 0);
  }
}
