package dev.sortjobs.hadoop.verify;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sortjobs.api.SortKey;
import dev.sortjobs.api.internal.Bytes;
import dev.sortjobs.hadoop.spec.Serialized;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.Reducer;
import org.jspecify.annotations.Nullable;

/** Passes findings on, and adds the first record that continues a group of an earlier file. */
final class FindSplitGroups
    extends Reducer<BytesWritable, BytesWritable, BytesWritable, BytesWritable> {
  private Finding.@Nullable Place offender;
  private String earlierFile = "";
  private byte[] splitGroup = new byte[0];

  @Override
  protected void reduce(BytesWritable group, Iterable<BytesWritable> values, Context context)
      throws IOException, InterruptedException {
    List<Finding.Place> places = new ArrayList<>();
    for (BytesWritable value : values) {
      if (group.getLength() == 0) {
        context.write(group, value);
      } else {
        places.add(placeOf(value));
      }
    }
    places.sort(Finding.Place.IN_ORDER);
    for (Finding.Place place : places) {
      if (!place.path().equals(places.get(0).path())
          && (offender == null || Finding.Place.IN_ORDER.compare(place, offender) < 0)) {
        offender = place;
        earlierFile = places.get(0).path();
        splitGroup = group.copyBytes();
      }
    }
  }

  @Override
  protected void cleanup(Context context) throws IOException, InterruptedException {
    if (offender != null) {
      Rules rules = (Rules) Serialized.load(VerifyJob.RULES, context.getConfiguration());
      String reason = rules.split(SortKey.copyOf(splitGroup, 0, splitGroup.length), earlierFile);
      context.write(
          new BytesWritable(),
          new BytesWritable(Serialized.bytesOf(new Finding.Fault(offender, reason))));
    }
  }

  static BytesWritable bytesOf(Finding.Place place) {
    byte[] path = place.path().getBytes(UTF_8);
    return new BytesWritable(
        ByteBuffer.allocate(Long.BYTES + path.length).putLong(place.offset()).put(path).array());
  }

  private static Finding.Place placeOf(BytesWritable value) {
    return new Finding.Place(
        new String(value.getBytes(), Long.BYTES, value.getLength() - Long.BYTES, UTF_8),
        Bytes.bigEndian(value.getBytes(), 0));
  }
}
