package dev.sortjobs.benchmarks.data;

/** An output is not what its workload asks for. */
public final class WrongOutputException extends RuntimeException {
  private static final long serialVersionUID = 1;

  WrongOutputException(String message) {
    super(message);
  }
}
