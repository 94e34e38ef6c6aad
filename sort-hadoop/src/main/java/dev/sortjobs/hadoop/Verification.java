package dev.sortjobs.hadoop;

import java.util.List;
import java.util.StringJoiner;

/**
 * What a verification that found no fault has shown.
 *
 * @param records in the output, not counting headers
 * @param checked what holds, in words
 * @param unchecked what could not be checked, and why
 */
public record Verification(long records, List<String> checked, List<String> unchecked) {
  /** Returns a report of a few lines. */
  @Override
  public String toString() {
    StringJoiner text = new StringJoiner("\n");
    text.add("Verified " + SortResult.counted(records, "record"));
    checked.forEach(fact -> text.add("  checked: " + fact));
    unchecked.forEach(gap -> text.add("  not checked: " + gap));
    return text.toString();
  }
}
