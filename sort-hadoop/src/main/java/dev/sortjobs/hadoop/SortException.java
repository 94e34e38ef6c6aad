package dev.sortjobs.hadoop;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Says why a sort failed. After a local run its cause is the task's own exception. */
public final class SortException extends IOException {
  private static final long serialVersionUID = 1L;

  SortException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
