package dev.sortjobs.api;

import dev.sortjobs.api.SampleInput.Split;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/** Reads whole splits and keeps a fraction of their keys, at random or at even intervals. */
final class ScanningSampler implements Sampler {
  private static final long serialVersionUID = 1L;

  /** With fewer keys than this the parts are visibly uneven, whatever frequency was asked for. */
  private static final int MIN_KEYS_PER_PART = 100;

  private final boolean atRandom;
  private final double frequency;
  private final int maxKeys;
  private final int maxSplits;

  ScanningSampler(boolean atRandom, double frequency, int maxKeys, int maxSplits) {
    this.atRandom = atRandom;
    this.frequency = frequency;
    this.maxKeys = maxKeys;
    this.maxSplits = maxSplits;
  }

  @Override
  public List<SampledKey> sample(SampleInput input) throws IOException {
    List<Split> splits = new ArrayList<>(input.splits());
    if (atRandom) {
      Collections.shuffle(splits, new Random(1));
    } else {
      splits = Samplers.spreadFirst(splits, maxSplits);
    }
    int enough = (int) Math.min(maxKeys, (long) MIN_KEYS_PER_PART * input.partitions());
    Chooser chooser = new Chooser(enough);
    for (int read = 0; read < splits.size(); read++) {
      if (read >= maxSplits && chooser.chosen >= enough) {
        break;
      }
      splits.get(read).scan(chooser);
    }
    return (chooser.chosen >= enough ? chooser.atFrequency : chooser.fromAll).keys();
  }

  private final class Chooser implements SampleInput.Visitor {
    private final SplittableRandom random = new SplittableRandom(1);
    private final Reservoir atFrequency = new Reservoir(maxKeys);
    private final Reservoir fromAll;
    private final int enough;
    private long seen;
    private long chosen;

    Chooser(int enough) {
      this.enough = enough;
      this.fromAll = new Reservoir((int) Math.min(maxKeys, 4L * enough));
    }

    @Override
    public boolean visit(Supplier<SampledKey> key) {
      seen++;
      if (atRandom ? random.nextDouble() < frequency : chosen < frequency * seen) {
        chosen++;
        atFrequency.offer(key, 1);
      }
      if (chosen < enough) {
        fromAll.offer(key, 1);
      }
      return true;
    }
  }
}
