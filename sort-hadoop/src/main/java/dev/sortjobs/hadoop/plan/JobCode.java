package dev.sortjobs.hadoop.plan;

import static java.util.Objects.requireNonNull;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import com.ibm.icu.text.Collator;
import dev.sortjobs.api.Key;
import dev.sortjobs.api.internal.types.CollatedType;
import dev.sortjobs.hadoop.spec.Serialized;
import dev.sortjobs.hadoop.spec.Settings;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.filecache.ClientDistributedCacheManager;
import org.apache.hadoop.mapreduce.filecache.DistributedCache;
import org.apache.hadoop.util.ClassUtil;
import org.jspecify.annotations.Nullable;

/**
 * Ships the code that a job's tasks need to a cluster. It takes two steps, because submission
 * forgets the path of the job's own jar when it creates the staging folder. Writing straight into
 * that folder needs no temporary jar, and lets Hadoop clean up.
 */
public final class JobCode {
  private static final String SOURCES = "sortjobs.code";

  private JobCode() {}

  /** Notes the jars and class folders of this library and of the classes that an object holds. */
  public static void choose(JobContext job, Object declaration) throws IOException {
    Configuration conf = job.getConfiguration();
    if (Settings.isLocal(conf)) {
      return;
    }
    List<Class<?>> classes = new ArrayList<>(List.of(JobCode.class, Key.class));
    classes.addAll(Serialized.classesIn(declaration));
    classes.addAll(List.of(job.getOutputKeyClass(), job.getOutputValueClass()));
    classes.add(JavaDoubleParser.class);
    if (classes.contains(CollatedType.class)) {
      classes.add(Collator.class);
    }
    Set<File> sources = new LinkedHashSet<>();
    for (Class<?> type : classes) {
      addSources(type, sources);
    }
    if (job.getJar() != null) {
      sources.remove(new File(new Path(job.getJar()).toUri().getPath()).getCanonicalFile());
    }
    // A URI has no space, and nothing that Hadoop would expand.
    conf.set(SOURCES, String.join(" ", sources.stream().map(file -> "" + file.toURI()).toList()));
  }

  /** Copies the chosen code into the job's staging folder, and puts it on the tasks' classpath. */
  @SuppressWarnings("deprecation") // Hadoop 3.3 has no other way without a Job.
  public static void upload(Configuration conf) throws IOException {
    if (conf.get(SOURCES, "").isEmpty()) {
      return;
    }
    Path staging = new Path(conf.get(MRJobConfig.MAPREDUCE_JOB_DIR));
    FileSystem fileSystem = staging.getFileSystem(conf);
    int number = 0;
    for (String uri : conf.get(SOURCES).split(" ", -1)) {
      File source = new File(URI.create(uri));
      Path jar = new Path(staging, "sortjobs-code-" + number++ + ".jar");
      try (OutputStream output = fileSystem.create(jar, false)) {
        if (source.isDirectory()) {
          pack(source, output);
        } else {
          Files.copy(source.toPath(), output);
        }
      }
      fileSystem.setReplication(jar, (short) conf.getInt(Job.SUBMIT_REPLICATION, 10));
      DistributedCache.addFileToClassPath(jar, conf, fileSystem);
    }
    ClientDistributedCacheManager.determineTimestampsAndCacheVisibilities(conf);
  }

  private static void addSources(@Nullable Class<?> type, Set<File> sources) throws IOException {
    File source = type == null || isOnEveryCluster(type) ? null : sourceOf(type);
    if (type == null || source == null) {
      return;
    }
    sources.add(source.getCanonicalFile());
    addSources(type.getSuperclass(), sources);
    for (Class<?> implemented : type.getInterfaces()) {
      addSources(implemented, sources);
    }
  }

  private static boolean isOnEveryCluster(Class<?> type) throws IOException {
    // The name counts too, because one jar may hold Hadoop and the user's classes.
    String name = type.getName();
    return name.startsWith("com.google.common.")
        || (name.startsWith("org.apache.hadoop.")
            && (Objects.equals(sourceOf(type), sourceOf(Configuration.class))
                || Objects.equals(sourceOf(type), sourceOf(Job.class))));
  }

  /** Returns null for a class of the JDK, or one that exists only in memory. */
  private static @Nullable File sourceOf(Class<?> type) throws IOException {
    CodeSource code = type.getProtectionDomain().getCodeSource();
    if (code == null
        || code.getLocation() == null
        || !code.getLocation().getProtocol().equals("file")) {
      return null;
    }
    File source;
    try {
      source = new File(code.getLocation().toURI());
    } catch (URISyntaxException unescaped) {
      source = new File(code.getLocation().getPath());
    }
    // "hadoop jar" loads from an unpacked copy, whose jar has the resources too.
    if (source.getName().startsWith("hadoop-unjar")) {
      return new File(requireNonNull(ClassUtil.findContainingJar(type)));
    }
    return source.getName().endsWith(".java") ? null : source;
  }

  /** Takes only classes: a class folder is often the working folder, with data and secrets. */
  private static void pack(File folder, OutputStream output) throws IOException {
    try (ZipOutputStream jar = new ZipOutputStream(output)) {
      packPackage(folder, "", jar);
    }
  }

  private static void packPackage(File folder, String prefix, ZipOutputStream jar)
      throws IOException {
    for (File entry : Objects.requireNonNullElse(folder.listFiles(), new File[0])) {
      String name = entry.getName();
      if (name.endsWith(".class") && entry.isFile()) {
        jar.putNextEntry(new ZipEntry(prefix + name));
        Files.copy(entry.toPath(), jar);
      } else if (name.codePoints().allMatch(Character::isJavaIdentifierPart)
          && !Files.isSymbolicLink(entry.toPath())) {
        packPackage(entry, prefix + name + "/", jar);
      }
    }
  }
}
