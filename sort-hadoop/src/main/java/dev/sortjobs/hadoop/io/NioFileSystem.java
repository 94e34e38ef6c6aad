package dev.sortjobs.hadoop.io;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathFilter;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;

/**
 * The local file system of local runs. Without its native library, Hadoop's own starts a {@code
 * chmod} process for each file that it creates and an {@code ls} for each that it lists. This one
 * starts none, writes no {@code .crc} files, and lists in order.
 */
public final class NioFileSystem extends LocalFileSystem {
  public NioFileSystem() {
    super(new Raw());
    setWriteChecksum(false);
  }

  @Override
  public FSDataInputStream open(Path file, int bufferSize) throws IOException {
    return new FSDataInputStream(
        new UnlockedInput(getRaw().open(file, UnlockedInput.FIRST_READ_BYTES)));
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
    OutputStream output =
        super.create(file, permission, overwrite, bufferSize, replication, blockSize, progress);
    return new FSDataOutputStream(new UnlockedOutput(output), null);
  }

  /** Hadoop's version fails on a name with a colon, which it takes for a scheme. */
  @Override
  public Path getChecksumFile(Path file) {
    return JobPaths.child(file.getParent(), "." + file.getName() + ".crc");
  }

  /** Filters by name first, so that a dangling link which is not wanted does no harm. */
  @Override
  public FileStatus[] listStatus(Path path, PathFilter filter) throws IOException {
    return getRaw().listStatus(path, entry -> !isChecksumFile(entry) && filter.accept(entry));
  }

  private static final class Raw extends RawLocalFileSystem {
    @Override
    public void setPermission(Path path, FsPermission permission) throws IOException {
      PosixFileAttributeView view =
          Files.getFileAttributeView(pathToFile(path).toPath(), PosixFileAttributeView.class);
      if (view != null) {
        view.setPermissions(
            PosixFilePermissions.fromString(
                permission.getUserAction().SYMBOL
                    + permission.getGroupAction().SYMBOL
                    + permission.getOtherAction().SYMBOL));
      }
    }

    @Override
    public FileStatus getFileStatus(Path path) throws IOException {
      File file = pathToFile(path);
      if (!file.exists()) {
        throw new FileNotFoundException("File " + path + " does not exist");
      }
      PosixFileAttributeView view =
          Files.getFileAttributeView(file.toPath(), PosixFileAttributeView.class);
      BasicFileAttributes attributes =
          view != null
              ? view.readAttributes()
              : Files.readAttributes(file.toPath(), BasicFileAttributes.class);
      FsPermission permission = null;
      String owner = System.getProperty("user.name");
      if (attributes instanceof PosixFileAttributes posix) {
        permission = FsPermission.valueOf("-" + PosixFilePermissions.toString(posix.permissions()));
        owner = posix.owner().getName();
      }
      return new FileStatus(
          attributes.size(),
          attributes.isDirectory(),
          1,
          getDefaultBlockSize(path),
          attributes.lastModifiedTime().toMillis(),
          attributes.lastAccessTime().toMillis(),
          permission,
          owner,
          null,
          makeQualified(path));
    }

    @Override
    public FileStatus[] listStatus(Path path) throws IOException {
      return listStatus(path, entry -> true);
    }

    @Override
    public FileStatus[] listStatus(Path path, PathFilter filter) throws IOException {
      FileStatus status = getFileStatus(path);
      if (!status.isDirectory()) {
        return filter.accept(status.getPath()) ? new FileStatus[] {status} : new FileStatus[0];
      }
      List<FileStatus> entries = new ArrayList<>();
      try (var names = Files.newDirectoryStream(pathToFile(path).toPath())) {
        for (java.nio.file.Path name : names) {
          Path entry = JobPaths.child(status.getPath(), name.getFileName().toString());
          try {
            if (filter.accept(entry)) {
              entries.add(getFileStatus(entry));
            }
          } catch (FileNotFoundException | NoSuchFileException gone) {
            // A dangling link, or a name that Java cannot spell, must not pass for no file.
            if (Files.exists(name, java.nio.file.LinkOption.NOFOLLOW_LINKS)) {
              throw gone;
            }
          }
        }
      }
      entries.sort(Comparator.comparing(FileStatus::getPath, JobPaths.BY_NAME));
      return entries.toArray(new FileStatus[0]);
    }
  }
}
