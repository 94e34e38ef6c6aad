package dev.sortjobs.api.internal.types;

import java.time.ZoneOffset;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.util.Map;

/**
 * Reads the pattern letter z as a fixed offset. The formatter's own z picks a region instead: it
 * puts BST in Bougainville, and cannot tell 1:30 EDT from 1:30 EST on the night that has both.
 */
final class ZoneAbbreviations {
  /** Names and their hours from UTC. CST is the American one, as in mail headers. */
  private static final String OFFSETS =
      "UTC=+0 GMT=+0 Z=+0 EST=-5 EDT=-4 CST=-6 CDT=-5 MST=-7 MDT=-6 PST=-8 PDT=-7 AKST=-9 AKDT=-8"
          + " HST=-10 WET=+0 WEST=+1 BST=+1 CET=+1 CEST=+2 EET=+2 EEST=+3 MSK=+3 HKT=+8 SGT=+8"
          + " JST=+9 KST=+9 AEST=+10 AEDT=+11 NZST=+12 NZDT=+13";

  private ZoneAbbreviations() {}

  static void appendTo(DateTimeFormatterBuilder builder) {
    // One section for each name, since a table of texts holds only one name for an offset.
    for (String entry : OFFSETS.split(" ", -1)) {
      String[] nameAndHours = entry.split("=", -1);
      long seconds = ZoneOffset.of(nameAndHours[1]).getTotalSeconds();
      builder
          .optionalStart()
          .appendText(ChronoField.OFFSET_SECONDS, Map.of(seconds, nameAndHours[0]))
          .optionalEnd();
    }
  }
}
