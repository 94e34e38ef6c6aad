package dev.sortjobs.hadoop.io;

import static com.google.common.base.Preconditions.checkArgument;

import dev.sortjobs.api.BadRecords;
import dev.sortjobs.hadoop.spec.RecordInput;
import dev.sortjobs.hadoop.spec.SortSpec;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.jspecify.annotations.Nullable;

/**
 * Where the output goes, and how it gets there. New output is written in place. Output that
 * replaces other output, or becomes one file, is written to a hidden sibling and moved when it is
 * complete.
 */
public final class OutputTarget {
  private static final Pattern JOB_FILE =
      Pattern.compile(
          "part-\\d+.*|.*-[mr]-\\d{5,}.*|\\..*\\.crc|_temporary|_rejected|_index|_manifest\\.json");

  private final SortSpec spec;
  private final Configuration conf;
  private final Path target;
  private final FileSystem fileSystem;

  private OutputTarget(SortSpec spec, Path target, Configuration conf) throws IOException {
    this.spec = spec;
    this.conf = conf;
    this.fileSystem = target.getFileSystem(conf);
    this.target = behindLinks(JobPaths.qualified(target, conf), fileSystem);
  }

  /** Renaming would replace a link, and leave what it points to as it was. */
  private static Path behindLinks(Path path, FileSystem fileSystem) throws IOException {
    if (!(fileSystem instanceof LocalFileSystem local)) {
      return path;
    }
    File file = local.pathToFile(path);
    return Files.isSymbolicLink(file.toPath()) && (file.isFile() || file.isDirectory())
        ? new Path("file", null, file.toPath().toRealPath().toString())
        : path;
  }

  /** Returns the job's target, or null if its OutputFormat writes no files. */
  public static @Nullable OutputTarget of(SortSpec spec, Configuration conf) throws IOException {
    String path = conf.get(FileOutputFormat.OUTDIR);
    return path == null ? null : new OutputTarget(spec, new Path(path), conf);
  }

  /** Makes a configuration, which must not be the client's, name the folder that tasks write. */
  public static void redirect(SortSpec spec, JobID job, Configuration conf) throws IOException {
    OutputTarget target = of(spec, conf);
    if (target != null) {
      JobPaths.setOutput(conf, target.workFolder(job));
    }
  }

  public Path path() {
    return target;
  }

  Path workFolder(JobID job) {
    return isStaged() ? sibling("new-" + job) : target;
  }

  /** Refuses a target whose writing could destroy something. */
  public void check(List<Path> inputs) throws IOException {
    String name = JobPaths.shown(target);
    checkArgument(target.getParent() != null, "The output must not be the root folder");
    checkApart(target, inputs);
    if (keepsRejectedBeside()) {
      checkApart(rejectedBeside(), inputs);
      checkRejectedReplaceable();
    }
    checkCreatable();
    recoverInterruptedSwap();
    if (!fileSystem.exists(target)) {
      return;
    } else if (fileSystem instanceof LocalFileSystem local
        && !local.pathToFile(target).isFile()
        && !local.pathToFile(target).isDirectory()) {
      throw new IOException("The output " + name + " is neither a file nor a folder");
    } else if (!spec.overwrite()) {
      throw alreadyExists(target);
    }
    checkReplaceable();
  }

  private void checkApart(Path written, List<Path> inputs) throws IOException {
    String output = canonical(written);
    for (Path pattern : inputs) {
      for (FileStatus root : InputFiles.roots(pattern, conf)) {
        String input = canonical(root.getPath());
        if (input.startsWith(output) || output.startsWith(input)) {
          throw new IOException(
              "The output "
                  + JobPaths.shown(written)
                  + (input.equals(output)
                      ? " is"
                      : input.startsWith(output) ? " holds" : " lies inside")
                  + " the input "
                  + JobPaths.shown(root.getPath())
                  + ". Choose another output");
        }
      }
    }
  }

  /** Hadoop would find out only in the first reducer, and would not say why. */
  private void checkCreatable() throws IOException {
    if (spec.local() && fileSystem instanceof LocalFileSystem local) {
      Path folder = target.getParent();
      while (!fileSystem.exists(folder)) {
        folder = folder.getParent();
      }
      File above = local.pathToFile(folder);
      if (!above.isDirectory()
          || (!above.canWrite() && (isStaged() || !fileSystem.exists(target)))) {
        throw new IOException(
            "Cannot create the output "
                + JobPaths.shown(target)
                + ": "
                + above
                + (above.isDirectory() ? " is not writable" : " is not a folder"));
      }
    }
  }

  private boolean keepsRejectedBeside() {
    RecordInput records = spec.records();
    return spec.singleFile() && records != null && records.badRecords() == BadRecords.KEEP;
  }

  private Path rejectedBeside() {
    return JobPaths.child(target.getParent(), target.getName() + RejectedRecords.FOLDER);
  }

  private void checkRejectedReplaceable() throws IOException {
    if (!fileSystem.exists(rejectedBeside())) {
      return;
    } else if (!spec.overwrite()) {
      throw alreadyExists(rejectedBeside());
    }
    checkHoldsOnlyJobFiles(rejectedBeside());
  }

  private static IOException alreadyExists(Path output) {
    return new FileAlreadyExistsException(
        "The output "
            + JobPaths.shown(output)
            + " already exists. Replace it with --overwrite or overwrite()");
  }

  private void checkReplaceable() throws IOException {
    String name = JobPaths.shown(target);
    if (fileSystem.getFileStatus(target).isDirectory() == spec.singleFile()) {
      throw new FileAlreadyExistsException(
          spec.singleFile()
              ? "The output " + name + " is a folder, which a single file does not replace"
              : "The output " + name + " is a file. Replace it with --single-file or singleFile()");
    }
    if (!spec.singleFile() && !fileSystem.exists(new Path(target, "_SUCCESS"))) {
      checkHoldsOnlyJobFiles(target);
    }
  }

  private void checkHoldsOnlyJobFiles(Path folder) throws IOException {
    for (FileStatus entry : fileSystem.listStatus(folder)) {
      if (!JOB_FILE.matcher(entry.getPath().getName()).matches()) {
        throw new FileAlreadyExistsException(
            "The folder "
                + JobPaths.shown(folder)
                + " does not look like a job's output, so it is not replaced:"
                + " it holds "
                + entry.getPath().getName());
      }
    }
  }

  /** Creates a local folder that is written in place, so that two jobs never fill the same one. */
  void claim() throws IOException {
    if (spec.local() && !isStaged() && fileSystem instanceof LocalFileSystem local) {
      fileSystem.mkdirs(target.getParent());
      if (!local.pathToFile(target).mkdir()) {
        throw fileSystem.exists(target)
            ? appeared()
            : new IOException("Cannot create the output " + JobPaths.shown(target));
      }
      // For the permissions that Hadoop's umask gives.
      fileSystem.setPermission(
          target, FsPermission.getDirDefault().applyUMask(FsPermission.getUMask(conf)));
    }
  }

  private IOException appeared() {
    return new FileAlreadyExistsException(
        "The output " + JobPaths.shown(target) + " appeared while the job ran");
  }

  /** Puts complete output in the target's place. */
  void publish(JobContext job, List<String> fileNames) throws IOException {
    if (!isStaged()) {
      return;
    }
    Path work = workFolder(job.getJobID());
    if (spec.singleFile()
        && fileSystem.listStatus(work, path -> !path.getName().matches("[_.].*")).length
            > job.getNumReduceTasks()) {
      throw new IOException(
          "singleFile() has no place for the side files that a Mapper or Reducer wrote");
    }
    if (keepsRejectedBeside()) {
      checkRejectedReplaceable();
    }
    Path complete = spec.singleFile() ? join(work, fileNames) : work;
    if (fileSystem.exists(target)) {
      if (!spec.overwrite()) {
        throw appeared();
      }
      checkReplaceable();
      fileSystem.setPermission(complete, fileSystem.getFileStatus(target).getPermission());
      rename(target, sibling("old"));
    }
    try {
      rename(complete, target);
    } finally {
      recoverInterruptedSwap();
    }
    Path rejected = new Path(work, RejectedRecords.FOLDER);
    if (keepsRejectedBeside()) {
      fileSystem.delete(rejectedBeside(), true);
      if (fileSystem.exists(rejected)) {
        rename(rejected, rejectedBeside());
      }
    }
    String leftovers = sibling("new-").getName();
    for (FileStatus entry :
        fileSystem.listStatus(target.getParent(), path -> path.getName().startsWith(leftovers))) {
      fileSystem.delete(entry.getPath(), true);
    }
  }

  /** Removes what a failed job wrote. */
  void discard(JobID job) throws IOException {
    Path work = workFolder(job);
    // Finished output in this place is another job's, which took it after this one was submitted.
    if (isStaged() || !fileSystem.exists(new Path(work, "_SUCCESS"))) {
      fileSystem.delete(work, true);
    }
  }

  private Path join(Path work, List<String> fileNames) throws IOException {
    if (fileNames.size() == 1) {
      return JobPaths.child(work, fileNames.get(0));
    }
    Path joined = new Path(work, "joined");
    try (OutputStream output = fileSystem.create(joined)) {
      for (String name : fileNames) {
        try (InputStream part = fileSystem.open(JobPaths.child(work, name))) {
          IOUtils.copyBytes(part, output, 256 << 10, false);
        }
        fileSystem.delete(JobPaths.child(work, name), false);
      }
    }
    return joined;
  }

  /**
   * Between its two renames a swap leaves no target; after them, the old output still to delete.
   */
  private void recoverInterruptedSwap() throws IOException {
    Path old = sibling("old");
    if (fileSystem.exists(old)) {
      if (fileSystem.exists(target)) {
        // Half deleted under its own name, it could later be restored as if it were whole.
        Path doomed = sibling("new-deleted");
        fileSystem.delete(doomed, true);
        rename(old, doomed);
        fileSystem.delete(doomed, true);
      } else {
        rename(old, target);
      }
    }
  }

  private boolean isStaged() {
    return spec.overwrite() || spec.singleFile();
  }

  private Path sibling(String role) {
    return JobPaths.child(target.getParent(), "." + target.getName() + ".sortjobs-" + role);
  }

  private void rename(Path from, Path to) throws IOException {
    if (!fileSystem.rename(from, to)) {
      throw new IOException("Cannot rename " + JobPaths.shown(from) + " to " + JobPaths.shown(to));
    }
  }

  private String canonical(Path path) throws IOException {
    FileSystem owner = path.getFileSystem(conf);
    return (owner instanceof LocalFileSystem local
            ? new Path(local.pathToFile(path).getCanonicalFile().toURI())
            : owner.makeQualified(path))
        .toString()
        .replaceFirst("/?$", "/");
  }
}
