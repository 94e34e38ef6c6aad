package dev.sortjobs.api.internal.types;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;

/** Decodes fields, giving each invalid byte a lone surrogate of its own so that none collapse. */
final class LosslessDecoder {
  private final CharsetDecoder decoder;
  private ByteBuffer input = ByteBuffer.allocate(0);
  private CharBuffer output = CharBuffer.allocate(0);

  LosslessDecoder(Charset charset) {
    decoder = charset.newDecoder();
  }

  /** Returns the characters, from index 0 of a buffer that the next call reuses. */
  CharBuffer decode(byte[] field, int from, int to) {
    if (input.array() != field) {
      input = ByteBuffer.wrap(field);
    }
    input.limit(to).position(from);
    int room = (to - from) * (int) Math.ceil(decoder.maxCharsPerByte());
    if (output.capacity() < room) {
      output = CharBuffer.allocate(room + 64);
    }
    output.clear();
    decoder.reset();
    while (decoder.decode(input, output, true).isError()) {
      output.put((char) (Character.MIN_LOW_SURROGATE + (input.get() & 0xFF)));
    }
    decoder.flush(output);
    return output.flip();
  }
}
