package dev.sortjobs.api.internal;

import com.google.common.base.CharMatcher;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;

/** Compares the names of columns as people do: case, outer spaces and Unicode form aside. */
public final class ColumnNames {
  private static final int SHOWN_CHARACTERS = 2000;

  private ColumnNames() {}

  /** Returns the columns with exactly this name, or else those that are {@link #alike}. */
  static List<Integer> find(List<String> names, String name) {
    List<Integer> exact = new ArrayList<>();
    List<Integer> loose = new ArrayList<>();
    for (int column = 0; column < names.size(); column++) {
      if (names.get(column).equals(name)) {
        exact.add(column);
      } else if (alike(names.get(column), name)) {
        loose.add(column);
      }
    }
    return exact.isEmpty() ? loose : exact;
  }

  /** Returns whether two headers name the same columns in the same order. */
  public static boolean same(List<String> left, List<String> right) {
    for (int column = 0; column < Math.max(left.size(), right.size()); column++) {
      if (!alike(
          column < left.size() ? left.get(column) : "",
          column < right.size() ? right.get(column) : "")) {
        return false;
      }
    }
    return true;
  }

  /** Lists names for a message. */
  public static String show(List<String> names) {
    return Excerpts.of(String.join(", ", names), SHOWN_CHARACTERS);
  }

  private static boolean alike(String left, String right) {
    return plain(left).equalsIgnoreCase(plain(right));
  }

  private static String plain(String name) {
    return Normalizer.normalize(
        CharMatcher.whitespace().trimAndCollapseFrom(name, ' '), Normalizer.Form.NFC);
  }
}
