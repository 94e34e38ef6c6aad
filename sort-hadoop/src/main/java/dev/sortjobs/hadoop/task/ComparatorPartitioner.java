package dev.sortjobs.hadoop.task;

import static java.util.Objects.requireNonNull;

import dev.sortjobs.api.Bound;
import dev.sortjobs.hadoop.io.JobFiles;
import dev.sortjobs.hadoop.spec.ComparatorOrder;
import dev.sortjobs.hadoop.spec.SortSpec;
import dev.sortjobs.hadoop.spec.UserCode;
import dev.sortjobs.hadoop.spec.ValueCodec;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Partitioner;
import org.jspecify.annotations.Nullable;

/** Partitions keys that Hadoop sorts: at the job's bounds, or by the user's Partitioner. */
public final class ComparatorPartitioner extends Partitioner<Object, Object>
    implements Configurable {
  private @Nullable Configuration conf;
  private @Nullable Partitioner<Object, Object> chosen;

  @Override
  public int getPartition(Object key, Object value, int parts) {
    if (chosen == null) {
      // Not in setConf, whose failure no task stage would see and report.
      chosen = choose(getConf());
    }
    return PartPrefixes.checked(chosen.getPartition(key, value, parts), parts, chosen);
  }

  private static Partitioner<Object, Object> choose(Configuration conf) {
    UserCode code = SortSpec.of(conf).code();
    try {
      return code.partitioner() != null
          ? UserCode.create(code.partitioner(), conf)
          : new Ranges(new ComparatorOrder(code, conf), JobFiles.readBounds(conf));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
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

  private static final class Ranges extends Partitioner<Object, Object> {
    private final ComparatorOrder order;
    private final List<Bound> bounds;
    private final byte[][] keys;

    Ranges(ComparatorOrder order, List<Bound> bounds) {
      this.order = order;
      this.bounds = bounds;
      this.keys = bounds.stream().map(bound -> bound.key().toByteArray()).toArray(byte[][]::new);
    }

    @Override
    public int getPartition(Object key, Object value, int parts) {
      ValueCodec.Sink serialized = order.serialize(key);
      int low = 0;
      int high = keys.length;
      while (low < high) {
        int middle = (low + high) >>> 1;
        if (order.isPast(serialized, keys[middle], bounds.get(middle).isAfterKey())) {
          low = middle + 1;
        } else {
          high = middle;
        }
      }
      return low;
    }
  }
}
