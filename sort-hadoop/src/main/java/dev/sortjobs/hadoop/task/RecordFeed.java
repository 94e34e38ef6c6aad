package dev.sortjobs.hadoop.task;

import static java.util.Objects.requireNonNull;

import dev.sortjobs.api.internal.MalformedFileException;
import dev.sortjobs.api.internal.RecordScanner;
import dev.sortjobs.hadoop.io.FilePiece;
import dev.sortjobs.hadoop.io.RejectedRecords;
import dev.sortjobs.hadoop.io.TextFile;
import dev.sortjobs.hadoop.spec.EncodedOrder;
import dev.sortjobs.hadoop.spec.RecordInput;
import dev.sortjobs.hadoop.spec.SortCounter;
import dev.sortjobs.hadoop.spec.SortSpec;
import java.io.IOException;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.jspecify.annotations.Nullable;

/** Feeds a map task's files to its sorter, and deals with their bad records. */
final class RecordFeed implements RecordSource.Listener {
  private final RecordInput input;
  private final EncodedOrder order;
  private final TaskAttemptContext task;
  private final MapProgress progress;
  private final RejectedRecords rejected;
  private @Nullable TextFile reading;

  /** Added to the position in the file being read, gives the split's bytes that are done. */
  private long progressOffset;

  private long records;
  private long badRecords;
  private long blankRows;

  RecordFeed(
      SortSpec spec, TaskAttemptContext task, OutputCommitter committer, MapProgress progress) {
    this.input = requireNonNull(spec.records());
    this.order = new EncodedOrder(spec);
    this.task = task;
    this.progress = progress;
    this.rejected = new RejectedRecords(task, committer);
  }

  void feed(SortSplit split, MapSorter sorter) throws IOException {
    try (rejected) {
      long done = 0;
      for (int index = 0; index < split.pieces().size(); index++) {
        FilePiece piece = split.pieces().get(index);
        progressOffset = done - piece.from();
        feed(piece, index, sorter);
        done += piece.length();
      }
    }
    task.getCounter(TaskCounter.MAP_INPUT_RECORDS).increment(records + badRecords);
    task.getCounter(SortCounter.BAD_RECORDS).increment(badRecords);
    task.getCounter(SortCounter.BLANK_ROWS).increment(blankRows);
  }

  private void feed(FilePiece piece, int index, MapSorter sorter) throws IOException {
    try (RecordSource source =
        new RecordSource(piece, input.keys(), this, task.getConfiguration())) {
      reading = source.file();
      boolean sorting = false;
      try {
        source.start();
        RecordScanner record = source.record();
        while (source.next()) {
          sorting = true;
          sorter.add(
              SortSplit.position(index, record.offset()),
              order.withGroup(source.key()),
              record.bytes(),
              record.start(),
              record.end() - record.start());
          sorting = false;
          records++;
        }
        source.file().checkUnchanged(piece);
      } catch (IOException e) {
        throw sorting ? e : source.file().located(e, piece.layout().dialect());
      }
    }
  }

  @Override
  public void badRecord(FilePiece piece, RecordScanner record, String reason) throws IOException {
    badRecords++;
    switch (input.badRecords()) {
      case FAIL -> throw new MalformedFileException(record.offset(), reason);
      case KEEP -> rejected.write(piece, record, reason);
      case SKIP -> {}
    }
  }

  @Override
  public void blankRow() {
    blankRows++;
  }

  @Override
  public void beat(int bytes) throws IOException {
    progress.report(progressOffset + requireNonNull(reading).storedPosition());
  }
}
