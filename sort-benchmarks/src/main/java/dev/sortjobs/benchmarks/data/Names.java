package dev.sortjobs.benchmarks.data;

import java.util.EnumSet;
import java.util.Locale;

/** Spells constants as the command line and the reports do: {@code gnu-sort}. */
public final class Names {
  private Names() {}

  public static String of(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public static <E extends Enum<E>> E parse(Class<E> type, String name) {
    EnumSet<E> all = EnumSet.allOf(type);
    return all.stream()
        .filter(constant -> of(constant).equals(name))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("'" + name + "' is none of " + all));
  }
}
