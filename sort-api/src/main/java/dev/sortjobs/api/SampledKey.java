package dev.sortjobs.api;

/**
 * A key in a sample.
 *
 * @param key the encoded sort key
 * @param split the number of the map task that reads the record, in input order
 * @param position the record's place within that task's input, which breaks ties
 * @param weight how many records it stands for, relative to the other keys of the sample
 */
public record SampledKey(SortKey key, int split, long position, double weight) {
  /** Returns this key with another weight. */
  public SampledKey withWeight(double weight) {
    return new SampledKey(key, split, position, weight);
  }
}
