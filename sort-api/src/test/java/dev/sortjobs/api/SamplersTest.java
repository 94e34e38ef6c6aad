package dev.sortjobs.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class SamplersTest {
  /** A split of 1,000 records of one byte each, whose keys are large. */
  private record LargeKeys(SortKey key) implements SampleInput.Split {
    @Override
    public long length() {
      return 1000;
    }

    @Override
    public boolean isSeekable() {
      return true;
    }

    @Override
    public void scan(List<SampleInput.Stretch> stretches, SampleInput.Visitor visitor) {
      for (SampleInput.Stretch stretch : stretches) {
        for (long at = stretch.from(); at < stretch.to(); at++) {
          SampledKey sampled = new SampledKey(key, 0, at, 1);
          if (!visitor.visit(() -> sampled)) {
            return;
          }
        }
      }
    }
  }

  private record Input(int partitions, List<Split> splits) implements SampleInput {}

  @Test
  void everySamplerKeepsAtMost32MebibytesAndTheTotalWeight() throws IOException {
    SortKey key = SortKey.copyOf(new byte[64 << 10], 0, 64 << 10);
    SampleInput input = new Input(3, Collections.nCopies(5, new LargeKeys(key)));
    for (Sampler sampler :
        List.of(
            Samplers.auto(),
            Samplers.random(1, 10_000),
            Samplers.split(10_000),
            Samplers.interval(1))) {
      List<SampledKey> keys = sampler.sample(input);
      assertThat(keys.size()).isBetween(256, 512);
      assertThat(keys.stream().mapToDouble(SampledKey::weight).sum()).isBetween(4000.0, 6000.0);
    }
  }
}
