package dev.sortjobs.api.internal.types;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.sortjobs.api.KeyReader;
import dev.sortjobs.api.KeyWriter;
import dev.sortjobs.api.internal.Bytes;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Text in which runs of digits compare as numbers. Leading zeros decide only between texts that are
 * otherwise equal, so different texts never share a key. docs/formats.md gives the bytes.
 */
public final class NaturalType extends SpelledType {
  private static final long serialVersionUID = 1L;

  private static final byte NUMBER = '0';
  private static final int LONG_COUNT = 0xFF;

  /** Keeps small counts clear of the bytes 0 and 1, which a key has to escape. */
  private static final int COUNT_BIAS = 2;

  private transient byte @Nullable [] buffer;

  @Override
  public void encode(byte[] field, int from, int to, KeyWriter key) {
    // At worst, every other byte is a number of one digit.
    byte[] target = Bytes.withRoom(buffer == null ? new byte[0] : buffer, 3 * (to - from) + 8);
    buffer = target;
    int length = 0;
    boolean hasZeros = false;
    for (int at = from; at < to; ) {
      if (ParsedType.isDigit(field[at])) {
        int end = ParsedType.endOfDigits(field, at, to);
        int start = endOfLeadingZeros(field, at, end);
        hasZeros |= start > at;
        target[length] = NUMBER;
        length = putCount(target, length + 1, end - start);
        System.arraycopy(field, start, target, length, end - start);
        length += end - start;
        at = end;
      } else {
        target[length++] = field[at];
        if (field[at++] == 0) {
          target[length++] = 1;
        }
      }
    }
    key.writeBytes(target, 0, hasZeros ? putZeroCounts(field, from, to, target, length) : length);
  }

  private static int putZeroCounts(byte[] field, int from, int to, byte[] target, int start) {
    target[start] = 0;
    target[start + 1] = 0;
    int length = start + 2;
    for (int at = from; at < to; ) {
      int end = ParsedType.endOfDigits(field, at, to);
      if (end > at) {
        length = putCount(target, length, endOfLeadingZeros(field, at, end) - at);
      }
      at = end + 1;
    }
    return length;
  }

  private static int endOfLeadingZeros(byte[] field, int from, int to) {
    int at = from;
    while (at < to - 1 && field[at] == '0') {
      at++;
    }
    return at;
  }

  private static int putCount(byte[] target, int at, int count) {
    if (count + COUNT_BIAS < LONG_COUNT) {
      target[at] = (byte) (count + COUNT_BIAS);
      return at + 1;
    }
    target[at] = (byte) LONG_COUNT;
    Bytes.putBigEndian(target, at + 1, (long) count << 32);
    return at + 5;
  }

  private static int takeCount(ByteBuffer source) {
    int first = source.get() & 0xFF;
    return first == LONG_COUNT ? source.getInt() : first - COUNT_BIAS;
  }

  @Override
  public String show(KeyReader value) {
    ByteBuffer source = ByteBuffer.wrap(value.readBytes());
    ByteArrayOutputStream bare = new ByteArrayOutputStream();
    List<Integer> numberStarts = new ArrayList<>();
    while (source.hasRemaining()) {
      byte next = source.get();
      if (next == NUMBER) {
        numberStarts.add(bare.size());
        for (int count = takeCount(source); count > 0; count--) {
          bare.write(source.get());
        }
      } else if (next == 0 && source.get() == 0) {
        break;
      } else {
        bare.write(next);
      }
    }
    byte[] withoutZeros = bare.toByteArray();
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    int copied = 0;
    for (int start : numberStarts) {
      text.write(withoutZeros, copied, start - copied);
      text.writeBytes("0".repeat(source.hasRemaining() ? takeCount(source) : 0).getBytes(US_ASCII));
      copied = start;
    }
    text.write(withoutZeros, copied, withoutZeros.length - copied);
    return text.toString(charset());
  }

  @Override
  SpelledType copy() {
    return new NaturalType();
  }

  @Override
  public String name() {
    return "natural";
  }
}
