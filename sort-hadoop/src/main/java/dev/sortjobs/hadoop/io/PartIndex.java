package dev.sortjobs.hadoop.io;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Some offsets at which the records of a CSV part start, which a line break alone cannot prove. */
public final class PartIndex {
  private PartIndex() {}

  static PartSummary.StoredFile write(long[] starts, Path folder, String part, Configuration conf)
      throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(starts.length * Long.BYTES);
    bytes.asLongBuffer().put(starts);
    String name = "_index/" + part;
    try (OutputStream file =
        folder.getFileSystem(conf).create(JobPaths.child(folder, name), false)) {
      file.write(bytes.array());
    }
    return new PartSummary.StoredFile(name, bytes.capacity(), checksumOf(bytes.array()));
  }

  /** Returns the offsets in rising order: none if the file has no index, or has lost it. */
  public static long[] read(PartSummary.StoredFile part, Path folder, Configuration conf)
      throws IOException {
    PartSummary.StoredFile index = part.index();
    FileSystem fileSystem = folder.getFileSystem(conf);
    if (index == null || !fileSystem.exists(JobPaths.child(folder, index.name()))) {
      return new long[0];
    }
    Path path = JobPaths.child(folder, index.name());
    try (InputStream file = fileSystem.open(path)) {
      byte[] bytes = file.readAllBytes();
      if (bytes.length != index.bytes() || checksumOf(bytes) != index.crc32c()) {
        throw new IOException(JobPaths.shown(path) + " has changed since the sort wrote it");
      }
      long[] starts = new long[bytes.length / Long.BYTES];
      ByteBuffer.wrap(bytes).asLongBuffer().get(starts);
      return starts;
    }
  }

  private static long checksumOf(byte[] bytes) {
    CRC32C checksum = new CRC32C();
    checksum.update(bytes);
    return checksum.getValue();
  }
}
