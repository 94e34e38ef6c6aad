package dev.sortjobs.hadoop.io;

import java.io.FilterInputStream;
import java.io.InputStream;

/** A view of a stream that closing leaves open. */
public final class KeptOpenInput extends FilterInputStream {
  public KeptOpenInput(InputStream input) {
    super(input);
  }

  @Override
  public void close() {}
}
