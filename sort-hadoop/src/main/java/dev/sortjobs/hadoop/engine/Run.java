package dev.sortjobs.hadoop.engine;

import java.io.IOException;
import java.io.InputStream;

/** A stored run, which is read once. */
@FunctionalInterface
public interface Run {
  /** Opens the bytes that a {@link RunWriter} wrote. */
  InputStream open() throws IOException;
}
