package dev.sortjobs.hadoop.io;

import static com.google.common.base.Preconditions.checkArgument;

import dev.sortjobs.hadoop.spec.Settings;
import java.io.File;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.mapreduce.MRConfig;

/** The private folders in which a local run stages the job and keeps intermediate data. */
public final class Scratch {
  private static final String FOLDERS = "sortjobs.local.scratch";
  private static final String STAGING_ROOT = "mapreduce.jobtracker.staging.root.dir";

  private Scratch() {}

  /** Returns the folders that the user chose for temporary files, or else the JVM's. */
  public static String[] parents(Configuration conf) {
    // Not Hadoop's default, which is two levels down: those would stay behind.
    if (Settings.isSetByUser(conf, MRConfig.LOCAL_DIR)) {
      return conf.getTrimmedStrings(MRConfig.LOCAL_DIR);
    }
    String parent =
        Settings.isSetByUser(conf, "hadoop.tmp.dir")
            ? conf.getTrimmed("hadoop.tmp.dir")
            : System.getProperty("java.io.tmpdir");
    checkArgument(
        !parent.contains(","),
        "Hadoop would take the temporary folder %s for several, at its comma: set %s",
        parent,
        MRConfig.LOCAL_DIR);
    return new String[] {parent};
  }

  /** Names the folders, one in each parent. */
  public static void assign(Configuration conf, String id) {
    String[] folders = parents(conf);
    for (int index = 0; index < folders.length; index++) {
      folders[index] += "/sortjobs-" + id;
    }
    conf.setStrings(FOLDERS, folders);
    conf.setStrings(MRConfig.LOCAL_DIR, folders);
    Settings.setDefault(
        conf,
        STAGING_ROOT,
        new File(new Path(folders[0]).toUri().getPath(), "staging").getAbsolutePath());
  }

  public static void create(Configuration conf) throws IOException {
    for (String folder : conf.getTrimmedStrings(FOLDERS)) {
      if (!FileSystem.getLocal(conf).mkdirs(new Path(folder), new FsPermission("700"))) {
        throw new IOException("Cannot create the scratch folder " + folder);
      }
    }
  }

  public static void delete(Configuration conf) throws IOException {
    for (String folder : conf.getTrimmedStrings(FOLDERS)) {
      FileSystem.getLocal(conf).getRaw().delete(new Path(folder), true);
    }
  }
}
