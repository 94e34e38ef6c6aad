package dev.sortjobs.benchmarks.data;

/** How a dataset's rows are stored. */
public enum Layout {
  TSV(".tsv"),
  CSV(".csv"),
  /** TSV in four gzip files. */
  GZIP(".tsv.gz"),
  /** TSV in files of about 256 KB. */
  SMALL_FILES(".tsv"),
  /** Rows of {@code word TAB number} as a SequenceFile from LongWritable to Text. */
  SEQUENCE(".seq"),
  /** Binary records of {@link #FIXED_RECORD_BYTES} with no line ends. */
  FIXED(".bin");

  public static final int FIXED_RECORD_BYTES = 100;
  public static final int FIXED_KEY_BYTES = 10;

  private final String extension;

  Layout(String extension) {
    this.extension = extension;
  }

  public boolean isText() {
    return this != SEQUENCE && this != FIXED;
  }

  String extension() {
    return extension;
  }

  int fileCount(long bytes) {
    return switch (this) {
      case GZIP -> 4;
      case SMALL_FILES -> Math.toIntExact(bytes / 256_000 + 1);
      default -> 1;
    };
  }
}
