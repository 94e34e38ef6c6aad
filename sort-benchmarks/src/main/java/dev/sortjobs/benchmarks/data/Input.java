package dev.sortjobs.benchmarks.data;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** A folder of generated files, and the digest of their records. */
public record Input(Path folder, Digest digest) {
  /** Returns where generated inputs are kept unless the user says otherwise. */
  public static Path defaultCache() {
    return Path.of(
        System.getProperty("java.io.tmpdir"),
        "sortjobs-benchmark-" + System.getProperty("user.name"));
  }

  /** Generates a dataset under {@code cache}, unless it is there already. */
  public static Input generate(Dataset dataset, long rows, long seed, Path cache)
      throws IOException {
    String name = dataset.name().toLowerCase(Locale.ROOT) + "-" + rows + "-" + seed;
    Path folder = cache.resolve(name);
    // Written last, so that an interrupted generation starts again.
    Path digestFile = cache.resolve(name + ".digest");
    if (Files.exists(digestFile) && Files.exists(folder)) {
      List<Long> saved = Files.readAllLines(digestFile).stream().map(Long::valueOf).toList();
      return new Input(folder, new Digest(saved.get(0), saved.get(1), saved.get(2)));
    }
    Files.deleteIfExists(digestFile);
    Files.createDirectories(folder);
    Digest digest = new Generator(dataset, rows).writeAll(folder, seed);
    Files.writeString(digestFile, digest.rows() + "\n" + digest.bytes() + "\n" + digest.checksum());
    return new Input(folder, digest);
  }

  /** Makes rows on all cores, in chunks with a seed each, so the core count changes no byte. */
  private static final class Generator {
    private static final int CHUNK_BYTES = 1 << 20;
    private static final int CHUNKS_AT_ONCE = 16;

    private record Chunk(RowBuffer rows, Digest digest) {}

    private final Dataset dataset;
    private final long rows;
    private final long chunkRows;
    private final int files;

    Generator(Dataset dataset, long rows) {
      this.dataset = dataset;
      this.rows = rows;
      chunkRows = dataset.rowsFor(CHUNK_BYTES);
      files = dataset.layout().fileCount(rows * CHUNK_BYTES / chunkRows);
    }

    Digest writeAll(Path folder, long seed) {
      long[] seeds = new SplittableRandom(seed).longs(files).toArray();
      return IntStream.range(0, files)
          .parallel()
          .mapToObj(
              file ->
                  write(
                      folder.resolve(
                          String.format(
                              Locale.ROOT, "part-%06d%s", file, dataset.layout().extension())),
                      rows * file / files,
                      rows * (file + 1) / files,
                      new SplittableRandom(seeds[file])))
          .reduce(Digest.EMPTY, Digest::plus);
    }

    private Digest write(Path file, long fromRow, long toRow, SplittableRandom random) {
      Digest digest = Digest.EMPTY;
      try {
        try (RecordWriter writer = RecordWriter.open(dataset.layout(), file)) {
          for (long row = fromRow; row < toRow; row += CHUNKS_AT_ONCE * chunkRows) {
            for (Chunk chunk : chunks(row, toRow, random.longs(CHUNKS_AT_ONCE).toArray())) {
              writer.write(chunk.rows());
              digest = digest.plus(chunk.digest());
            }
          }
        }
        // Otherwise the kernel writes it back during somebody's timed run.
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
          channel.force(false);
        }
      } catch (IOException e) {
        throw new UncheckedIOException("Cannot write " + file + ": " + e, e);
      }
      return digest;
    }

    private List<Chunk> chunks(long fromRow, long toRow, long[] seeds) {
      return IntStream.range(0, seeds.length)
          .parallel()
          .mapToObj(
              index ->
                  chunk(
                      fromRow + index * chunkRows,
                      Math.min(toRow, fromRow + (index + 1) * chunkRows),
                      seeds[index]))
          .toList();
    }

    private Chunk chunk(long fromRow, long toRow, long seed) {
      SplittableRandom random = new SplittableRandom(seed);
      Digest.Builder digest = new Digest.Builder();
      RowBuffer chunk = new RowBuffer();
      for (long row = fromRow; row < toRow; row++) {
        int start = chunk.length();
        dataset.appendRow(chunk, random, (double) row / rows);
        digest.add(chunk.bytes(), start, chunk.length());
        if (dataset.layout() != Layout.FIXED) {
          chunk.put('\n');
        }
      }
      return new Chunk(chunk, digest.build());
    }
  }
}
