package dev.sortjobs.api;

import dev.sortjobs.api.SampleInput.Split;
import java.io.IOException;
import java.util.List;

/** Takes the leading keys of splits, more of them from larger splits. */
final class SplitSampler implements Sampler {
  private static final long serialVersionUID = 1L;

  private final int keys;
  private final int maxSplits;

  SplitSampler(int keys, int maxSplits) {
    this.keys = keys;
    this.maxSplits = maxSplits;
  }

  @Override
  public List<SampledKey> sample(SampleInput input) throws IOException {
    List<Split> splits = Samplers.spreadFirst(input.splits(), maxSplits);
    double chosenBytes = splits.stream().limit(maxSplits).mapToDouble(Split::length).sum();
    Reservoir reservoir = new Reservoir(keys);
    long[] missing = {keys};
    for (int read = 0; read < splits.size() && missing[0] > 0; read++) {
      Split split = splits.get(read);
      long stopAt = Math.max(0, missing[0] - (long) Math.ceil(keys * split.length() / chosenBytes));
      split.scan(
          key -> {
            reservoir.offer(key, 1);
            return --missing[0] > stopAt;
          });
    }
    return reservoir.keys();
  }
}
