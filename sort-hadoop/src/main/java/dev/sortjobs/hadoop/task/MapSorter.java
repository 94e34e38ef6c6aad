package dev.sortjobs.hadoop.task;

import dev.sortjobs.api.KeyWriter;
import dev.sortjobs.api.Partitioning;
import dev.sortjobs.hadoop.engine.Cutoffs;
import dev.sortjobs.hadoop.engine.Heartbeat;
import dev.sortjobs.hadoop.engine.Merge;
import dev.sortjobs.hadoop.engine.RecordCursor;
import dev.sortjobs.hadoop.engine.Run;
import dev.sortjobs.hadoop.engine.RunBuffer;
import dev.sortjobs.hadoop.engine.RunBufferPool;
import dev.sortjobs.hadoop.engine.RunHeader;
import dev.sortjobs.hadoop.engine.RunWriter;
import dev.sortjobs.hadoop.engine.Selector;
import dev.sortjobs.hadoop.io.JobFiles;
import dev.sortjobs.hadoop.io.ScratchRuns;
import dev.sortjobs.hadoop.io.SegmentFiles;
import dev.sortjobs.hadoop.spec.SortSpec;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.IndexRecord;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapOutputFile;
import org.apache.hadoop.mapred.SpillRecord;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.jspecify.annotations.Nullable;

/**
 * Sorts a map task's records and writes its output: one run for each part. Usually they fit one
 * buffer, which is then written once. Otherwise full buffers are spilled, and merged at the end.
 */
final class MapSorter implements Closeable {
  private final SortSpec spec;
  private final TaskAttemptContext task;
  private final Heartbeat heartbeat;
  private final int split;
  private final int parts;
  private final RangeCuts cuts;
  private final @Nullable PartPrefixes prefixes;
  private final @Nullable Cutoffs cutoffs;
  private final @Nullable Combining combining;
  private final MapOutputFile outputFiles = RunCollector.files();
  private final SegmentFiles segments;
  private final ScratchRuns scratch;
  private final RunWriter writer;
  private final List<Spill> spills = new ArrayList<>();
  private final RunBuffer buffer;
  private long nextBoundPosition;
  private long records;
  private long bytes;

  private record Spill(Path file, SpillRecord index) {}

  @FunctionalInterface
  private interface PartContent {
    void write(int part, OutputStream output) throws IOException;
  }

  MapSorter(
      SortSpec spec,
      SortSplit split,
      TaskAttemptContext task,
      @Nullable Combining combining,
      Heartbeat heartbeat)
      throws IOException {
    JobConf conf = (JobConf) task.getConfiguration();
    this.spec = spec;
    this.task = task;
    this.heartbeat = heartbeat;
    this.split = split.ordinal();
    this.parts = task.getNumReduceTasks();
    this.cuts = new RangeCuts(JobFiles.readBounds(conf), split.ordinal());
    boolean byKey = !(spec.partitioning() instanceof Partitioning.ByRange);
    this.prefixes =
        byKey && parts > 1 && !spec.needsOneReducer() ? new PartPrefixes(spec, parts) : null;
    this.cutoffs =
        spec.selection().hasLimit() ? new Cutoffs(spec.selection(), spec.groupFields()) : null;
    this.combining = combining;
    this.segments = new SegmentFiles(conf);
    this.scratch = new ScratchRuns(segments, outputFiles);
    this.writer = new RunWriter(heartbeat);
    this.buffer = RunBufferPool.take(TaskMemory.runBufferBytes(conf));
    buffer.expect(cutoffs == null ? split.getLength() : 0);
  }

  /** Returns whether the sorter needs to be told each record's part, or else works it out. */
  boolean partitionsByKey() {
    return prefixes != null;
  }

  /** Adds a record, whose value is in an array with slack. Positions must not decrease. */
  void add(long position, KeyWriter key, byte[] value, int valueStart, int valueLength)
      throws IOException {
    if (position >= nextBoundPosition) {
      nextBoundPosition = cuts.pass(position, buffer.mark());
    }
    addTo(prefixes == null ? 0 : prefixes.partOf(key), key, value, valueStart, valueLength);
  }

  /** Adds a record to a part, which counts only if the sorter {@link #partitionsByKey}. */
  void addTo(int part, KeyWriter key, byte[] value, int valueStart, int valueLength)
      throws IOException {
    records++;
    bytes += key.length() + valueLength;
    if (cutoffs != null) {
      if (cutoffs.excludes(key.bytes(), key.length())) {
        return;
      }
      cutoffs.pruneIfDue(buffer, prefixLength());
    }
    byte[] keyBytes = prefixes == null ? key.bytes() : prefixes.prefix(part, key);
    while (!buffer.tryAdd(
        keyBytes, prefixLength() + key.length(), value, valueStart, valueLength)) {
      spill();
    }
  }

  long records() {
    return records;
  }

  /** Writes the task's output. */
  void finish() throws IOException {
    Path output = outputFiles.getOutputFileForWrite(spills.isEmpty() ? buffer.mark() : -1);
    SpillRecord index;
    if (spills.isEmpty()) {
      index = writeBuffer(output, split);
    } else {
      spill();
      index = writeParts(output, this::mergeSpills);
    }
    segments.writeIndex(output, index);
    IndexRecord last = index.getIndex(parts - 1);
    task.getCounter(TaskCounter.MAP_OUTPUT_RECORDS).increment(records);
    task.getCounter(TaskCounter.MAP_OUTPUT_BYTES).increment(bytes);
    task.getCounter(TaskCounter.MAP_OUTPUT_MATERIALIZED_BYTES)
        .increment(last.startOffset + last.partLength);
    task.getCounter(TaskCounter.SPILLED_RECORDS).increment(writer.records());
  }

  private int prefixLength() {
    return prefixes == null ? 0 : prefixes.width();
  }

  private void spill() throws IOException {
    Path file = scratch.newFile();
    spills.add(new Spill(file, writeBuffer(file, spills.size())));
    buffer.clear();
    cuts.restart();
  }

  private SpillRecord writeBuffer(Path file, int origin) throws IOException {
    buffer.sort();
    int[] starts = new int[parts + 1];
    for (int part = 0; part < parts; part++) {
      starts[part + 1] = prefixes == null ? cuts.endOf(part, buffer) : prefixes.endOf(part, buffer);
    }
    Selector selector = new Selector(spec.selection(), spec.groupFields(), 0);
    long recordsBefore = writer.records();
    return writeParts(
        file,
        (part, output) -> {
          RecordCursor sorted =
              buffer.cursor(starts[part], starts[part + 1], prefixLength(), origin);
          writer.begin(
              output, new RunHeader(writer.records() - recordsBefore, buffer.largestRecord()));
          if (combining == null) {
            writer.writeAll(selector.filter(sorted), origin);
          } else if (starts[part] < starts[part + 1]) {
            combining.combine(sorted, writer, origin);
          }
          writer.finish();
        });
  }

  private void mergeSpills(int part, OutputStream output) throws IOException {
    List<Run> runs = new ArrayList<>();
    for (Spill spill : spills) {
      runs.add(() -> segments.open(spill.file(), spill.index().getIndex(part)));
    }
    try (Merge merge =
        Merge.open(runs, TaskMemory.mergeBytes(task.getConfiguration()), scratch, heartbeat)) {
      writer.begin(output, merge.header());
      writer.writeAll(merge.records(), split);
      writer.finish();
    }
  }

  private SpillRecord writeParts(Path path, PartContent content) throws IOException {
    SpillRecord index = new SpillRecord(parts);
    try (FSDataOutputStream file = segments.create(path)) {
      for (int next = 0; next < parts; next++) {
        int part = next;
        index.putIndex(segments.append(file, output -> content.write(part, output)), part);
      }
    }
    return index;
  }

  @Override
  public void close() throws IOException {
    RunBufferPool.giveBack(buffer);
    scratch.close();
  }
}
