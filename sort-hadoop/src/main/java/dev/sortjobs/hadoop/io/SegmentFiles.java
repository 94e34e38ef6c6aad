package dev.sortjobs.hadoop.io;

import com.google.common.io.ByteStreams;
import com.google.common.io.CountingOutputStream;
import dev.sortjobs.hadoop.engine.RunStore;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.apache.hadoop.mapred.IndexRecord;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapTask;
import org.apache.hadoop.mapred.SpillRecord;
import org.apache.hadoop.mapreduce.CryptoUtils;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Local files of runs, one segment each, compressed and encrypted as the job asks. Their index is
 * Hadoop's, so a NodeManager can serve the segments of a map's output.
 */
public final class SegmentFiles {
  /** Only frames and index entries are buffered: a block is read straight into its array. */
  private static final int SMALL_READ_BYTES = 512;

  private final JobConf conf;
  private final FileSystem fileSystem;
  private final @Nullable CompressionCodec codec;

  public SegmentFiles(JobConf conf) throws IOException {
    this.conf = conf;
    this.fileSystem = FileSystem.getLocal(conf).getRaw();
    this.codec =
        conf.getCompressMapOutput()
            ? ReflectionUtils.newInstance(
                conf.getMapOutputCompressorClass(DefaultCodec.class), conf)
            : null;
  }

  public FSDataOutputStream create(Path file) throws IOException {
    return fileSystem.create(file);
  }

  /** Adds a segment to a file, and returns where it lies. */
  public IndexRecord append(FSDataOutputStream file, RunStore.Content content) throws IOException {
    long start = file.getPos();
    OutputStream encrypted = CryptoUtils.wrapIfNecessary(conf, file, false);
    OutputStream stored = encrypted == file ? new KeptOpen(file) : encrypted;
    long rawBytes;
    try (CountingOutputStream output =
        new CountingOutputStream(codec == null ? stored : codec.createOutputStream(stored))) {
      content.writeTo(output);
      rawBytes = output.getCount();
    }
    // A fetcher takes the padding off both lengths.
    return new IndexRecord(
        start, rawBytes + CryptoUtils.cryptoPadding(conf), file.getPos() - start);
  }

  /** Opens a segment. */
  public InputStream open(Path file, IndexRecord segment) throws IOException {
    FSDataInputStream input = fileSystem.open(file, SMALL_READ_BYTES);
    try {
      input.seek(segment.startOffset);
      InputStream stored = ByteStreams.limit(input, segment.partLength);
      return decompressed(CryptoUtils.wrapIfNecessary(conf, stored, -1));
    } catch (Throwable failure) {
      try (input) {
        throw failure;
      }
    }
  }

  public InputStream decompressed(InputStream segment) throws IOException {
    return codec == null ? segment : codec.createInputStream(segment);
  }

  /** Returns about how much memory an open segment holds. Block codecs hold the most. */
  int streamBytes() {
    return codec == null ? 16 << 10 : 1 << 20;
  }

  /** Writes the index of a map's output, and lets the NodeManager read both files. */
  public void writeIndex(Path file, SpillRecord index) throws IOException {
    index.writeToFile(indexOf(file), conf);
    FsPermission readable = new FsPermission("640");
    if (!readable.applyUMask(FsPermission.getUMask(conf)).equals(readable)) {
      fileSystem.setPermission(file, readable);
      fileSystem.setPermission(indexOf(file), readable);
    }
  }

  /** Reads one entry, because reading the whole index for each part would cost its square. */
  public IndexRecord readIndex(Path file, int part) throws IOException {
    try (FSDataInputStream index = fileSystem.open(indexOf(file), SMALL_READ_BYTES)) {
      index.seek((long) part * MapTask.MAP_OUTPUT_INDEX_RECORD_LENGTH);
      return new IndexRecord(index.readLong(), index.readLong(), index.readLong());
    }
  }

  void delete(Path file) throws IOException {
    fileSystem.delete(file, false);
  }

  private static Path indexOf(Path file) {
    return file.suffix(".index");
  }

  private static final class KeptOpen extends FilterOutputStream {
    KeptOpen(OutputStream output) {
      super(output);
    }

    @Override
    public void write(byte[] bytes, int from, int length) throws IOException {
      out.write(bytes, from, length);
    }

    @Override
    public void close() {}
  }
}
