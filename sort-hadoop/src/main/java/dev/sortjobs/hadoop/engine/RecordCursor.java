package dev.sortjobs.hadoop.engine;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Records in sorted order. */
public interface RecordCursor {
  /** Returns the next record, valid until the next call, or null from the end on. */
  @Nullable RecordView next() throws IOException;
}
