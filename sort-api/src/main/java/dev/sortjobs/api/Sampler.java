package dev.sortjobs.api;

import java.io.IOException;
import java.io.Serializable;
import java.util.List;

/**
 * Chooses keys that stand for the whole input, from which range bounds are then taken. It runs
 * once, in the client, at submission. A poor sample gives uneven parts, never a wrong order. {@link
 * Samplers} has the built-in ones.
 */
@FunctionalInterface
public interface Sampler extends Serializable {
  /** Returns the chosen keys, in any order. A {@link Reservoir} keeps their memory bounded. */
  List<SampledKey> sample(SampleInput input) throws IOException;
}
