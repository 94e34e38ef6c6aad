package dev.sortjobs.api;

import dev.sortjobs.api.SampleInput.Split;
import dev.sortjobs.api.SampleInput.Stretch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Lays the splits end to end, divides them into equal strata and reads one short stretch at a
 * random place in each. Every record is equally likely to be seen, whatever the sizes of the files.
 */
final class SpreadSampler implements Sampler {
  private static final long serialVersionUID = 1L;

  /** On presorted input a bound is off by up to one stratum, so a part by up to 1/32. */
  private static final int STRATA_PER_PART = 64;

  /** Each stratum costs a seek in the client. */
  private static final int MAX_STRATA = 1 << 15;

  /** Gives a part's size a standard deviation of 2% on unordered input. */
  private static final int KEYS_PER_PART = 2500;

  /** Past this much reading, in one thread, a deviation of 10% costs less than reading on. */
  private static final int COSTLY_PASS_BYTES = 48 << 20;

  private static final int FEWEST_KEYS_PER_PART = 100;
  private static final int MAX_KEYS = 300_000;
  private static final int FIRST_STRETCH_BYTES = 1024;

  /** Compressed files are read from their start, so cover them whole while that is cheap. */
  private static final long UNSEEKABLE_BUDGET_BYTES = 8 << 20;

  private final long seed;

  SpreadSampler(long seed) {
    this.seed = seed;
  }

  @Override
  public List<SampledKey> sample(SampleInput input) throws IOException {
    long totalBytes = 0;
    long stretchBytes = FIRST_STRETCH_BYTES;
    for (Split split : input.splits()) {
      totalBytes += split.length();
      stretchBytes = Math.max(stretchBytes, split.blockLength());
    }
    long strata = Math.min(MAX_STRATA, (long) STRATA_PER_PART * input.partitions());
    if (stretchBytes > FIRST_STRETCH_BYTES) {
      // Whole blocks are costly to read, so go down to a quarter of the strata to read about 3%.
      strata = Math.max(strata / 4, Math.min(strata, totalBytes / stretchBytes / 32));
    }
    long stratumBytes = totalBytes / strata + 1;
    int wanted = (int) Math.min(MAX_KEYS, (long) KEYS_PER_PART * input.partitions());
    while (true) {
      Pass pass = new Pass(stratumBytes, Math.min(stretchBytes, stratumBytes), strata, 2 * wanted);
      for (Split split : input.splits()) {
        pass.read(split);
      }
      // Rare or long records cost more to find, so settle for fewer of them.
      long enough = stretchBytes > 1 << 14 ? wanted / 8 : wanted / 2;
      if (stretchBytes * strata >= COSTLY_PASS_BYTES) {
        enough = Math.min(enough, (long) FEWEST_KEYS_PER_PART * input.partitions());
      }
      if (pass.seen >= enough || stretchBytes >= stratumBytes) {
        return pass.reservoir.keys();
      }
      stretchBytes *= Math.min(16, wanted / (pass.seen + 1) + 1);
    }
  }

  /** One walk along the input with stretches of one length. */
  private final class Pass {
    private final SplittableRandom random = new SplittableRandom(seed);
    private final long stratumBytes;
    private final long stretchBytes;
    private final long unseekableShare;
    private final Reservoir reservoir;
    private long splitStart;
    private long stratumStart;
    private long stretchStart;
    private long seen;

    Pass(long stratumBytes, long stretchBytes, long strata, int capacity) {
      this.stratumBytes = stratumBytes;
      this.stretchBytes = stretchBytes;
      this.unseekableShare = Math.max(stretchBytes, UNSEEKABLE_BUDGET_BYTES / strata);
      this.reservoir = new Reservoir(capacity);
      placeStretch();
    }

    void read(Split split) throws IOException {
      List<Stretch> stretches = stretchesWithin(split.length());
      if (stretches.isEmpty()) {
        return;
      }
      double weight = (double) stratumBytes / stretchBytes;
      if (!split.isSeekable()) {
        double covered = stretches.stream().mapToDouble(each -> each.to() - each.from()).sum();
        long head =
            Math.min(split.length(), (long) Math.ceil(covered / stretchBytes) * unseekableShare);
        weight *= covered / head;
        stretches = List.of(new Stretch(0, head));
      }
      double weightOfEach = weight;
      split.scan(
          stretches,
          key -> {
            seen++;
            reservoir.offer(key, weightOfEach);
            return true;
          });
    }

    /** Moves past the next split, and returns the stretches in it with neighbours joined. */
    private List<Stretch> stretchesWithin(long length) {
      List<Stretch> stretches = new ArrayList<>();
      while (stretchStart < splitStart + length) {
        long from = Math.max(0, stretchStart - splitStart);
        long to = stretchStart + stretchBytes - splitStart;
        if (!stretches.isEmpty() && stretches.get(stretches.size() - 1).to() == from) {
          from = stretches.remove(stretches.size() - 1).from();
        }
        stretches.add(new Stretch(from, Math.min(to, length)));
        if (to > length) {
          break;
        }
        stratumStart += stratumBytes;
        placeStretch();
      }
      splitStart += length;
      return stretches;
    }

    private void placeStretch() {
      stretchStart = stratumStart + random.nextLong(stratumBytes - stretchBytes + 1);
    }
  }
}
