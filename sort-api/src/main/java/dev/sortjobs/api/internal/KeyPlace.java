package dev.sortjobs.api.internal;

import java.io.Serializable;

/** Where in a record a key's value stands. */
public sealed interface KeyPlace extends Serializable {
  /** A column, counted from 1. */
  record Column(int number) implements KeyPlace {
    @Override
    public String toString() {
      return "column " + number;
    }
  }

  /** The column that has this name in the header. */
  record Named(String name) implements KeyPlace {
    @Override
    public String toString() {
      return "column '" + name + "'";
    }
  }

  /** Byte positions, from 1 and inclusive. */
  record ByteRange(int first, int last) implements KeyPlace {
    @Override
    public String toString() {
      return "bytes " + first + "-" + last;
    }
  }

  /** The record without its line end. */
  record WholeRecord() implements KeyPlace {
    @Override
    public String toString() {
      return "the whole record";
    }
  }
}
