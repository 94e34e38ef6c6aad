package dev.sortjobs.hadoop.cli;

import dev.sortjobs.hadoop.spec.Settings;
import java.net.URL;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Hides YARN's defaults until they are needed. They are half of all settings, and a local run,
 * which uses none of them, would parse, copy and write them several times.
 */
final class LateYarnDefaults extends ClassLoader {
  private volatile boolean hidden = true;

  private LateYarnDefaults(ClassLoader parent) {
    super(parent);
  }

  /** Hides them from the configurations that this thread, and those that it starts, create. */
  static void hide() {
    Thread thread = Thread.currentThread();
    thread.setContextClassLoader(new LateYarnDefaults(thread.getContextClassLoader()));
  }

  /** Loads them after all, unless the configuration is that of a local run. */
  static void loadIfNeeded(Configuration conf) {
    for (ClassLoader each = conf.getClassLoader(); each != null; each = each.getParent()) {
      if (each instanceof LateYarnDefaults loader && !Settings.isLocal(conf)) {
        loader.hidden = false;
        conf.reloadConfiguration();
      }
    }
  }

  @Override
  public @Nullable URL getResource(String name) {
    return hidden && name.equals("yarn-default.xml") ? null : super.getResource(name);
  }
}
