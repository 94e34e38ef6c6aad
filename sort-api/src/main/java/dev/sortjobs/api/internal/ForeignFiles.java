package dev.sortjobs.api.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;

import java.util.List;

/** Refuses files that dividing into lines on ASCII bytes would tear apart. */
final class ForeignFiles {
  private static final String CONVERT = ", which is not supported. Save or convert it as UTF-8";
  private static final String EXPORT = ". Unpack it, or export it as CSV";

  private static final List<Signature> SIGNATURES =
      List.of(
          new Signature("\377\376\0\0", "UTF-32" + CONVERT),
          new Signature("\0\0\376\377", "UTF-32" + CONVERT),
          new Signature("\377\376", "UTF-16" + CONVERT),
          new Signature("\376\377", "UTF-16" + CONVERT),
          new Signature("PK\3\4", "a ZIP archive or a workbook" + EXPORT),
          new Signature("\320\317\021\340", "an Excel workbook. Export it as CSV"),
          new Signature("PAR1\025", "Parquet. Export it as CSV"),
          new Signature("SEQ\6", "a SequenceFile. Read it with SequenceFileInputFormat"),
          new Signature("\037\213\010", "compressed with gzip. End its name in .gz"),
          new Signature("\3757zXZ\0", "compressed with xz. Unpack it"),
          new Signature("(\265/\375", "compressed with Zstandard. End its name in .zst"));

  private ForeignFiles() {}

  static void refuse(byte[] top) throws MalformedFileException {
    String bytes = new String(top, ISO_8859_1);
    for (Signature signature : SIGNATURES) {
      if (bytes.startsWith(signature.start())) {
        throw new MalformedFileException(0, "the file is " + signature.description());
      }
    }
    if (top.length % 2 == 0
        && bytes.indexOf(0) >= 0
        && (isUtf16(new String(top, UTF_16LE), bytes)
            || isUtf16(new String(top, UTF_16BE), bytes))) {
      throw new MalformedFileException(0, "the file is UTF-16 with no byte order mark" + CONVERT);
    }
  }

  /** Tells UTF-16 from text with NUL bytes, in which line feeds are not whole 16-bit units. */
  private static boolean isUtf16(String decoded, String bytes) {
    if (decoded.chars().anyMatch(unit -> unit < '\t')) {
      return false;
    }
    long lineFeeds = decoded.chars().filter(unit -> unit == '\n').count();
    long otherAscii = decoded.chars().filter(unit -> unit < 0x80).count() - lineFeeds;
    boolean linesAreUnits =
        lineFeeds > 1 && 2 * lineFeeds >= bytes.chars().filter(value -> value == '\n').count();
    boolean bytesAreAscii =
        bytes.chars().allMatch(value -> value == 0 || (value >= '\t' && value < 0x80));
    return otherAscii >= 2
        ? linesAreUnits || 4 * (otherAscii + lineFeeds) > 3L * decoded.length()
        : linesAreUnits && !bytesAreAscii;
  }

  private record Signature(String start, String description) {}
}
