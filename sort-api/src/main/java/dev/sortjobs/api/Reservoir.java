package dev.sortjobs.api;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/**
 * Collects a weighted sample in bounded memory: at most the given number of keys, and 32 MiB or an
 * eighth of the heap. When it is full it drops keys at random, with a fixed seed, and gives their
 * weight to those that stay.
 */
public final class Reservoir {
  private static final long MAX_BYTES = Math.min(32 << 20, Runtime.getRuntime().maxMemory() / 8);
  private static final int BYTES_AROUND_A_KEY = 80;

  private final int capacity;
  private final SplittableRandom random = new SplittableRandom(1);
  private List<SampledKey> kept = new ArrayList<>();
  private long keptBytes;

  /** A lighter key is kept with the probability of its weight over this, and then weighs this. */
  private double threshold;

  /** Creates an empty reservoir for up to this many keys. */
  public Reservoir(int capacity) {
    checkArgument(capacity >= 1, "A sample needs room for at least 1 key, but got %s", capacity);
    this.capacity = capacity;
  }

  /** Offers a key that stands for {@code weight} records. It is copied only if it is kept. */
  public void offer(Supplier<SampledKey> key, double weight) {
    checkArgument(weight > 0, "A key's weight must be above 0");
    if (survives(weight)) {
      keep(key.get().withWeight(Math.max(weight, threshold)));
      while (kept.size() > capacity || (keptBytes > MAX_BYTES && kept.size() > 1)) {
        thin();
      }
    }
  }

  /** Returns the keys kept so far. */
  public List<SampledKey> keys() {
    return Collections.unmodifiableList(kept);
  }

  private boolean survives(double weight) {
    return weight >= threshold || random.nextDouble() * threshold < weight;
  }

  private void keep(SampledKey key) {
    kept.add(key);
    keptBytes += key.key().length() + BYTES_AROUND_A_KEY;
  }

  private void thin() {
    List<SampledKey> candidates = kept;
    double lightest = Double.MAX_VALUE;
    for (SampledKey key : candidates) {
      lightest = Math.min(lightest, key.weight());
    }
    threshold = lightest * 1.5;
    kept = new ArrayList<>(candidates.size());
    keptBytes = 0;
    for (SampledKey key : candidates) {
      if (survives(key.weight())) {
        keep(key.withWeight(Math.max(key.weight(), threshold)));
      }
    }
  }
}
