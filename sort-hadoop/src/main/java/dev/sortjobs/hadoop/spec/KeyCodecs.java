package dev.sortjobs.hadoop.spec;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Shorts;
import com.google.common.primitives.SignedBytes;
import dev.sortjobs.api.KeyReader;
import dev.sortjobs.api.KeyWriter;
import dev.sortjobs.api.internal.Bytes;
import dev.sortjobs.hadoop.keys.CompositeKey;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.ByteWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.ShortWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.VIntWritable;
import org.apache.hadoop.io.VLongWritable;

/** The codecs of Hadoop's standard Writables, each in the order of the class's own comparator. */
public final class KeyCodecs {
  private static final Set<Class<?>> STANDARD =
      Set.of(
          Text.class,
          BytesWritable.class,
          LongWritable.class,
          IntWritable.class,
          ShortWritable.class,
          ByteWritable.class,
          VLongWritable.class,
          VIntWritable.class,
          BooleanWritable.class,
          DoubleWritable.class,
          FloatWritable.class,
          NullWritable.class,
          CompositeKey.class);

  private KeyCodecs() {}

  public static boolean isStandard(Class<?> keyClass) {
    return STANDARD.contains(keyClass);
  }

  /** Returns a new codec for a class that {@link #isStandard}. */
  @SuppressWarnings("unchecked")
  public static KeyCodec<Object> of(Class<?> keyClass) {
    return (KeyCodec<Object>) byName(keyClass.getSimpleName());
  }

  private static KeyCodec<?> byName(String name) {
    return switch (name) {
      case "Text" -> new TextCodec();
      case "BytesWritable" ->
          new Codec<BytesWritable>(
              (key, fields) -> fields.writeBytes(key.getBytes(), 0, key.getLength()),
              (fields, key) -> {
                key.setSize(fields.end() - fields.position());
                key.setSize(fields.readBytes(key.getBytes()));
              },
              value -> new BytesWritable(value.getBytes(UTF_8)));
      case "LongWritable" ->
          new Codec<LongWritable>(
              (key, fields) -> fields.writeLong(key.get()),
              (fields, key) -> key.set(fields.readLong()),
              value -> new LongWritable(Long.parseLong(value)));
      case "IntWritable" ->
          new Codec<IntWritable>(
              (key, fields) -> fields.writeLong(key.get()),
              (fields, key) -> key.set(Math.toIntExact(fields.readLong())),
              value -> new IntWritable(Integer.parseInt(value)));
      case "ShortWritable" ->
          new Codec<ShortWritable>(
              (key, fields) -> fields.writeLong(key.get()),
              (fields, key) -> key.set(Shorts.checkedCast(fields.readLong())),
              value -> new ShortWritable(Short.parseShort(value)));
      case "ByteWritable" ->
          new Codec<ByteWritable>(
              (key, fields) -> fields.writeLong(key.get()),
              (fields, key) -> key.set(SignedBytes.checkedCast(fields.readLong())),
              value -> new ByteWritable(Byte.parseByte(value)));
      case "VLongWritable" ->
          new Codec<VLongWritable>(
              (key, fields) -> fields.writeLong(key.get()),
              (fields, key) -> key.set(fields.readLong()),
              value -> new VLongWritable(Long.parseLong(value)));
      case "VIntWritable" ->
          new Codec<VIntWritable>(
              (key, fields) -> fields.writeLong(key.get()),
              (fields, key) -> key.set(Math.toIntExact(fields.readLong())),
              value -> new VIntWritable(Integer.parseInt(value)));
      case "BooleanWritable" ->
          new Codec<BooleanWritable>(
              (key, fields) -> fields.writeLong(key.get() ? 1 : 0),
              (fields, key) -> key.set(fields.readLong() != 0),
              value -> new BooleanWritable(Boolean.parseBoolean(value)));
      case "DoubleWritable" ->
          new Codec<DoubleWritable>(
              (key, fields) -> fields.writeDouble(key.get()),
              (fields, key) -> key.set(fields.readDouble()),
              value -> new DoubleWritable(Double.parseDouble(value)));
      case "FloatWritable" ->
          new Codec<FloatWritable>(
              (key, fields) -> fields.writeDouble(key.get()),
              (fields, key) -> key.set((float) fields.readDouble()),
              value -> new FloatWritable(Float.parseFloat(value)));
      case "NullWritable" ->
          new Codec<NullWritable>(
              (key, fields) -> fields.writeMissing(),
              (fields, key) -> {},
              value -> NullWritable.get());
      case "CompositeKey" ->
          new Codec<CompositeKey>(
              KeyCodecs::encodeComposite,
              (fields, key) -> key.set(fields),
              value -> {
                throw new IllegalArgumentException("give a CompositeKey of the leading fields");
              });
      default -> throw new IllegalArgumentException("Not a standard key class: " + name);
    };
  }

  private static void encodeComposite(CompositeKey key, KeyWriter fields) {
    KeyReader encoded = key.fieldsFrom(0);
    fields.writeEncoded(encoded.bytes(), 0, encoded.end());
  }

  private record Codec<K>(
      BiConsumer<K, KeyWriter> encoder,
      BiConsumer<KeyReader, K> decoder,
      Function<String, K> parser)
      implements KeyCodec<K> {
    @Override
    public void encode(K key, KeyWriter fields) {
      encoder.accept(key, fields);
    }

    @Override
    public void decode(KeyReader fields, K key) {
      decoder.accept(fields, key);
    }

    @Override
    public K parse(String value) {
      return parser.apply(value);
    }
  }

  private static final class TextCodec implements KeyCodec<Text> {
    private byte[] decoded = new byte[0];

    @Override
    public void encode(Text key, KeyWriter fields) {
      fields.writeBytes(key.getBytes(), 0, key.getLength());
    }

    @Override
    public void decode(KeyReader fields, Text key) {
      decoded = Bytes.withRoom(decoded, fields.end() - fields.position());
      key.set(decoded, 0, fields.readBytes(decoded));
    }

    @Override
    public Text parse(String value) {
      return new Text(value);
    }
  }
}
