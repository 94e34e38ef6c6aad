package dev.sortjobs.hadoop;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Streams;
import dev.sortjobs.api.Grouping;
import dev.sortjobs.api.KeyType;
import dev.sortjobs.api.SortKey;
import dev.sortjobs.hadoop.io.JobPaths;
import dev.sortjobs.hadoop.io.ManifestFile;
import dev.sortjobs.hadoop.plan.LocalDefaults;
import dev.sortjobs.hadoop.verify.KeySearch;
import dev.sortjobs.hadoop.verify.SortedFolder;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Reads a key, a range of keys or all records from a sort's output folder, in order and with no
 * job. It opens only the parts that can hold the keys, and searches those that are not compressed
 * by halving. Start with {@link SortJobs#lookup}.
 *
 * <p>A value belongs to the first key, and a {@code List} holds values of the leading keys. A
 * String is spelled as in the file; null in a List is a missing value.
 */
public final class Lookup {
  private final Path output;
  private @Nullable Configuration conf;
  private @Nullable Object from;
  private @Nullable Object to;
  private List<KeyType> customTypes = List.of();
  private Grouping.@Nullable Derived customGrouping;

  Lookup(Path output) {
    this.output = requireNonNull(output);
  }

  /** One record. */
  public static final class Found {
    private final KeySearch.Hit hit;

    private Found(KeySearch.Hit hit) {
      this.hit = hit;
    }

    /** Returns a copy of the record as it is in the file, with its line end. */
    public byte[] bytes() {
      return hit.bytes().clone();
    }

    /** Returns the record as text, without its line end. */
    public String text() {
      return new String(hit.bytes(), 0, hit.contentLength(), hit.charset());
    }

    /** Returns the record's key. */
    public SortKey key() {
      return hit.key();
    }

    @Override
    public String toString() {
      return text();
    }
  }

  /** Asks for the records that have this value. */
  public Lookup key(Object value) {
    return from(value).to(value);
  }

  /** Starts at this value, inclusive. Where a key descends, the start is the larger value. */
  public Lookup from(Object value) {
    from = requireNonNull(value);
    return this;
  }

  /** Ends with this value, inclusive. */
  public Lookup to(Object value) {
    to = requireNonNull(value);
    return this;
  }

  /** Sets the configuration, which is copied. By default, Hadoop's from the classpath. */
  public Lookup conf(Configuration conf) {
    this.conf = requireNonNull(conf);
    return this;
  }

  /** Supplies the sort's key types that are not built in, one for each such key, in order. */
  public Lookup customTypes(KeyType... types) {
    customTypes = List.of(types);
    return this;
  }

  /** Supplies the sort's grouping, if that was not built in. */
  public Lookup customGrouping(Grouping.Derived grouping) {
    customGrouping = requireNonNull(grouping);
    return this;
  }

  /**
   * Returns the records, which are read as the stream is used. Close it, as one of {@code
   * Files.lines}. A failure to read is an {@link java.io.UncheckedIOException}.
   *
   * @throws IllegalArgumentException if a value does not suit its key, or the range is backwards
   */
  public Stream<Found> records() throws IOException {
    KeySearch search = new KeySearch(folder(), customTypes, customGrouping, from, to);
    return Streams.stream(search.hits()).map(Found::new).onClose(search::close);
  }

  /** Returns the header with its line end and whatever stands above it, or no bytes. */
  public byte[] header() throws IOException {
    return folder().header();
  }

  private SortedFolder folder() throws IOException {
    Optional<SortedFolder> folder = SortedFolder.at(output, LocalDefaults.forClient(conf));
    if (folder.isEmpty()) {
      throw new FileNotFoundException(
          JobPaths.shown(output)
              + " is not the output folder of a sort: it has no "
              + ManifestFile.NAME);
    }
    return folder.get();
  }
}
