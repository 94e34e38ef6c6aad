package dev.sortjobs.hadoop.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;

/** Standard output whose failures get past a {@code PrintStream}, which would hide their cause. */
final class StandardOutput extends OutputStream {
  private final OutputStream file = new FileOutputStream(FileDescriptor.out);

  private StandardOutput() {}

  static PrintStream open() {
    return new PrintStream(new StandardOutput(), false, Charset.defaultCharset());
  }

  /** Returns whether a failure says only that the reader, such as {@code head}, has had enough. */
  static boolean wasClosedByReader(Exception failure) {
    return failure instanceof Failure
        && String.valueOf(failure.getMessage()).endsWith("Broken pipe");
  }

  @Override
  public void write(int value) {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int from, int length) {
    try {
      file.write(bytes, from, length);
    } catch (IOException e) {
      throw new Failure(e);
    }
  }

  private static final class Failure extends UncheckedIOException {
    private static final long serialVersionUID = 1L;

    Failure(IOException cause) {
      super("Cannot write to standard output: " + cause.getMessage(), cause);
    }
  }
}
