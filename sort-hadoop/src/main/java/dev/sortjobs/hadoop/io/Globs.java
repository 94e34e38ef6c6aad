package dev.sortjobs.hadoop.io;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.GlobExpander;
import org.apache.hadoop.fs.GlobFilter;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathFilter;

/**
 * Matches Hadoop's globs. Its own matcher fails in any folder where a name has a colon, and takes
 * the names of real folders above the pattern, such as the working directory, for patterns too.
 */
final class Globs {
  private Globs() {}

  /** Returns what a path names. A step is a pattern only where nothing has that very name. */
  static List<FileStatus> matches(Path pattern, FileSystem fileSystem, PathFilter visible)
      throws IOException {
    Path qualified = fileSystem.makeQualified(pattern);
    Path base = qualified;
    while (!base.isRoot() && !fileSystem.exists(base)) {
      base = base.getParent();
    }
    String below = qualified.toUri().getPath().substring(base.toUri().getPath().length());
    List<FileStatus> matches = new ArrayList<>();
    for (String alternative : GlobExpander.expand(below)) {
      List<FileStatus> reached = List.of(fileSystem.getFileStatus(base));
      for (String step : Splitter.on('/').omitEmptyStrings().split(alternative)) {
        reached = entries(reached, step, fileSystem, visible);
      }
      matches.addAll(reached);
    }
    return matches;
  }

  private static List<FileStatus> entries(
      List<FileStatus> folders, String step, FileSystem fileSystem, PathFilter visible)
      throws IOException {
    List<FileStatus> entries = new ArrayList<>();
    for (FileStatus folder : folders) {
      if (!folder.isDirectory()) {
        continue;
      }
      Path named = JobPaths.child(folder.getPath(), step);
      if (fileSystem.exists(named)) {
        entries.add(fileSystem.getFileStatus(named));
      } else {
        Collections.addAll(
            entries, fileSystem.listStatus(folder.getPath(), new GlobFilter(step, visible)));
      }
    }
    return entries;
  }
}
