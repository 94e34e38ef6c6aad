package dev.sortjobs.api.internal.types;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
import com.google.common.primitives.Ints;
import dev.sortjobs.api.KeyReader;
import dev.sortjobs.api.KeyType;
import dev.sortjobs.api.KeyWriter;
import dev.sortjobs.api.Spelling;
import dev.sortjobs.api.internal.Bytes;
import java.math.BigDecimal;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Cuts a key out of a whole record and orders it as {@code LC_ALL=C sort -k} does. */
public final class GnuType extends SpelledType {
  private static final long serialVersionUID = 1L;

  private static final String SEPARATOR_LABEL = " t=";
  private static final String POSITION = "(\\d+)(?:\\.(\\d+))?([A-Za-z]*)";
  private static final Pattern SPEC = Pattern.compile(POSITION + "(?:," + POSITION + ")?");
  private static final int BLANKS = Integer.MIN_VALUE;
  private static final String UNITS = "KMGTPEZY";

  /** A unit outranks any digits, so each adds more to the exponent than a record has digits. */
  private static final int UNIT_EXPONENT = 200_000_000;

  private final String spec;
  private final @Nullable String separatorText;
  private final int separator;
  private final int firstField;
  private final int firstByte;
  private final boolean skipsFirstBlanks;

  /** From 1, or 0 for the end of the record. */
  private final int lastField;

  /** From 1, or 0 for the end of the field. */
  private final int lastByte;

  private final boolean skipsLastBlanks;
  private final boolean numeric;
  private final boolean withUnits;
  private final boolean foldsCase;
  private final boolean dictionary;
  private final boolean printable;

  private transient @Nullable DecimalDigits digits;
  private transient byte @Nullable [] kept;

  /** Creates the type. The flag r is left to the caller: direction belongs to the key. */
  public GnuType(String spec, @Nullable String separator) {
    Matcher parts = SPEC.matcher(spec);
    checkArgument(parts.matches(), "Write FIELD[.BYTE][FLAGS][,FIELD[.BYTE][FLAGS]], like 2,2nr");
    String lastFlags = parts.group(6) == null ? "" : parts.group(6);
    String flags = parts.group(3) + lastFlags;
    for (int at = 0; at < flags.length(); at++) {
      char flag = flags.charAt(at);
      checkArgument(
          "bdfhinr".indexOf(flag) >= 0,
          "The flag '%s' is not supported; the flags are b, d, f, h, i, n and r%s",
          flag,
          flag == 'g' ? ". Try the type double" : flag == 'V' ? ". Try the type natural" : "");
    }
    this.spec = spec.replace("r", "");
    this.separatorText = separator;
    this.separator = separatorByte(separator);
    firstField = position(parts.group(1), 1);
    firstByte = position(parts.group(2), 1);
    lastField = position(parts.group(4), 0);
    lastByte = position(parts.group(5), 0);
    checkArgument(
        firstField > 0 && firstByte > 0 && (lastField > 0 || parts.group(4) == null),
        "Fields and bytes are numbered from 1");
    skipsFirstBlanks = parts.group(3).contains("b");
    skipsLastBlanks = lastFlags.contains("b");
    withUnits = flags.contains("h");
    numeric = withUnits || flags.contains("n");
    foldsCase = flags.contains("f");
    dictionary = flags.contains("d");
    printable = flags.contains("i");
    checkArgument(!(withUnits && flags.contains("n")), "The flags h and n exclude each other");
    checkArgument(!(numeric && (dictionary || printable)), "The flags d and i exclude h and n");
  }

  /** Returns the type whose {@link #name()} has this text in its parentheses. */
  public static KeyType named(String argument) {
    int label = argument.indexOf(SEPARATOR_LABEL);
    String spec = label < 0 ? argument : argument.substring(0, label);
    KeyType type =
        new GnuType(spec, label < 0 ? null : argument.substring(label + SEPARATOR_LABEL.length()));
    checkArgument(!spec.contains("r"), "A type has no direction: write desc instead of the flag r");
    return type;
  }

  /** Returns the character between fields: for blanks, a tab. */
  public char separator() {
    return separator == BLANKS ? '\t' : (char) separator;
  }

  private static int position(@Nullable String number, int otherwise) {
    return number == null
        ? otherwise
        : Objects.requireNonNullElse(Ints.tryParse(number), Integer.MAX_VALUE);
  }

  private static int separatorByte(@Nullable String separator) {
    if (separator == null) {
      return BLANKS;
    }
    String character = separator.replace("\\0", "\0").replace("\\t", "\t");
    checkArgument(
        character.length() == 1 && character.charAt(0) < 0x80,
        "The separator must be one ASCII character, but got '%s'",
        separator);
    return character.charAt(0);
  }

  @Override
  public void encode(byte[] record, int from, int to, KeyWriter key) {
    int start = startOfField(record, from, to, firstField);
    start = skipsFirstBlanks ? skipBlanks(record, start, to) : start;
    start += Math.min(firstByte - 1, to - start);
    int end = to;
    if (lastField > 0) {
      end = startOfField(record, from, to, lastField);
      if (lastByte == 0) {
        end = endOfField(record, end, to);
      } else {
        end = skipsLastBlanks ? skipBlanks(record, end, to) : end;
        end += Math.min(lastByte, to - end);
      }
    }
    encodeCut(record, start, Math.max(start, end), key);
  }

  private int startOfField(byte[] record, int from, int to, int number) {
    int at = from;
    for (int field = 1; field < number && at < to; field++) {
      at = endOfField(record, at, to);
      at += separator != BLANKS && at < to ? 1 : 0;
    }
    return at;
  }

  private int endOfField(byte[] record, int from, int to) {
    int at = separator == BLANKS ? skipBlanks(record, from, to) : from;
    while (at < to && (separator == BLANKS ? !isBlank(record[at]) : record[at] != separator)) {
      at++;
    }
    return at;
  }

  private static int skipBlanks(byte[] record, int from, int to) {
    int at = from;
    while (at < to && isBlank(record[at])) {
      at++;
    }
    return at;
  }

  private static boolean isBlank(int character) {
    return character == ' ' || character == '\t' || character == '\n';
  }

  private void encodeCut(byte[] record, int from, int to, KeyWriter key) {
    if (numeric) {
      encodeNumber(record, from, to, key);
    } else if (foldsCase || dictionary || printable) {
      kept = Bytes.withRoom(kept == null ? new byte[0] : kept, to - from);
      int length = 0;
      for (int at = from; at < to; at++) {
        if (counts(record[at])) {
          kept[length++] = folded(record[at]);
        }
      }
      key.writeBytes(kept, 0, length);
    } else {
      key.writeBytes(record, from, to);
    }
  }

  private boolean counts(byte character) {
    if (dictionary) {
      return isBlank(character)
          || ParsedType.isDigit(character)
          || Ascii.isLowerCase((char) (character | 0x20));
    }
    return !printable || (character >= ' ' && character <= '~');
  }

  private byte folded(byte character) {
    return foldsCase ? (byte) Ascii.toUpperCase((char) character) : character;
  }

  private void encodeNumber(byte[] record, int from, int to, KeyWriter key) {
    if (digits == null) {
      digits = new DecimalDigits();
    }
    int end = digits.readPrefix(record, skipBlanks(record, from, to), to);
    if (withUnits && end < to) {
      long unit = record[end] == 'k' ? 1 : UNITS.indexOf(folded(record[end])) + 1;
      digits.multiplyByPowerOfTen(unit * UNIT_EXPONENT);
    }
    digits.writeTo(key);
  }

  /** A bound or a value to look up is the key alone, not a record to cut it from. */
  @Override
  public void encodeValue(Object value, Spelling spelling, KeyWriter key) {
    if (numeric && value instanceof Number number) {
      key.writeDecimal(new BigDecimal(number.toString()));
      return;
    }
    KeyWriter asText = new KeyWriter();
    new TextType().encodeValue(value, spelling, asText);
    byte[] cut = asText.toKey().reader().readBytes();
    new GnuType(spec, separatorText).encodeCut(cut, 0, cut.length, key);
  }

  @Override
  public String show(KeyReader value) {
    if (!numeric) {
      return new String(value.readBytes(), charset());
    }
    BigDecimal number = value.readDecimal();
    int unit = Math.round((float) -number.scale() / UNIT_EXPONENT);
    return DecimalType.show(number.scaleByPowerOfTen(-unit * UNIT_EXPONENT))
        + (unit > 0 ? UNITS.substring(unit - 1, unit) : "");
  }

  @Override
  SpelledType copy() {
    return new GnuType(spec, separatorText);
  }

  @Override
  public String name() {
    return "gnu(" + spec + (separatorText == null ? "" : SEPARATOR_LABEL + separatorText) + ")";
  }
}
