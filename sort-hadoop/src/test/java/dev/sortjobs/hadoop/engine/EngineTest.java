package dev.sortjobs.hadoop.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sortjobs.api.KeyWriter;
import dev.sortjobs.api.internal.Bytes;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The engine's contract, through its public classes alone, against the JDK's stable sort. */
class EngineTest {
  private static final Heartbeat QUIET = bytes -> {};
  private static final Comparator<Entry> BY_KEY =
      Comparator.comparing(Entry::key, Arrays::compareUnsigned);

  private int noise;
  private int openRuns;
  private int mostOpenRuns;
  private final RunStore store =
      new RunStore() {
        @Override
        public Run store(Content content) throws IOException {
          return run(bytesOf(content));
        }

        @Override
        public int streamBytes() {
          return 0;
        }
      };

  private record Entry(byte[] key, byte[] value) {}

  @ParameterizedTest
  @EnumSource(KeyShape.class)
  void sortsSpillsAndMergesStably(KeyShape shape) throws IOException {
    Random random = new Random(shape.name().hashCode());
    for (int size : new int[] {0, 1, 2, 24, 25, 300, 3000, 20_000}) {
      List<Entry> entries = entries(shape, size, random);
      int bufferBytes = size > 3000 ? 64 << 20 : 1 << (11 + random.nextInt(8));
      List<Run> runs = spill(entries, new RunBuffer(bufferBytes));
      Collections.shuffle(runs, random);

      try (Merge merge = Merge.open(runs, 1L << (17 + random.nextInt(10)), store, QUIET)) {
        assertHolds(merge.records(), sorted(entries));
        assertThat(merge.header().recordsInEarlierParts()).isEqualTo(runs.size());
      }
      assertThat(openRuns).isZero();
    }
  }

  @ParameterizedTest
  @EnumSource(KeyShape.class)
  void ranksAKeyAmongItsEqualsByArrival(KeyShape shape) {
    List<Entry> entries = entries(shape, 300, new Random(1));
    RunBuffer buffer = new RunBuffer(64 << 20);
    List<Integer> marks = new ArrayList<>();
    for (Entry entry : entries) {
      marks.add(buffer.mark());
      assertThat(add(entry, buffer)).isTrue();
    }
    buffer.sort();

    List<Entry> sorted = sorted(entries);
    for (int index = 0; index < entries.size(); index++) {
      Entry entry = entries.get(index);
      assertThat(buffer.rankOf(entry.key(), marks.get(index))).isEqualTo(sorted.indexOf(entry));
    }
  }

  @Test
  void mergesThousandsOfRunsWithFewOpenAtOnce() throws IOException {
    List<Entry> entries = entries(KeyShape.SAWTOOTH, 1500, new Random(2));
    List<Run> runs = spill(entries, new RunBuffer(1));
    assertThat(runs).hasSize(1500);

    try (Merge merge = Merge.open(runs, Long.MAX_VALUE, store, QUIET)) {
      assertHolds(merge.records(), sorted(entries));
    }
    assertThat(mostOpenRuns).isLessThanOrEqualTo(512);
  }

  @Test
  void sortsKeysWhoseTiesNestThousandsDeep() throws IOException {
    List<Entry> entries = new ArrayList<>();
    KeyWriter key = new KeyWriter();
    for (int depth = 0; depth < 2000; depth++) {
      key.clear();
      key.writeText("8 bytes,".repeat(depth) + "z");
      entries.add(new Entry(key.toKey().toByteArray(), new byte[0]));
    }

    try (Merge merge = Merge.open(spill(entries, new RunBuffer(64 << 20)), 0, store, QUIET)) {
      assertHolds(merge.records(), sorted(entries));
    }
  }

  @Test
  void cutoffsNeverChangeASelection() throws IOException {
    Random random = new Random(3);
    for (int trial = 0; trial < 12; trial++) {
      long perGroup = trial % 3 == 0 ? Selection.UNLIMITED : 1 + random.nextInt(5);
      long limit = trial % 3 == 1 ? Selection.UNLIMITED : random.nextInt(3000);
      Selection selection = new Selection(trial % 2 == 0, perGroup, limit);
      int groups = 1 << random.nextInt(16);
      List<Entry> entries = new ArrayList<>();
      RunBuffer buffer = new RunBuffer(64 << 20);
      Cutoffs cutoffs = new Cutoffs(selection, 1);
      KeyWriter key = new KeyWriter();
      for (int index = 0; index < 30_000; index++) {
        key.clear();
        key.writeLong(256 + random.nextInt(groups));
        key.writeLong(random.nextInt(200));
        Entry entry = new Entry(key.toKey().toByteArray(), value(index, 0));
        entries.add(entry);
        if (!cutoffs.excludes(key.bytes(), key.length())) {
          cutoffs.pruneIfDue(buffer, 0);
          assertThat(add(entry, buffer)).isTrue();
        }
      }
      buffer.sort();

      List<Entry> expected = sorted(entries);
      if (selection.unique()) {
        expected = firstOfEach(expected, 1, entry -> ByteBuffer.wrap(entry.key()));
      }
      expected = firstOfEach(expected, perGroup, entry -> ByteBuffer.wrap(entry.key(), 0, 3));
      assertHolds(
          new Selector(selection, 1, 0).filter(buffer.cursor(0, buffer.size(), 0, 0)),
          expected.stream().limit(limit).toList());
    }
  }

  @Test
  void noticesAnyChangedOrMissingByteOfARun() throws IOException {
    List<Entry> entries = entries(KeyShape.ASCENDING, 5, new Random(4));
    byte[] whole;
    try (InputStream run = spill(entries, new RunBuffer(1 << 20)).get(0).open()) {
      whole = run.readAllBytes();
    }

    for (int at = 0; at < whole.length; at++) {
      byte[] changed = whole.clone();
      changed[at] ^= 1;
      for (byte[] damaged : List.of(changed, Arrays.copyOf(whole, at))) {
        assertThatThrownBy(
                () -> {
                  try (Merge merge = Merge.open(List.of(run(damaged)), 0, store, QUIET)) {
                    assertHolds(merge.records(), entries);
                  }
                })
            .isInstanceOf(IOException.class)
            .hasMessageContaining("Intermediate sort data");
      }
    }
    assertThat(openRuns).isZero();
  }

  private static List<Entry> entries(KeyShape shape, int size, Random random) {
    List<Entry> entries = new ArrayList<>();
    for (int index = 0; index < size; index++) {
      int padding = random.nextInt(1000) == 0 ? 65_528 + random.nextInt(8) : random.nextInt(40);
      byte[] value = padding == 1 ? new byte[0] : value(index, padding);
      entries.add(new Entry(shape.key(index, random), value));
    }
    return entries;
  }

  private static byte[] value(int index, int padding) {
    byte[] value = new byte[4 + padding];
    Arrays.fill(value, (byte) index);
    return ByteBuffer.wrap(value).putInt(index).array();
  }

  private static List<Entry> sorted(List<Entry> entries) {
    return entries.stream().sorted(BY_KEY).toList();
  }

  private static List<Entry> firstOfEach(
      List<Entry> entries, long count, Function<Entry, Object> identity) {
    Map<Object, Integer> seen = new HashMap<>();
    return entries.stream()
        .filter(entry -> seen.merge(identity.apply(entry), 1, Integer::sum) <= count)
        .toList();
  }

  /** Writes a run whenever the buffer is full, each claiming one record in earlier parts. */
  private List<Run> spill(List<Entry> entries, RunBuffer buffer) throws IOException {
    List<Run> runs = new ArrayList<>();
    RunWriter writer = new RunWriter(QUIET);
    for (int next = 0; next < entries.size(); buffer.clear()) {
      while (next < entries.size() && add(entries.get(next), buffer)) {
        next++;
      }
      assertThat(buffer.size()).isPositive();
      buffer.sort();
      runs.add(
          store.store(
              output -> {
                writer.begin(output, new RunHeader(1, buffer.largestRecord()));
                writer.writeAll(buffer.cursor(0, buffer.size(), 0, runs.size()), runs.size());
                writer.finish();
              }));
    }
    assertThat(writer.records()).isEqualTo(entries.size());
    return runs;
  }

  private boolean add(Entry entry, RunBuffer buffer) {
    return buffer.tryAdd(
        withNoise(entry.key()),
        entry.key().length,
        withNoise(entry.value()),
        0,
        entry.value().length);
  }

  /** Slack may hold anything, and must never count. */
  private byte[] withNoise(byte[] bytes) {
    byte[] padded = Bytes.padded(bytes);
    Arrays.fill(padded, bytes.length, padded.length, (byte) (++noise * 37));
    return padded;
  }

  private static byte[] bytesOf(RunStore.Content content) throws IOException {
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    content.writeTo(output);
    return output.toByteArray();
  }

  private Run run(byte[] bytes) {
    return () -> {
      mostOpenRuns = Math.max(mostOpenRuns, ++openRuns);
      return new ByteArrayInputStream(bytes) {
        @Override
        public void close() {
          openRuns--;
        }
      };
    };
  }

  private static void assertHolds(RecordCursor records, List<Entry> expected) throws IOException {
    int rank = 0;
    for (Entry entry : expected) {
      RecordView record = records.next();
      if (record == null
          || !holds(record.keyBytes, record.keyStart, record.keyLength, entry.key())
          || !holds(record.valueBytes, record.valueStart, record.valueLength, entry.value())) {
        throw new AssertionError("Record " + rank + " of " + expected.size() + " is wrong");
      }
      rank++;
    }
    assertThat(records.next()).isNull();
    assertThat(records.next()).isNull();
  }

  private static boolean holds(byte[] bytes, int from, int length, byte[] expected) {
    return Arrays.equals(bytes, from, from + length, expected, 0, expected.length);
  }
}
