package dev.sortjobs.api;

/** Says that a field does not hold a value of its key's type. The library adds file and line. */
public final class BadValueException extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;

  /**
   * Creates the exception.
   *
   * @param reason what follows the quoted value in the message, such as "is not a whole number"
   */
  public BadValueException(String reason) {
    super(reason);
  }

  // Files may hold millions of bad values, and the place that matters is the one in the file.
  @Override
  public synchronized Throwable fillInStackTrace() {
    return this;
  }
}
