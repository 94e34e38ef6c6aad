package dev.sortjobs.hadoop.io;

import dev.sortjobs.hadoop.engine.Run;
import dev.sortjobs.hadoop.engine.RunStore;
import java.io.Closeable;
import java.io.FilterInputStream;
import java.io.IOException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.LocalDirAllocator;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.IndexRecord;
import org.apache.hadoop.mapred.MapOutputFile;

/** A task's temporary runs on local disk. Closing deletes those that remain. Thread-safe. */
public final class ScratchRuns implements RunStore, Closeable {
  private final SegmentFiles segments;
  private final MapOutputFile names;
  private final AtomicInteger created = new AtomicInteger();
  private final Set<Path> files = ConcurrentHashMap.newKeySet();

  public ScratchRuns(SegmentFiles segments, MapOutputFile names) {
    this.segments = segments;
    this.names = names;
  }

  public Path newFile() throws IOException {
    Path file =
        names.getSpillFileForWrite(created.getAndIncrement(), LocalDirAllocator.SIZE_UNKNOWN);
    files.add(file);
    return file;
  }

  @Override
  public Run store(Content content) throws IOException {
    Path file = newFile();
    IndexRecord segment;
    try (FSDataOutputStream output = segments.create(file)) {
      segment = segments.append(output, content);
    }
    return () ->
        new FilterInputStream(segments.open(file, segment)) {
          @Override
          public void close() throws IOException {
            super.close();
            segments.delete(file);
            files.remove(file);
          }
        };
  }

  @Override
  public int streamBytes() {
    return segments.streamBytes();
  }

  @Override
  public void close() throws IOException {
    for (Path file : files) {
      segments.delete(file);
    }
  }
}
