package dev.sortjobs.hadoop.plan;

import static java.util.Objects.requireNonNullElse;

import com.google.common.io.Closer;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.task.JobContextImpl;
import org.jspecify.annotations.Nullable;

/**
 * Gives a Mapper that runs in the client its distributed cache, as {@code LocalJobRunner} would:
 * local paths in the configuration, and links in the working directory. Closing takes both back.
 */
final class SampleCache implements Closeable {
  private final Configuration conf;
  private final Closer undo = Closer.create();
  private final File folder = SampleTask.newFolderName();
  private int copies;

  SampleCache(Configuration conf) {
    this.conf = conf;
  }

  /** Makes the cache's files and archives local. */
  void localize() throws IOException {
    JobContext job = new JobContextImpl(conf, null);
    undo.register(() -> FileUtil.fullyDelete(folder));
    localize(job.getCacheFiles(), job.getFileClassPaths(), MRJobConfig.CACHE_LOCALFILES, false);
    localize(
        job.getCacheArchives(), job.getArchiveClassPaths(), MRJobConfig.CACHE_LOCALARCHIVES, true);
  }

  private void localize(
      URI @Nullable [] entries, Path @Nullable [] classpath, String setting, boolean unpack)
      throws IOException {
    if (entries == null) {
      return;
    }
    List<String> paths = new ArrayList<>();
    for (URI entry : entries) {
      Path source = new Path(entry.getScheme(), entry.getAuthority(), entry.getPath());
      String name = requireNonNullElse(entry.getFragment(), source.getName());
      if (isCode(source, name, classpath)) {
        paths.add(source.toString());
        continue;
      }
      File local = unpack ? unpacked(fetched(source)) : fetched(source);
      paths.add(new Path(local.toURI()).toString());
      link(name, local);
    }
    undo.register(() -> conf.unset(setting));
    conf.setStrings(setting, paths.toArray(String[]::new));
  }

  /** The client has the job's jars and Hadoop itself already, and they are large. */
  private boolean isCode(Path source, String name, Path @Nullable [] classpath) {
    URI framework = URI.create(conf.get(MRJobConfig.MAPREDUCE_APPLICATION_FRAMEWORK_PATH, ""));
    return name.equals("*")
        || name.equals(framework.getFragment())
        || framework.getPath().endsWith("/" + name)
        || (name.endsWith(".jar")
            && classpath != null
            && Arrays.stream(classpath).anyMatch(jar -> jar.getName().equals(source.getName())));
  }

  private File fetched(Path source) throws IOException {
    FileSystem fileSystem = source.getFileSystem(conf);
    if (fileSystem instanceof LocalFileSystem local) {
      return local.pathToFile(source);
    }
    File copy = newCopy(source.getName());
    FileUtil.copy(fileSystem, source, copy, false, conf);
    return copy;
  }

  private File unpacked(File archive) throws IOException {
    String name = archive.getName().toLowerCase(Locale.ROOT);
    File target = newCopy(archive.getName());
    if (name.endsWith(".zip") || name.endsWith(".jar")) {
      FileUtil.unZip(archive, target);
    } else if (name.endsWith(".tar") || name.endsWith(".tar.gz") || name.endsWith(".tgz")) {
      FileUtil.unTar(archive, target);
    } else {
      return archive;
    }
    return target;
  }

  private File newCopy(String name) throws IOException {
    File parent = new File(folder, Integer.toString(copies++));
    Files.createDirectories(parent.toPath());
    return new File(parent, name);
  }

  private void link(String name, File target) throws IOException {
    var link = new File(name).toPath();
    if (Files.exists(link, LinkOption.NOFOLLOW_LINKS)) {
      return;
    }
    try {
      Files.createSymbolicLink(link, target.toPath().toAbsolutePath());
      undo.register(() -> Files.deleteIfExists(link));
    } catch (FileSystemException readOnlyFolder) {
      // Most Mappers never open the link, and one that does fails with its name.
    }
  }

  @Override
  public void close() throws IOException {
    undo.close();
  }
}
