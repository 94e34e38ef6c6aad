package dev.sortjobs.hadoop;

import static dev.sortjobs.api.Keys.column;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;

import dev.sortjobs.api.Groupings;
import dev.sortjobs.api.Key;
import dev.sortjobs.api.Numbering;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Function;

/** A random table and a random sort of it, with the result worked out by the JDK alone. */
final class RandomSort {
  enum Mode {
    PARTIAL,
    TOTAL,
    SECONDARY,
    HASHED
  }

  /** A line, and the value of each of its columns. */
  record Row(String line, List<Object> values) {}

  /** A line of the result, and what must lie in one part with it. */
  record Expected(String line, List<Object> group) {}

  private static final String[] LETTERS = {"a", "a", "b", "B", " ", "\0", "\1", "é", "Ａ", "😀"};
  private static final double[] DOUBLES = {
    0.0, -0.0, 1e-3, -1e300, Double.MIN_VALUE, Double.NaN, Double.NEGATIVE_INFINITY, 0.2, 0.7
  };
  private static final int TEXT = 0;
  private static final int LONG = 1;
  private static final int DOUBLE = 2;

  final Mode mode;
  final List<Row> rows = new ArrayList<>();
  private final Random random;
  private final List<Integer> columns = new ArrayList<>(List.of(0, 1, 2, 3, 4));
  private final List<Key> keys = new ArrayList<>();
  private Comparator<Row> order = comparing(row -> 0);
  private Function<Row, List<Object>> groupOf = this::keyOf;
  private final SortBuilder<?> builder;
  private final List<Object> description = new ArrayList<>();
  private boolean unique;
  private long limitPerGroup = Long.MAX_VALUE;
  private long limit = Long.MAX_VALUE;
  private Numbering numbering;

  RandomSort(Mode mode, int size, Random random) {
    this.mode = mode;
    this.random = random;
    int variety = 2 << random.nextInt(8);
    int hotPercent = random.nextBoolean() ? 0 : 70;
    for (int index = 0; index < size; index++) {
      rows.add(row(index, random.nextInt(100) < hotPercent ? new Random(7) : random, variety));
    }
    Collections.shuffle(columns, random);
    columns.subList(random.nextInt(isGrouped() ? 2 : 1, 4), columns.size()).clear();
    columns.forEach(this::addKey);
    Key[] all = keys.toArray(new Key[0]);
    builder =
        switch (mode) {
          case PARTIAL -> SortJobs.partial().orderBy(all);
          case TOTAL -> SortJobs.total().orderBy(all);
          case SECONDARY -> grouped(all);
          case HASHED -> grouped(all).hashed();
        };
  }

  SortBuilder<?> builder() {
    return builder;
  }

  boolean isOrdered() {
    return mode == Mode.TOTAL || mode == Mode.SECONDARY;
  }

  boolean isGrouped() {
    return mode == Mode.SECONDARY || mode == Mode.HASHED;
  }

  void unique() {
    unique = true;
    builder.unique();
    note("unique");
  }

  void limitPerGroup(long count) {
    limitPerGroup = count;
    ((SecondarySort) builder).limitPerGroup(count);
    note("limit per group " + count);
  }

  void limit(long count) {
    limit = count;
    ((OrderedSort<?>) builder).limit(count);
    note("limit " + count);
  }

  void number(Numbering kind) {
    numbering = kind;
    ((OrderedSort<?>) builder).numbering(kind);
    note(kind);
  }

  /** Adds to what a failure says of this sort. */
  <T> T note(T choice) {
    description.add(choice);
    return choice;
  }

  List<Expected> expected() {
    List<Expected> result = new ArrayList<>();
    Map<Object, List<List<Object>>> keysByScope = new HashMap<>();
    for (Row row : rows.stream().sorted(order).toList()) {
      List<List<Object>> earlier =
          keysByScope.computeIfAbsent(
              isGrouped() ? groupOf.apply(row) : "all", scope -> new ArrayList<>());
      if ((unique && earlier.contains(keyOf(row))) || earlier.size() == limitPerGroup) {
        continue;
      }
      earlier.add(keyOf(row));
      String line = row.line();
      if (numbering != null) {
        int number =
            switch (numbering) {
              case ROW_NUMBER -> earlier.size();
              case RANK -> earlier.indexOf(keyOf(row)) + 1;
              case DENSE_RANK -> new HashSet<>(earlier).size();
            };
        line = line.replaceFirst("\r?\n", "\t" + number + "$0");
      }
      result.add(new Expected(line, groupOf.apply(row)));
    }
    return result.stream().limit(limit).toList();
  }

  /** Returns columns of text, long, double, text and long, then the row's index. */
  private Row row(int index, Random cells, int variety) {
    StringBuilder line = new StringBuilder();
    List<Object> values = new ArrayList<>();
    for (int column = 0; column < 5; column++) {
      Object value = cells.nextInt(12) == 0 ? null : value(column % 3, cells.nextInt(variety));
      line.append(value != null ? value : column % 3 == TEXT ? "-" : "").append('\t');
      values.add(value instanceof Double number ? (Object) (number + 0.0) : value);
    }
    return new Row(line + "#" + index + (random.nextInt(9) == 0 ? "\r\n" : "\n"), values);
  }

  private static Object value(int type, int which) {
    SplittableRandom bits = new SplittableRandom(which);
    if (type == LONG) {
      return bits.nextBoolean() ? bits.nextLong(-30, 30) : bits.nextLong() >> bits.nextInt(64);
    } else if (type == DOUBLE) {
      return which < DOUBLES.length ? DOUBLES[which] : bits.nextDouble(-100, 100);
    }
    StringBuilder text = new StringBuilder(bits.nextInt(4) == 0 ? "a long shared prefix/" : "");
    bits.ints(bits.nextInt(5), 0, LETTERS.length).forEach(letter -> text.append(LETTERS[letter]));
    return text.toString();
  }

  private void addKey(int column) {
    Key key = column(column + 1);
    Comparator<Object> values;
    if (column % 3 == TEXT) {
      key = key.nullIf("-");
      values = comparing(text -> ((String) text).getBytes(UTF_8), Arrays::compareUnsigned);
    } else if (column % 3 == LONG) {
      key = key.asLong();
      values = comparing(Long.class::cast);
    } else {
      key = key.asDouble();
      values = comparing(Double.class::cast);
    }
    if (random.nextBoolean()) {
      key = key.descending();
      values = values.reversed();
    }
    boolean nullsFirst = random.nextBoolean();
    keys.add(note(nullsFirst ? key.nullsFirst() : key));
    order =
        order.thenComparing(
            row -> row.values().get(column),
            nullsFirst ? Comparator.nullsFirst(values) : Comparator.nullsLast(values));
  }

  private SecondarySort grouped(Key[] all) {
    SecondarySort sort = SortJobs.secondary();
    int type = columns.get(0) % 3;
    if (type != DOUBLE && random.nextInt(3) == 0) {
      groupOf = row -> Collections.singletonList(coarse(keyOf(row).get(0)));
      return sort.orderBy(all)
          .groupBy(note(type == TEXT ? Groupings.firstCharacters(1) : Groupings.buckets(10)));
    }
    int fields = random.nextInt(1, all.length);
    note("grouped by " + fields);
    groupOf = row -> keyOf(row).subList(0, fields);
    return random.nextBoolean()
        ? sort.orderBy(all).groupBy(Groupings.leadingFields(fields))
        : sort.groupBy(Arrays.copyOf(all, fields))
            .orderBy(Arrays.copyOfRange(all, fields, all.length));
  }

  private static Object coarse(Object value) {
    if (value instanceof String text) {
      return text.codePoints().findFirst();
    }
    return value == null ? null : Math.floorDiv((Long) value, 10);
  }

  private List<Object> keyOf(Row row) {
    return columns.stream().map(row.values()::get).toList();
  }

  @Override
  public String toString() {
    return mode + " of " + rows.size() + " rows: " + description;
  }
}
