package dev.sortjobs.hadoop.plan;

import dev.sortjobs.api.Key;
import dev.sortjobs.api.SampleInput;
import dev.sortjobs.api.SampledKey;
import dev.sortjobs.api.internal.MalformedFileException;
import dev.sortjobs.api.internal.RecordScanner;
import dev.sortjobs.hadoop.io.FilePiece;
import dev.sortjobs.hadoop.spec.EncodedOrder;
import dev.sortjobs.hadoop.task.RecordSource;
import dev.sortjobs.hadoop.task.SortSplit;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;

/**
 * A piece of a file as a sampler sees it. What it cannot read it passes over: a task reports it.
 */
final class RecordSample implements SampleInput.Split, RecordSource.Listener {
  private final SortSplit split;
  private final int index;
  private final FilePiece piece;
  private final List<Key> keys;
  private final EncodedOrder order;
  private final Configuration conf;

  RecordSample(SortSplit split, int index, List<Key> keys, EncodedOrder order, Configuration conf) {
    this.split = split;
    this.index = index;
    this.piece = split.pieces().get(index);
    this.keys = keys;
    this.order = order;
    this.conf = conf;
  }

  @Override
  public long length() {
    return piece.length();
  }

  @Override
  public boolean isSeekable() {
    return !piece.compressed();
  }

  @Override
  public void scan(List<SampleInput.Stretch> stretches, SampleInput.Visitor visitor)
      throws IOException {
    try (RecordSource source = new RecordSource(piece, keys, this, conf)) {
      Supplier<SampledKey> key =
          () ->
              new SampledKey(
                  order.withGroup(source.key()).toKey(),
                  split.ordinal(),
                  SortSplit.position(index, source.record().offset()),
                  1);
      for (SampleInput.Stretch stretch : stretches) {
        long to = piece.from() + stretch.to();
        boolean stopsEarly = piece.compressed() && to < piece.to();
        try {
          source.startNear(piece.from() + stretch.from(), to);
          while (source.next()) {
            if (!visitor.visit(key)) {
              return;
            } else if (stopsEarly && source.file().storedPosition() > to) {
              break;
            }
          }
        } catch (MalformedFileException midRecord) {
          // A stretch may start inside quotes, and so misread what follows.
        } catch (IOException e) {
          throw source.file().located(e, piece.layout().dialect());
        }
      }
    }
  }

  @Override
  public void badRecord(FilePiece piece, RecordScanner record, String reason) {}

  @Override
  public void blankRow() {}

  @Override
  public void beat(int bytes) {}
}
