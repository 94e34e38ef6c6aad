package dev.sortjobs.api.internal;

import java.io.IOException;

/** Says that a file cannot be divided into records, or a record has no key, from an offset on. */
public final class MalformedFileException extends IOException {
  private static final long serialVersionUID = 1L;

  private final long offset;

  public MalformedFileException(long offset, String reason) {
    super(reason);
    this.offset = offset;
  }

  /** Returns the offset in the uncompressed file, from which the caller works out the line. */
  public long offset() {
    return offset;
  }
}
