package dev.sortjobs.hadoop.cli;

import static com.google.common.base.Preconditions.checkArgument;

import dev.sortjobs.api.Key;
import dev.sortjobs.api.Keys;
import dev.sortjobs.api.RecordFormat;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how to read records and their keys. */
final class RecordOptions {
  @Option(
      names = "--key",
      paramLabel = "KEY",
      description = {
        "A key, as COLUMN[:TYPE][:desc][:nulls-first]. Repeat it for more. By default, the whole record.",
        "COLUMN is a number from 1, a header name, or @FROM-TO for byte positions.",
        "TYPE is text, caseless, natural, collate(LANGUAGE), long, double, decimal, date, date(PATTERN), year, month or day."
      })
  List<String> keys = new ArrayList<>();

  @Option(
      names = "--group-by",
      paramLabel = "KEY",
      description =
          "A key whose records stay together, ordered by the other keys. Repeat it for more.")
  List<String> groupKeys = new ArrayList<>();

  @Option(
      names = "-k",
      paramLabel = "FROM[,TO]",
      description =
          "A key as GNU sort spells it, such as -k2,2nr. Its flags are b, d, f, h, i, n and r.")
  List<String> gnuKeys = new ArrayList<>();

  @Option(names = "-n", description = "As in GNU sort: the flag n for each -k with no flags.")
  boolean numeric;

  @Option(names = "-r", description = "As in GNU sort: the flag r for each -k with no flags.")
  boolean reverse;

  @Option(
      names = {"--separator", "-t"},
      paramLabel = "TEXT",
      description = "What stands between columns; also 'tab', or 'blanks' for runs of them.")
  @Nullable String separator;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "tsv, csv, lines or fixed:BYTES. By default csv for .csv files, and else tsv.")
  @Nullable String format;

  @Option(names = "--header", description = "Each file has a header. A key by name implies it.")
  boolean header;

  @Option(names = "--header-in-every-part", description = "Write the header into every part.")
  boolean headerInEveryPart;

  @Option(names = "--charset", paramLabel = "NAME", description = "By default, UTF-8.")
  @Nullable Charset charset;

  @Option(names = "--decimal-comma", description = "Numbers are written as 1.200,50.")
  boolean decimalComma;

  @Option(names = "--null", paramLabel = "TEXT", description = "A spelling of a missing value.")
  List<String> nullMarkers = new ArrayList<>();

  Key[] groupKeys() {
    return groupKeys.stream().map(Keys::parse).toArray(Key[]::new);
  }

  Key[] orderKeys() {
    if (!hasGnuKeys()) {
      return keys.stream().map(Keys::parse).toArray(Key[]::new);
    }
    checkArgument(
        keys.isEmpty(), "--key cannot be mixed with -k, -n or -r: write KEY:long or KEY:desc");
    checkArgument(
        !groupKeys.isEmpty() || (!decimalComma && nullMarkers.isEmpty()),
        "--decimal-comma and --null are for --key, and mean nothing to -k, -n or -r");
    String flags = (numeric ? "n" : "") + (reverse ? "r" : "");
    String between = "".equals(separator()) ? null : separator();
    return (gnuKeys.isEmpty() ? List.of("1") : gnuKeys)
        .stream()
            .map(key -> Keys.gnu(key.matches("[0-9.,]*") ? key + flags : key, between))
            .toArray(Key[]::new);
  }

  RecordFormat format() {
    RecordFormat result = kind();
    String between = separator();
    if (between != null && (hasColumns() || !hasGnuKeys())) {
      result = between.isEmpty() ? result.separatedByBlanks() : result.separator(between);
    }
    result = header ? result.header() : result;
    result = headerInEveryPart ? result.headerInEveryPart() : result;
    result = charset != null ? result.charset(charset) : result;
    result = decimalComma ? result.decimalComma() : result;
    return result.nullIf(nullMarkers.toArray(new String[0]));
  }

  private RecordFormat kind() {
    if (format == null) {
      return hasColumns() ? RecordFormat.byExtension() : RecordFormat.lines();
    } else if (format.matches("fixed:\\d{1,9}")) {
      return RecordFormat.fixedLength(Integer.parseInt(format.substring("fixed:".length())));
    }
    return switch (format.toLowerCase(Locale.ROOT)) {
      case "tsv" -> RecordFormat.tsv();
      case "csv" -> RecordFormat.csv();
      case "lines" -> RecordFormat.lines();
      default ->
          throw new IllegalArgumentException(
              "--format must be tsv, csv, lines or fixed:BYTES, but got '" + format + "'");
    };
  }

  /** GNU sort's keys find their own fields in a line, and know nothing of quotes or blank rows. */
  private boolean hasColumns() {
    return format != null
        ? !format.equalsIgnoreCase("lines")
        : !hasGnuKeys() || !groupKeys.isEmpty();
  }

  private boolean hasGnuKeys() {
    return !gnuKeys.isEmpty() || numeric || reverse;
  }

  /** Returns the separator, with the empty text for runs of blanks. */
  private @Nullable String separator() {
    if (separator == null) {
      return null;
    }
    checkArgument(!separator.isEmpty(), "The separator must not be empty");
    return switch (separator) {
      case "tab", "\\t" -> "\t";
      case "blanks" -> "";
      default -> separator;
    };
  }
}
