package dev.sortjobs.api;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.common.collect.ObjectArrays;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How files divide into records and columns. Immutable: each method returns a new format. */
public final class RecordFormat implements Serializable {
  /** The most bytes that a record may have: 31 MiB, so that it also fits in a key. */
  public static final int MAX_RECORD_BYTES = 31 << 20;

  private static final long serialVersionUID = 1L;
  private static final String STRUCTURE_CHARACTERS = "\r\n\t \",;|09azAZ";

  /** The kinds of file. */
  public enum Kind {
    /**
     * CSV for {@code .csv} (also compressed), what its manifest says for a sort's output, or TSV.
     */
    BY_EXTENSION,
    /** Lines with separated columns, where a quote is an ordinary character. */
    TSV,
    /** Separated columns that may be quoted, and may then hold separators and line breaks. */
    CSV,
    /** Lines with no columns. */
    LINES,
    /** Binary records of one length, with nothing between them. */
    FIXED_LENGTH
  }

  private Kind kind;
  private @Nullable String separator;
  private int recordLength;
  private boolean header;
  private boolean headerInEveryPart;
  private String charset = "UTF-8";
  private boolean decimalComma;
  private String[] nullMarkers = new String[0];

  private RecordFormat(Kind kind) {
    this.kind = kind;
  }

  /** The default: see {@link Kind#BY_EXTENSION}. */
  public static RecordFormat byExtension() {
    return new RecordFormat(Kind.BY_EXTENSION);
  }

  /** Unquoted columns, by default separated by tabs. */
  public static RecordFormat tsv() {
    return new RecordFormat(Kind.TSV);
  }

  /** Columns that may be quoted, by default separated by commas. */
  public static RecordFormat csv() {
    return new RecordFormat(Kind.CSV);
  }

  /** Lines with no columns, for keys by byte position or the whole line. Blank lines are kept. */
  public static RecordFormat lines() {
    return new RecordFormat(Kind.LINES);
  }

  /** Binary records of this many bytes each. */
  public static RecordFormat fixedLength(int bytes) {
    checkArgument(
        bytes >= 1 && bytes <= MAX_RECORD_BYTES,
        "A record's length must be from 1 byte to 31 MiB, but got %s",
        bytes);
    RecordFormat format = new RecordFormat(Kind.FIXED_LENGTH);
    format.recordLength = bytes;
    return format;
  }

  /** Sets the text between columns, of one or more characters. */
  public RecordFormat separator(String text) {
    checkArgument(
        !text.isEmpty() && !text.contains("\n") && !text.contains("\r") && !text.contains("\""),
        "A separator must not be empty or hold a line break or a quote, but got '%s'",
        text);
    return withSeparator(text);
  }

  /** Separates columns by runs of spaces and tabs, ignoring those that start a line. */
  public RecordFormat separatedByBlanks() {
    return withSeparator("");
  }

  /** Declares a header in each file, which a key by name implies. It tops the first part. */
  public RecordFormat header() {
    checkArgument(kind != Kind.FIXED_LENGTH, "Fixed-length records cannot have a header");
    RecordFormat format = copy();
    format.header = true;
    return format;
  }

  /** Declares a header, and writes it at the top of every part. */
  public RecordFormat headerInEveryPart() {
    RecordFormat format = header();
    format.headerInEveryPart = true;
    return format;
  }

  /** Sets the charset, by default UTF-8. It must keep ASCII as it is, which UTF-16 does not. */
  public RecordFormat charset(Charset charset) {
    checkArgument(
        charset.canEncode()
            && !charset.name().contains("2022")
            && Arrays.equals(
                STRUCTURE_CHARACTERS.getBytes(charset), STRUCTURE_CHARACTERS.getBytes(US_ASCII)),
        "The charset %s is not supported, because records are divided on ASCII bytes."
            + " Convert the file to UTF-8 first",
        charset);
    RecordFormat format = copy();
    format.charset = charset.name();
    return format.checkSeparator();
  }

  /** Reads numbers as 1.200,50 instead of 1,200.50. */
  public RecordFormat decimalComma() {
    RecordFormat format = copy();
    format.decimalComma = true;
    return format;
  }

  /** Adds spellings of a missing value for every key. See also {@link Key#nullIf}. */
  public RecordFormat nullIf(String... markers) {
    RecordFormat format = copy();
    format.nullMarkers = ObjectArrays.concat(nullMarkers, markers, String.class);
    return format;
  }

  /** Returns this format with whatever it leaves at its default taken from another. */
  public RecordFormat orElse(RecordFormat defaults) {
    RecordFormat format = copy();
    if (kind == Kind.BY_EXTENSION) {
      format.kind = defaults.kind;
      format.recordLength = defaults.recordLength;
    }
    format.separator = separator != null ? separator : defaults.separator;
    format.header = header || defaults.header;
    format.charset = charset.equals("UTF-8") ? defaults.charset : charset;
    format.decimalComma = decimalComma || defaults.decimalComma;
    return format;
  }

  /** Returns the kind of file. */
  public Kind kind() {
    return kind;
  }

  /** Returns the separator if one was set; the empty text stands for runs of blanks. */
  public Optional<String> declaredSeparator() {
    return Optional.ofNullable(separator);
  }

  /** Returns the length of a fixed-length record, or 0. */
  public int recordLength() {
    return recordLength;
  }

  /** Returns whether a header was declared. */
  public boolean hasHeader() {
    return header;
  }

  /** Returns whether every part gets the header. */
  public boolean hasHeaderInEveryPart() {
    return headerInEveryPart;
  }

  /** Returns the charset and the spelling of numbers. */
  public Spelling spelling() {
    return new Spelling(Charset.forName(charset), decimalComma);
  }

  /** Returns the spellings given to {@link #nullIf}. */
  public List<String> nullMarkers() {
    return List.of(nullMarkers);
  }

  private RecordFormat withSeparator(String text) {
    checkArgument(
        kind != Kind.LINES && kind != Kind.FIXED_LENGTH,
        "The format %s has no columns, so it takes no separator: use TSV or CSV",
        kind);
    RecordFormat format = copy();
    format.separator = text;
    return format.checkSeparator();
  }

  private RecordFormat checkSeparator() {
    checkArgument(
        separator == null || Charset.forName(charset).newEncoder().canEncode(separator),
        "The separator '%s' cannot be written in %s",
        separator,
        charset);
    return this;
  }

  private RecordFormat copy() {
    RecordFormat format = new RecordFormat(kind);
    format.separator = separator;
    format.recordLength = recordLength;
    format.header = header;
    format.headerInEveryPart = headerInEveryPart;
    format.charset = charset;
    format.decimalComma = decimalComma;
    format.nullMarkers = nullMarkers;
    return format;
  }
}
