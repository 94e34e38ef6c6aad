package dev.sortjobs.hadoop.task;

import dev.sortjobs.api.KeyWriter;
import dev.sortjobs.api.SortKey;
import dev.sortjobs.hadoop.engine.RecordCursor;
import dev.sortjobs.hadoop.engine.RecordView;
import dev.sortjobs.hadoop.io.PartSummary;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Passes sorted records on, counting them and noting the first key and the last. */
final class KeyRange implements RecordCursor {
  private final RecordCursor records;

  /** Set if the source may read past its last record, and so overwrite that one's key. */
  private final @Nullable KeyWriter lastCopy;

  private @Nullable SortKey first;
  private @Nullable RecordView last;
  private long count;

  KeyRange(RecordCursor records, boolean skipsRecords) {
    this.records = records;
    this.lastCopy = skipsRecords ? new KeyWriter() : null;
  }

  @Override
  public @Nullable RecordView next() throws IOException {
    RecordView record = records.next();
    if (record != null) {
      if (count++ == 0) {
        first = record.copyOfKey();
      }
      last = record;
      if (lastCopy != null) {
        lastCopy.clear();
        lastCopy.writeEncoded(record.keyBytes, record.keyStart, record.keyStart + record.keyLength);
      }
    }
    return record;
  }

  long count() {
    return count;
  }

  PartSummary summary(int part, long written, List<PartSummary.StoredFile> files) {
    SortKey lastKey = last == null ? null : lastCopy == null ? last.copyOfKey() : lastCopy.toKey();
    return new PartSummary(part, written, first, lastKey, files);
  }
}
