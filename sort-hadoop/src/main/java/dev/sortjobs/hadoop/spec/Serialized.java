package dev.sortjobs.hadoop.spec;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableUtils;

/** Java serialization for what passes between the processes of one job, and is never kept. */
public final class Serialized {
  private Serialized() {}

  /** Serializes an object graph, in which Writables may stand too. */
  public static byte[] bytesOf(Object value) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream output = new WritableReplacingStream(bytes)) {
      output.writeObject(value);
    }
    return bytes.toByteArray();
  }

  /** Returns the classes that deserializing an object graph loads by name. */
  public static List<Class<?>> classesIn(Object value) throws IOException {
    List<Class<?>> classes = new ArrayList<>();
    try (ObjectOutputStream output =
        new WritableReplacingStream(OutputStream.nullOutputStream()) {
          @Override
          protected void annotateClass(Class<?> type) {
            classes.add(type);
          }
        }) {
      output.writeObject(value);
    }
    return classes;
  }

  /** Deserializes with the job's class loader. */
  public static Object read(byte[] bytes, Configuration conf) throws IOException {
    try (ObjectInputStream input = new JobClassStream(bytes, conf)) {
      return input.readObject();
    } catch (ClassNotFoundException e) {
      throw new IOException(
          "The class " + e.getMessage() + " is not in the job's jar or on its classpath", e);
    }
  }

  /** Stores an object in a setting as Base64, which Hadoop neither expands nor trims. */
  public static void store(Object value, String setting, Configuration conf) throws IOException {
    conf.set(setting, Base64.getEncoder().encodeToString(bytesOf(value)));
  }

  public static Object load(String setting, Configuration conf) throws IOException {
    return read(Base64.getDecoder().decode(conf.get(setting)), conf);
  }

  private record StoredWritable(Class<?> type, byte[] bytes) implements Serializable {}

  private static class WritableReplacingStream extends ObjectOutputStream {
    WritableReplacingStream(OutputStream output) throws IOException {
      super(output);
      enableReplaceObject(true);
    }

    @Override
    protected Object replaceObject(Object value) {
      return value instanceof Writable writable && !(value instanceof Serializable)
          ? new StoredWritable(value.getClass(), WritableUtils.toByteArray(writable))
          : value;
    }
  }

  private static final class JobClassStream extends ObjectInputStream {
    private final Configuration conf;

    JobClassStream(byte[] bytes, Configuration conf) throws IOException {
      super(new ByteArrayInputStream(bytes));
      this.conf = conf;
      enableResolveObject(true);
    }

    @Override
    protected Class<?> resolveClass(ObjectStreamClass type)
        throws IOException, ClassNotFoundException {
      try {
        return Class.forName(type.getName(), false, conf.getClassLoader());
      } catch (ClassNotFoundException primitiveOrOurs) {
        return super.resolveClass(type);
      }
    }

    @Override
    protected Object resolveObject(Object value) throws IOException {
      if (!(value instanceof StoredWritable stored)) {
        return value;
      }
      Writable writable = UserCode.create(stored.type(), conf);
      writable.readFields(new DataInputStream(new ByteArrayInputStream(stored.bytes())));
      return writable;
    }
  }
}
