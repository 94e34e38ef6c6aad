package dev.sortjobs.benchmarks.micro;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sortjobs.api.KeyType;
import dev.sortjobs.api.KeyTypes;
import dev.sortjobs.api.KeyWriter;
import dev.sortjobs.api.Spelling;
import dev.sortjobs.api.internal.Bytes;
import dev.sortjobs.benchmarks.data.Dataset;
import dev.sortjobs.benchmarks.data.Names;
import dev.sortjobs.benchmarks.data.RowBuffer;
import dev.sortjobs.benchmarks.data.Workload;
import dev.sortjobs.hadoop.engine.RunBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** A workload's rows in memory, each with its encoded key. */
final class Rows {
  static final Spelling SPELLING = new Spelling(UTF_8, false);

  final byte[][] lines;
  final byte[][] keys;

  Rows(String workloadName, int count) {
    Workload workload = Names.parse(Workload.class, workloadName);
    Dataset dataset = workload.dataset();
    List<KeyType> types =
        workload.keys().stream()
            .map(key -> KeyTypes.named(workload.typeOf(key).spelling()).forSpelling(SPELLING))
            .toList();
    lines = new byte[count][];
    keys = new byte[count][];
    SplittableRandom random = new SplittableRandom(1);
    RowBuffer row = new RowBuffer();
    KeyWriter writer = new KeyWriter();
    for (int index = 0; index < count; index++) {
      dataset.appendRow(row.clear(), random, (double) index / count);
      writer.clear();
      for (int field = 0; field < types.size(); field++) {
        Workload.Key key = workload.keys().get(field);
        int from = dataset.columnStart(row.bytes(), 0, row.length(), key.column());
        writer.setOrder(key.descending(), false);
        types
            .get(field)
            .encode(row.bytes(), from, dataset.columnEnd(row.bytes(), from, row.length()), writer);
      }
      lines[index] = Arrays.copyOf(row.bytes(), row.length());
      keys[index] = Arrays.copyOf(writer.bytes(), writer.length());
    }
  }

  /** Replaces a buffer's records by some of the rows, allocating only two scratch arrays. */
  RunBuffer fill(RunBuffer buffer, int from, int to) {
    byte[] key = new byte[0];
    byte[] line = new byte[0];
    buffer.clear();
    for (int index = from; index < to; index++) {
      key = withSlack(keys[index], key);
      line = withSlack(lines[index], line);
      if (!buffer.tryAdd(key, keys[index].length, line, 0, lines[index].length)) {
        throw new IllegalStateException("The rows do not fit in one run");
      }
    }
    return buffer;
  }

  private static byte[] withSlack(byte[] content, byte[] scratch) {
    byte[] target = Bytes.withRoom(scratch, content.length);
    System.arraycopy(content, 0, target, 0, content.length);
    return target;
  }
}
