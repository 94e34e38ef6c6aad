package dev.sortjobs.hadoop.verify;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import com.google.common.io.Closer;
import dev.sortjobs.api.Bound;
import dev.sortjobs.api.Grouping;
import dev.sortjobs.api.KeyType;
import dev.sortjobs.api.KeyWriter;
import dev.sortjobs.api.SortKey;
import dev.sortjobs.api.internal.RecordScanner;
import dev.sortjobs.hadoop.io.FilePiece;
import dev.sortjobs.hadoop.io.JobPaths;
import dev.sortjobs.hadoop.io.Manifest;
import dev.sortjobs.hadoop.io.ManifestFile;
import dev.sortjobs.hadoop.io.PartIndex;
import dev.sortjobs.hadoop.io.PartSummary;
import dev.sortjobs.hadoop.io.PartSummary.StoredFile;
import dev.sortjobs.hadoop.task.RangeCuts;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.jspecify.annotations.Nullable;

/** Finds a range of keys in a sorted folder. */
public final class KeySearch {
  /** Reading on through this much costs no more than halving again. */
  private static final int SCAN_BYTES = 8 << 10;

  /** Parts in no order are all open at once, and a process may often have just 1,024 files. */
  private static final int MOST_MERGED_PARTS = 512;

  /** A record with its line end, of which {@code contentLength} bytes precede that. */
  public record Hit(SortKey key, byte[] bytes, int contentLength, Charset charset) {}

  private final SortedFolder folder;
  private final RecordOrder order;
  private final Charset charset;
  private final CompressionCodecFactory codecs;
  private final List<PartHits> parts = new ArrayList<>();

  /** No wanted key is below {@code low}, and all are below {@code high}. */
  private final byte[] low;

  private final byte[] high;

  /** Chooses the parts, and opens none yet. A null value leaves its end of the range open. */
  public KeySearch(
      SortedFolder folder,
      List<KeyType> customTypes,
      Grouping.@Nullable Derived customGrouping,
      @Nullable Object from,
      @Nullable Object to) {
    RecordOrder stored = folder.order(customTypes, customGrouping);
    if (stored == null) {
      throw new IllegalArgumentException(
          "A Mapper or a Reducer wrote "
              + JobPaths.shown(folder.path())
              + ", so its keys cannot be read");
    }
    checkArgument(
        stored.absentCode().isEmpty(), "Reading the keys needs %s", stored.absentCode().orElse(""));
    this.folder = folder;
    this.order = stored;
    this.charset = order.records().format().spelling().charset();
    this.codecs = new CompressionCodecFactory(folder.conf());
    SortKey any = new KeyWriter().toKey();
    SortKey first = from == null ? any : order.encoded().key(from);
    SortKey last = to == null ? any : order.encoded().key(to);
    this.low = first.toByteArray();
    this.high = RangeCuts.keyOf(Bound.after(last));
    checkArgument(
        Arrays.compareUnsigned(low, high) < 0,
        "The range is backwards: in the output's order, %s comes after %s",
        from,
        to);
    chooseParts(first, last);
  }

  private void chooseParts(SortKey first, SortKey last) {
    Manifest manifest = folder.manifest();
    Grouping grouping = order.grouping();
    int groupFields = grouping == null ? order.records().keys().size() : grouping.fields();
    boolean isOneGroup =
        first.reader().skip(groupFields - 1).hasNext() && order.encoded().isSameGroup(first, last);
    int home =
        manifest.hashed() && isOneGroup ? order.hashedPart(first, manifest.parts().size()) : -1;
    for (PartSummary part : manifest.parts()) {
      // Cutting keys keeps their order, but may make them equal.
      if (part.firstKey() != null
          && requireNonNull(part.lastKey()).compareTo(ManifestFile.cut(first)) >= 0
          && Arrays.compareUnsigned(part.firstKey().toByteArray(), high) < 0
          && (home < 0 || home == part.number())) {
        parts.add(new PartHits(part.files().get(0), part.firstKey().compareTo(first) < 0));
      }
    }
    checkArgument(
        manifest.ordered() || parts.size() <= MOST_MERGED_PARTS,
        "The keys may be in %s parts that are in no order, and at most %s are merged. Look up one"
            + " key or group, or sort in total order",
        parts.size(),
        MOST_MERGED_PARTS);
  }

  /** Returns the records in order. Call it once. */
  public Iterator<Hit> hits() {
    // Ranges may divide equal keys, whose input order is then that of the parts.
    return folder.manifest().ordered()
        ? Iterators.concat(parts.iterator())
        : Iterators.transform(
            Iterators.mergeSorted(
                ranked(),
                Comparator.comparing((Ranked each) -> each.hit().key())
                    .thenComparingInt(Ranked::part)),
            Ranked::hit);
  }

  private record Ranked(Hit hit, int part) {}

  private List<Iterator<Ranked>> ranked() {
    List<Iterator<Ranked>> ranked = new ArrayList<>();
    for (PartHits part : parts) {
      int rank = ranked.size();
      ranked.add(Iterators.transform(part, hit -> new Ranked(hit, rank)));
    }
    return ranked;
  }

  /** Closes the files that are still open. */
  public void close() {
    try (Closer closer = Closer.create()) {
      parts.forEach(closer::register);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The wanted records of one part, whose file is open from the first to the last. */
  private final class PartHits extends AbstractIterator<Hit> implements Closeable {
    private final StoredFile file;
    private final boolean startsBelowRange;
    private @Nullable KeyedRecords records;

    PartHits(StoredFile file, boolean startsBelowRange) {
      this.file = file;
      this.startsBelowRange = startsBelowRange;
    }

    @Override
    protected @Nullable Hit computeNext() {
      try {
        Hit hit = read();
        if (hit != null) {
          return hit;
        }
        close();
        return endOfData();
      } catch (IOException e) {
        KeySearch.this.close();
        throw new UncheckedIOException(e.getMessage(), e);
      }
    }

    private @Nullable Hit read() throws IOException {
      FilePiece unopened = records == null ? folder.unchanged(file, codecs) : null;
      if (unopened != null) {
        records = new KeyedRecords(unopened, order, folder.conf());
      }
      KeyedRecords reader = requireNonNull(records);
      try {
        if (unopened != null) {
          boolean searches = startsBelowRange && !unopened.compressed();
          reader.source.startNear(searches ? search(reader, unopened) : 0, unopened.to());
        }
        while (reader.next() && reader.compareKeyTo(high) < 0) {
          if (reader.compareKeyTo(low) >= 0) {
            RecordScanner record = reader.source.record();
            return new Hit(
                reader.key().toKey(),
                record.copyOfRecord(),
                record.contentEnd() - record.start(),
                charset);
          }
        }
        return null;
      } catch (IOException e) {
        throw reader.source.file().located(e, requireNonNull(folder.manifest().dialect()));
      }
    }

    /** Returns the start of a record shortly before the first that is wanted. */
    private long search(KeyedRecords reader, FilePiece piece) throws IOException {
      long[] proven =
          piece.layout().dialect().isQuoted()
              ? PartIndex.read(file, folder.path(), folder.conf())
              : null;
      long before = 0;
      // The places to try are the index's entries, or else all offsets.
      long from = 0;
      long to = proven == null ? piece.to() : proven.length;
      while (to - from > (proven == null ? SCAN_BYTES : 0)) {
        long middle = (from + to) >>> 1;
        reader.source.startNear(proven == null ? middle : proven[(int) middle], piece.to());
        if (reader.next() && reader.compareKeyTo(low) < 0) {
          before = reader.source.record().offset();
          from = proven == null ? before + 1 : middle + 1;
        } else {
          to = middle;
        }
      }
      return before;
    }

    @Override
    public void close() throws IOException {
      if (records != null) {
        records.close();
        records = null;
      }
    }
  }
}
