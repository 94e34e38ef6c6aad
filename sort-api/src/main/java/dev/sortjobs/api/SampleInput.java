package dev.sortjobs.api;

import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;

/** A job's input as a {@link Sampler} sees it: sort keys, after the Mapper if there is one. */
public interface SampleInput {
  /** Returns the number of parts that the job writes. */
  int partitions();

  /** Returns the pieces of the input, in input order. */
  List<Split> splits();

  /** A piece of the input. */
  interface Split {
    /** Returns the stored size in bytes, at least 1. */
    long length();

    /** Returns whether reading can start in the middle, which it cannot in a gzip file. */
    boolean isSeekable();

    /** Returns the length below which a stretch is likely to be empty, for input kept in blocks. */
    default long blockLength() {
      return 1;
    }

    /**
     * Shows the keys of the records that start in the stretches, which must ascend. If the split is
     * not seekable there must be one stretch, from 0.
     */
    void scan(List<Stretch> stretches, Visitor visitor) throws IOException;

    /** Shows all keys. */
    default void scan(Visitor visitor) throws IOException {
      scan(List.of(new Stretch(0, length())), visitor);
    }
  }

  /**
   * Bytes of a split.
   *
   * @param from the first, counted from 0 at the split's start
   * @param to the one after the last
   */
  record Stretch(long from, long to) {}

  /** Sees keys in input order. */
  @FunctionalInterface
  interface Visitor {
    /**
     * Sees one key, and returns whether to go on.
     *
     * @param key copies the key; valid during this call, while what it returns never changes
     */
    boolean visit(Supplier<SampledKey> key);
  }
}
