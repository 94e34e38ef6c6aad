package dev.sortjobs.hadoop.cli;

import dev.sortjobs.hadoop.SortResult;
import dev.sortjobs.hadoop.io.JobPaths;
import dev.sortjobs.hadoop.io.Scratch;
import dev.sortjobs.hadoop.plan.LocalDefaults;
import dev.sortjobs.hadoop.spec.Settings;
import java.io.Closeable;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.channels.Channels;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.io.IOUtils;

/** A temporary folder that stands in for pipes, which a job can neither split nor write. */
final class Spool implements Closeable {
  private final Configuration conf;
  private final Path folder;
  private int inputs;
  private boolean used;

  Spool(Configuration conf) throws IOException {
    String name = "sortjobs-spool-" + Long.toHexString(ThreadLocalRandom.current().nextLong());
    this.conf = new Configuration(conf);
    if (Settings.isLocal(conf)) {
      LocalDefaults.useNioFileSystem(this.conf);
      this.folder =
          FileSystem.getLocal(this.conf).makeQualified(new Path(Scratch.parents(conf)[0], name));
    } else {
      this.folder = new Path(name);
    }
  }

  /** Returns the inputs as paths, after copying standard input and any other pipe to a file. */
  Path[] inputs(List<String> names, InputStream standardInput) throws IOException {
    List<Path> paths = new ArrayList<>();
    for (String name : names) {
      File file = new File(name);
      if (name.equals("-")) {
        paths.add(copy(standardInput));
      } else if (file.exists() && !file.isFile() && !file.isDirectory()) {
        try (InputStream pipe = interruptible(new FileInputStream(file))) {
          paths.add(copy(pipe));
        }
      } else {
        paths.add(JobPaths.parse(name));
      }
    }
    return paths.toArray(new Path[0]);
  }

  /** Returns a stream whose waiting for a pipe ends with an interrupt, and so with Ctrl-C. */
  static InputStream interruptible(FileInputStream pipe) {
    return Channels.newInputStream(pipe.getChannel());
  }

  Path output() throws IOException {
    return entry("output");
  }

  /** Prints the files of all parts in order. */
  void print(SortResult result, PrintStream out) throws IOException {
    for (SortResult.Part part : result.parts()) {
      for (Path file : part.files()) {
        try (InputStream input = file.getFileSystem(conf).open(file)) {
          IOUtils.copyBytes(input, out, 128 << 10, false);
        }
      }
    }
  }

  private Path copy(InputStream pipe) throws IOException {
    Path file = entry(inputs++ == 0 ? "standard-input" : "standard-input-" + inputs);
    try (OutputStream output = file.getFileSystem(conf).create(file)) {
      IOUtils.copyBytes(pipe, output, 128 << 10, false);
    }
    return file;
  }

  private Path entry(String name) throws IOException {
    used = true;
    FileSystem fileSystem = folder.getFileSystem(conf);
    fileSystem.mkdirs(folder, new FsPermission("700"));
    return new Path(folder, name);
  }

  @Override
  public void close() throws IOException {
    if (used) {
      folder.getFileSystem(conf).delete(folder, true);
    }
  }
}
