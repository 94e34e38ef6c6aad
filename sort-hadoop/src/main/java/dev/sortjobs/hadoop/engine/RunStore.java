package dev.sortjobs.hadoop.engine;

import java.io.IOException;
import java.io.OutputStream;

/** Keeps runs that do not fit in memory, each until it has been read. */
public interface RunStore {
  /** Stores what the content writes. */
  Run store(Content content) throws IOException;

  /** Returns the memory that an open run's stream holds, such as a decompressor's buffers. */
  int streamBytes();

  /** Writes one run. */
  @FunctionalInterface
  interface Content {
    void writeTo(OutputStream output) throws IOException;
  }
}
