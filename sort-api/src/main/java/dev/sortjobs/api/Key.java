package dev.sortjobs.api;

import com.google.common.collect.ImmutableList;
import dev.sortjobs.api.internal.KeyPlace;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/**
 * One key of a record: where its value stands, its type, its direction and the place of missing
 * values. Start with {@link Keys}. By default a key is text, ascends and puts missing values last.
 * Immutable: each method returns a new key.
 */
public final class Key implements Serializable {
  private static final long serialVersionUID = 1L;

  private final KeyPlace place;
  private final KeyType type;
  private final boolean descending;
  private final boolean nullsFirst;
  private final String[] nullMarkers;

  Key(KeyPlace place) {
    this(place, KeyTypes.text(), false, false, new String[0]);
  }

  private Key(
      KeyPlace place, KeyType type, boolean descending, boolean nullsFirst, String[] nullMarkers) {
    this.place = place;
    this.type = type;
    this.descending = descending;
    this.nullsFirst = nullsFirst;
    this.nullMarkers = nullMarkers;
  }

  /** Reads the value as a type from {@link KeyTypes}, or one of your own. */
  public Key as(KeyType type) {
    return new Key(place, Objects.requireNonNull(type), descending, nullsFirst, nullMarkers);
  }

  /** Reads the value as {@link KeyTypes#text()}, the default. */
  public Key asText() {
    return as(KeyTypes.text());
  }

  /** Reads the value as {@link KeyTypes#longs()}. */
  public Key asLong() {
    return as(KeyTypes.longs());
  }

  /** Reads the value as {@link KeyTypes#doubles()}. */
  public Key asDouble() {
    return as(KeyTypes.doubles());
  }

  /** Reads the value as {@link KeyTypes#decimals()}. */
  public Key asDecimal() {
    return as(KeyTypes.decimals());
  }

  /** Reads the value as {@link KeyTypes#dates()}. */
  public Key asDate() {
    return as(KeyTypes.dates());
  }

  /** Reads the value as {@link KeyTypes#dates(String)}. */
  public Key asDate(String pattern) {
    return as(KeyTypes.dates(pattern));
  }

  /** Reads the value as {@link KeyTypes#years()}. */
  public Key asYear() {
    return as(KeyTypes.years());
  }

  /** Reads the value as {@link KeyTypes#years(String)}. */
  public Key asYear(String pattern) {
    return as(KeyTypes.years(pattern));
  }

  /** Reads the value as {@link KeyTypes#months()}. */
  public Key asMonth() {
    return as(KeyTypes.months());
  }

  /** Reads the value as {@link KeyTypes#months(String)}. */
  public Key asMonth(String pattern) {
    return as(KeyTypes.months(pattern));
  }

  /** Reads the value as {@link KeyTypes#days()}. */
  public Key asDay() {
    return as(KeyTypes.days());
  }

  /** Reads the value as {@link KeyTypes#days(String)}. */
  public Key asDay(String pattern) {
    return as(KeyTypes.days(pattern));
  }

  /** Reads the value as {@link KeyTypes#caseless()}. */
  public Key ignoringCase() {
    return as(KeyTypes.caseless());
  }

  /** Reads the value as {@link KeyTypes#natural()}. */
  public Key asNatural() {
    return as(KeyTypes.natural());
  }

  /** Reads the value as {@link KeyTypes#collated(Locale)}. */
  public Key collated(Locale locale) {
    return as(KeyTypes.collated(locale));
  }

  /** Puts the largest value first. Missing values stay where they are. */
  public Key descending() {
    return new Key(place, type, true, nullsFirst, nullMarkers);
  }

  /** Puts missing values first instead of last, in either direction. */
  public Key nullsFirst() {
    return new Key(place, type, descending, true, nullMarkers);
  }

  /** Adds spellings of a missing value, such as {@code +9999}. Spaces around one don't matter. */
  public Key nullIf(String... markers) {
    List<String> all = ImmutableList.<String>builder().add(nullMarkers).add(markers).build();
    return new Key(place, type, descending, nullsFirst, all.toArray(new String[0]));
  }

  /** Internal: where the value stands. */
  public KeyPlace place() {
    return place;
  }

  /** Returns the type. */
  public KeyType type() {
    return type;
  }

  /** Returns whether the largest value comes first. */
  public boolean isDescending() {
    return descending;
  }

  /** Returns whether missing values come first. */
  public boolean isNullsFirst() {
    return nullsFirst;
  }

  /** Returns the spellings given to {@link #nullIf}. */
  public List<String> nullMarkers() {
    return List.of(nullMarkers);
  }

  /** Describes the key for people, such as {@code column 2 as long, descending}. */
  @Override
  public String toString() {
    return place
        + " as "
        + type.name()
        + (descending ? ", descending" : "")
        + (nullsFirst ? ", nulls first" : "");
  }
}
