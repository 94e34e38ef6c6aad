package dev.sortjobs.hadoop.spec;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRConfig;
import org.jspecify.annotations.Nullable;

/** Reads and writes Hadoop's settings so that those the user made win. */
public final class Settings {
  /** The bytes that a map task sorts at a time. */
  public static final String RUN_BUFFER_BYTES = "sortjobs.run.buffer.bytes";

  public static final String LOCAL_MAPS = "mapreduce.local.map.tasks.maximum";
  public static final String LOCAL_REDUCES = "mapreduce.local.reduce.tasks.maximum";

  private Settings() {}

  /** Returns whether the value comes from anywhere but Hadoop's own defaults. */
  public static boolean isSetByUser(Configuration conf, String name) {
    String[] sources = conf.getPropertySources(name);
    return conf.getRaw(name) != null && (sources == null || !sources[0].endsWith("-default.xml"));
  }

  public static void setDefault(Configuration conf, String name, Object value) {
    if (!isSetByUser(conf, name)) {
      conf.set(name, value.toString());
    }
  }

  /** Sets a class, or with null removes the setting. */
  public static void setClass(Configuration conf, String name, @Nullable Class<?> type) {
    if (type == null) {
      conf.unset(name);
    } else {
      conf.set(name, type.getName());
    }
  }

  public static boolean isLocal(Configuration conf) {
    return conf.get(MRConfig.FRAMEWORK_NAME, MRConfig.LOCAL_FRAMEWORK_NAME)
        .equals(MRConfig.LOCAL_FRAMEWORK_NAME);
  }
}
