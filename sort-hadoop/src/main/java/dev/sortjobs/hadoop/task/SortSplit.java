package dev.sortjobs.hadoop.task;

import static java.util.Objects.requireNonNull;

import dev.sortjobs.hadoop.io.FilePiece;
import dev.sortjobs.hadoop.spec.Serialized;
import dev.sortjobs.hadoop.spec.ValueCodec;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.jspecify.annotations.Nullable;

/**
 * The input of one map task: pieces of files, or a split of the user's InputFormat. It carries its
 * rank in input order, because Hadoop numbers tasks by the size of their splits.
 */
public final class SortSplit extends InputSplit implements Writable, Configurable {
  private int ordinal;
  private List<FilePiece> pieces = List.of();
  private @Nullable InputSplit hosted;
  private long length;
  private String[] locations = new String[0];
  private @Nullable Configuration conf;
  private float progress;

  public SortSplit() {}

  public SortSplit(int ordinal, List<FilePiece> pieces, String[] locations) {
    this.ordinal = ordinal;
    this.pieces = List.copyOf(pieces);
    this.locations = locations.clone();
    for (FilePiece piece : pieces) {
      length += piece.length();
    }
  }

  public SortSplit(int ordinal, InputSplit hosted, Configuration conf)
      throws IOException, InterruptedException {
    this.ordinal = ordinal;
    this.hosted = hosted;
    this.length = hosted.getLength();
    this.locations = hosted.getLocations();
    this.conf = conf;
  }

  /** Returns a record's place among its task's records. 44 bits hold the offsets of 16 TiB. */
  public static long position(int piece, long offset) {
    return (long) piece << 44 | offset;
  }

  public int ordinal() {
    return ordinal;
  }

  public List<FilePiece> pieces() {
    return pieces;
  }

  public InputSplit hosted() {
    return requireNonNull(hosted);
  }

  @Override
  public long getLength() {
    return length;
  }

  @Override
  public String[] getLocations() {
    return locations;
  }

  /** Returns a reader with no records, through which Hadoop hears of the task's progress. */
  public RecordReader<NullWritable, NullWritable> progressReader() {
    return new IdleReader<>(() -> progress);
  }

  void setProgress(float progress) {
    this.progress = progress;
  }

  @Override
  public void write(DataOutput output) throws IOException {
    output.writeInt(ordinal);
    output.writeLong(length);
    output.writeUTF(hosted == null ? "" : hosted.getClass().getName());
    if (hosted == null) {
      WritableUtils.writeCompressedByteArray(output, Serialized.bytesOf(pieces));
    } else {
      ValueCodec.Sink bytes = new ValueCodec.Sink();
      ValueCodec.serializing(hosted.getClass(), getConf()).write(hosted, bytes);
      WritableUtils.writeCompressedByteArray(output, Arrays.copyOf(bytes.bytes, bytes.length));
    }
  }

  @Override
  @SuppressWarnings("unchecked")
  public void readFields(DataInput input) throws IOException {
    ordinal = input.readInt();
    length = input.readLong();
    String hostedClass = input.readUTF();
    byte[] bytes = WritableUtils.readCompressedByteArray(input);
    if (hostedClass.isEmpty()) {
      pieces = (List<FilePiece>) Serialized.read(bytes, getConf());
      return;
    }
    try {
      ValueCodec codec = ValueCodec.serializing(getConf().getClassByName(hostedClass), getConf());
      hosted = (InputSplit) codec.read(bytes, 0, bytes.length);
    } catch (ClassNotFoundException e) {
      throw new IOException("The split class " + hostedClass + " is not in the job's jar", e);
    }
  }

  @Override
  public void setConf(Configuration conf) {
    this.conf = conf;
  }

  @Override
  public Configuration getConf() {
    return requireNonNull(conf);
  }

  @Override
  public String toString() {
    return hosted != null
        ? hosted.toString()
        : pieces.isEmpty()
            ? "no input"
            : pieces.get(0).path() + ":" + pieces.get(0).from() + "+" + length;
  }
}
