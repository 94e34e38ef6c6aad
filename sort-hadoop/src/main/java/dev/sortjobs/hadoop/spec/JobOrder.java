package dev.sortjobs.hadoop.spec;

import static com.google.common.base.Preconditions.checkArgument;

import dev.sortjobs.api.Partitioning;
import dev.sortjobs.api.SortKey;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;

/** A job's order, over keys as samples, bounds and manifests hold them. For one thread. */
public sealed interface JobOrder extends Partitioning.Order permits EncodedOrder, ComparatorOrder {
  /** Returns the order of a job whose key class is known. */
  static JobOrder of(SortSpec spec, Configuration conf) throws IOException {
    return spec.hasEncodedKeys() ? new EncodedOrder(spec) : new ComparatorOrder(spec.code(), conf);
  }

  /** Returns a key that stands for all keys of this one's group. */
  SortKey groupOf(SortKey key);

  boolean isSameGroup(SortKey first, SortKey second);

  /** Returns the Mapper's key that a sort key stands for, unless {@code keyFields} made it. */
  Object mapperKey(SortKey key);

  /** Describes a key for people. */
  String show(SortKey key);

  /** Returns the value if it is a key of the class, or else converts it to one. */
  static Object asKey(Object value, Class<?> keyClass) {
    if (keyClass.isInstance(value)) {
      return value;
    }
    try {
      checkArgument(KeyCodecs.isStandard(keyClass), "give an instance of that class");
      return KeyCodecs.of(keyClass).parse(value.toString());
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "'" + value + "' is not a key of " + keyClass.getName() + ": " + e.getMessage(), e);
    }
  }
}
