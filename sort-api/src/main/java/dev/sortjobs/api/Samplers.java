package dev.sortjobs.api;

import static com.google.common.base.Preconditions.checkArgument;

import dev.sortjobs.api.SampleInput.Split;
import java.util.ArrayList;
import java.util.List;

/**
 * The built-in samplers. All are seeded and bounded in memory, and read more than they were asked
 * to while they have too few keys. The last three take the parameters of Hadoop's samplers.
 */
public final class Samplers {
  private Samplers() {}

  /** The default: reads short stretches from all over the input, in proportion to size. */
  public static Sampler auto() {
    return auto(1);
  }

  /** The default sampler with another seed. */
  public static Sampler auto(long seed) {
    return new SpreadSampler(seed);
  }

  /** Reads all splits, keeping each key with a probability, and at most {@code maxKeys}. */
  public static Sampler random(double frequency, int maxKeys) {
    return random(frequency, maxKeys, Integer.MAX_VALUE);
  }

  /** Reads randomly chosen splits whole, keeping each key with a probability. */
  public static Sampler random(double frequency, int maxKeys, int maxSplits) {
    return new ScanningSampler(
        true, fraction(frequency), positive(maxKeys, "keys"), positive(maxSplits, "splits"));
  }

  /** Takes the first keys of every split. Cheap, but uneven on ordered input. */
  public static Sampler split(int keys) {
    return split(keys, Integer.MAX_VALUE);
  }

  /** Takes the first keys of evenly spaced splits. */
  public static Sampler split(int keys, int maxSplits) {
    return new SplitSampler(positive(keys, "keys"), positive(maxSplits, "splits"));
  }

  /** Reads all splits, keeping this fraction of the keys at even intervals. */
  public static Sampler interval(double frequency) {
    return interval(frequency, Integer.MAX_VALUE);
  }

  /** Reads evenly spaced splits whole, keeping this fraction of the keys at even intervals. */
  public static Sampler interval(double frequency, int maxSplits) {
    return new ScanningSampler(
        false, fraction(frequency), Integer.MAX_VALUE, positive(maxSplits, "splits"));
  }

  /** Returns all splits, starting with {@code count} evenly spaced ones. */
  static List<Split> spreadFirst(List<Split> splits, int count) {
    List<Split> spread = new ArrayList<>();
    List<Split> others = new ArrayList<>();
    for (int index = 0; index < splits.size(); index++) {
      boolean due = (long) spread.size() * splits.size() <= (long) index * count;
      (due ? spread : others).add(splits.get(index));
    }
    spread.addAll(others);
    return spread;
  }

  private static double fraction(double frequency) {
    checkArgument(
        frequency > 0 && frequency <= 1,
        "A sampler's frequency must be above 0 and at most 1, but got %s",
        frequency);
    return frequency;
  }

  private static int positive(int count, String things) {
    checkArgument(
        count >= 1, "A sampler's number of %s must be at least 1, but got %s", things, count);
    return count;
  }
}
