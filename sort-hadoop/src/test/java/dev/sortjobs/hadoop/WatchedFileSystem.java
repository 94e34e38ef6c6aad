package dev.sortjobs.hadoop;

import dev.sortjobs.hadoop.io.NioFileSystem;
import dev.sortjobs.hadoop.spec.Settings;
import java.io.File;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FilterFileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;

/** The local file system, which lets a test step in before each change. */
public final class WatchedFileSystem extends LocalFileSystem {
  /** Hears of a change that is about to happen. */
  interface Watcher {
    /** Returns the file to change in that file's place, which is usually itself. */
    Path before(String change, Path file) throws IOException;
  }

  private static final Watcher IDLE = (change, file) -> file;
  private static volatile Watcher watcher = IDLE;

  public WatchedFileSystem() {
    super(new Raw());
    setWriteChecksum(false);
  }

  /** Returns a configuration for one job, whose tasks run in turn and use this file system. */
  static Configuration conf(Watcher next, Object... settings) {
    watcher = next;
    Configuration conf = TestFiles.conf(settings);
    conf.set("fs.file.impl", WatchedFileSystem.class.getName());
    conf.setBoolean("fs.file.impl.disable.cache", true);
    conf.setInt(Settings.LOCAL_MAPS, 1);
    conf.setInt(Settings.LOCAL_REDUCES, 1);
    return conf;
  }

  @Override
  public File pathToFile(Path path) {
    return new File(makeQualified(path).toUri().getPath());
  }

  private static final class Raw extends FilterFileSystem {
    Raw() {
      super(new NioFileSystem().getRaw());
    }

    @Override
    public FSDataOutputStream create(
        Path file,
        FsPermission permission,
        boolean overwrite,
        int bufferSize,
        short replication,
        long blockSize,
        Progressable progress)
        throws IOException {
      FSDataOutputStream output =
          fs.create(file, permission, overwrite, bufferSize, replication, blockSize, progress);
      Path actual = watcher.before("write", file);
      if (actual.equals(file)) {
        return output;
      }
      output.close();
      return fs.append(actual);
    }

    @Override
    public boolean rename(Path from, Path to) throws IOException {
      return fs.rename(watcher.before("rename", from), to);
    }

    /** Lists backwards, because nothing may rely on the order of a listing. */
    @Override
    public FileStatus[] listStatus(Path path) throws IOException {
      FileStatus[] entries = fs.listStatus(path);
      Collections.reverse(Arrays.asList(entries));
      return entries;
    }

    /** Deletes a folder an entry at a time, as the operating system does. */
    @Override
    public boolean delete(Path path, boolean recursive) throws IOException {
      if (!exists(path)) {
        return false;
      }
      if (recursive && getFileStatus(path).isDirectory()) {
        for (FileStatus entry : listStatus(path)) {
          delete(entry.getPath(), true);
        }
      }
      return fs.delete(watcher.before("delete", path), recursive);
    }
  }
}
