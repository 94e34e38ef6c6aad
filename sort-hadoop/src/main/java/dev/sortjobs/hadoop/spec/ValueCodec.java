package dev.sortjobs.hadoop.spec;

import static com.google.common.base.Preconditions.checkArgument;

import dev.sortjobs.api.internal.Bytes;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.serializer.Deserializer;
import org.apache.hadoop.io.serializer.Serialization;
import org.apache.hadoop.io.serializer.SerializationFactory;
import org.apache.hadoop.io.serializer.Serializer;
import org.jspecify.annotations.Nullable;

/** Stores objects of one class as bytes whose length is kept elsewhere. For one thread. */
public abstract class ValueCodec {
  /** Returns a codec that is direct for the commonest classes, and else Hadoop's serialization. */
  public static ValueCodec of(Class<?> type, Configuration conf) throws IOException {
    if (type == Text.class) {
      return new TextValues();
    } else if (type == NullWritable.class) {
      return new NoValues();
    } else if (type == LongWritable.class || type == IntWritable.class) {
      return new WholeNumbers(type == LongWritable.class);
    }
    return serializing(type, conf);
  }

  /** Returns a codec whose bytes are those that Hadoop's comparators expect. */
  public static ValueCodec serializing(Class<?> type, Configuration conf) throws IOException {
    return new SerializedValues(type, conf);
  }

  public abstract void write(Object value, Sink sink) throws IOException;

  /** Returns the value, in an object that the next call may reuse. */
  public abstract Object read(byte[] bytes, int from, int to) throws IOException;

  /** A growing array with slack. */
  public static final class Sink {
    public byte[] bytes = new byte[Bytes.SLACK];
    public int length;

    /** Makes room for more bytes, and returns where they start. */
    public int extend(int more) {
      int start = length;
      length = Math.addExact(start, more);
      if (length + Bytes.SLACK > bytes.length) {
        bytes = Bytes.withRoom(bytes, length);
      }
      return start;
    }

    void add(byte[] source, int count) {
      int start = extend(count);
      System.arraycopy(source, 0, bytes, start, count);
    }
  }

  private static final class TextValues extends ValueCodec {
    private final Text text = new Text();

    @Override
    public void write(Object value, Sink sink) {
      sink.add(((Text) value).getBytes(), ((Text) value).getLength());
    }

    @Override
    public Object read(byte[] bytes, int from, int to) {
      text.set(bytes, from, to - from);
      return text;
    }
  }

  private static final class NoValues extends ValueCodec {
    @Override
    public void write(Object value, Sink sink) {}

    @Override
    public Object read(byte[] bytes, int from, int to) {
      return NullWritable.get();
    }
  }

  private static final class WholeNumbers extends ValueCodec {
    private final LongWritable longValue = new LongWritable();
    private final IntWritable intValue = new IntWritable();
    private final boolean isLong;

    WholeNumbers(boolean isLong) {
      this.isLong = isLong;
    }

    @Override
    public void write(Object value, Sink sink) {
      int start = sink.extend(isLong ? 8 : 4);
      long number = isLong ? ((LongWritable) value).get() : ((IntWritable) value).get();
      Bytes.putLittleEndian(sink.bytes, start, number);
    }

    @Override
    public Object read(byte[] bytes, int from, int to) {
      long number = Bytes.littleEndian(bytes, from);
      longValue.set(number);
      intValue.set((int) number);
      return isLong ? longValue : intValue;
    }
  }

  private static final class SerializedValues extends ValueCodec {
    private final DataOutputBuffer output = new DataOutputBuffer();
    private final DataInputBuffer input = new DataInputBuffer();
    private final Serializer<Object> serializer;
    private final Deserializer<Object> deserializer;
    private @Nullable Object value;

    @SuppressWarnings("unchecked")
    SerializedValues(Class<?> anyType, Configuration conf) throws IOException {
      Class<Object> type = (Class<Object>) anyType;
      Serialization<Object> serialization = new SerializationFactory(conf).getSerialization(type);
      checkArgument(
          serialization != null,
          "Hadoop cannot serialize %s: make it a Writable, or extend io.serializations",
          type.getName());
      serializer = serialization.getSerializer(type);
      serializer.open(output);
      deserializer = serialization.getDeserializer(type);
      deserializer.open(input);
    }

    @Override
    public void write(Object written, Sink sink) throws IOException {
      output.reset();
      serializer.serialize(written);
      sink.add(output.getData(), output.getLength());
    }

    @Override
    public Object read(byte[] bytes, int from, int to) throws IOException {
      input.reset(bytes, from, to - from);
      value = deserializer.deserialize(value);
      return value;
    }
  }
}
