package dev.sortjobs.hadoop.task;

import static java.util.Objects.requireNonNull;

import dev.sortjobs.api.KeyWriter;
import dev.sortjobs.hadoop.engine.GroupTracker;
import dev.sortjobs.hadoop.engine.RecordCursor;
import dev.sortjobs.hadoop.engine.RecordView;
import dev.sortjobs.hadoop.engine.RunWriter;
import dev.sortjobs.hadoop.spec.SortSpec;
import dev.sortjobs.hadoop.spec.ValueCodec;
import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskCounter;

/** Runs the user's Combiner over sorted records, on their way into a run. */
final class Combining {
  private final SortSpec spec;
  private final TaskAttemptContext task;
  private final OutputCommitter committer;
  private final PairCodec input;
  private final PairCodec output;
  private final RecordView combined = new RecordView();

  /** The lowest and highest keys that may be written next. */
  private final KeyWriter lowest = new KeyWriter();

  private final RecordView highest = new RecordView();

  Combining(SortSpec spec, TaskAttemptContext task, OutputCommitter committer) throws IOException {
    this.spec = spec;
    this.task = task;
    this.committer = committer;
    this.input = new PairCodec(spec, task.getConfiguration());
    this.output = new PairCodec(spec, task.getConfiguration());
  }

  /** Combines records, whose bytes stay where they are until this returns. */
  void combine(RecordCursor sorted, RunWriter writer, int origin) throws IOException {
    lowest.clear();
    RecordCursor watched =
        () -> {
          RecordView record = sorted.next();
          if (record != null) {
            highest.keyBytes = record.keyBytes;
            highest.keyStart = record.keyStart;
            highest.keyLength = record.keyLength;
            if (lowest.length() == 0) {
              lowest.writeEncoded(
                  record.keyBytes, record.keyStart, record.keyStart + record.keyLength);
            }
          }
          return record;
        };
    PairSink sink = (key, value) -> writer.write(encode(key, value), origin);
    long writtenBefore = writer.records();
    GroupContext context =
        new GroupContext(watched, GroupTracker.WHOLE_KEY, input, task, committer, sink.asWriter());
    try {
      context.run(spec.code().combiner());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("The Combiner was interrupted", e);
    }
    task.getCounter(TaskCounter.COMBINE_INPUT_RECORDS).increment(context.recordsRead());
    task.getCounter(TaskCounter.COMBINE_OUTPUT_RECORDS).increment(writer.records() - writtenBefore);
  }

  private RecordView encode(Object key, Object value) throws IOException {
    ValueCodec.Sink stored = output.encodeValue(key, value);
    KeyWriter encoded = output.encodeKey(key);
    if (compare(encoded, lowest.bytes(), 0, lowest.length()) < 0
        || compare(encoded, highest.keyBytes, highest.keyStart, highest.keyLength) > 0) {
      throw new IOException(
          "The Combiner "
              + requireNonNull(spec.code().combiner()).getName()
              + " wrote the key "
              + key
              + " out of order. A Combiner must keep the keys that it is given");
    }
    lowest.clear();
    lowest.writeEncoded(encoded.bytes(), 0, encoded.length());
    combined.keyBytes = encoded.bytes();
    combined.keyLength = encoded.length();
    combined.valueBytes = stored.bytes;
    combined.valueLength = stored.length;
    return combined;
  }

  private static int compare(KeyWriter key, byte[] other, int from, int length) {
    return Arrays.compareUnsigned(key.bytes(), 0, key.length(), other, from, from + length);
  }
}
