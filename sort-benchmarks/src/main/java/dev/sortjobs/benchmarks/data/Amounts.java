package dev.sortjobs.benchmarks.data;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads amounts such as {@code 500MB} and {@code 4g} as bytes. */
public final class Amounts {
  private static final Pattern AMOUNT = Pattern.compile("(\\d+(?:\\.\\d+)?)([kmg])b?");

  private Amounts() {}

  /** In powers of 1000. */
  public static long ofData(String amount) {
    return bytes(amount, 1000);
  }

  /** In powers of 1024, as the JVM counts. */
  public static long ofMemory(String amount) {
    return bytes(amount, 1024);
  }

  private static long bytes(String amount, int unit) {
    Matcher matcher = AMOUNT.matcher(amount.toLowerCase(Locale.ROOT));
    checkArgument(matcher.matches(), "'%s' is not an amount such as 500MB or 4g", amount);
    int power = "kmg".indexOf(matcher.group(2)) + 1;
    return Math.round(Double.parseDouble(matcher.group(1)) * Math.pow(unit, power));
  }
}
