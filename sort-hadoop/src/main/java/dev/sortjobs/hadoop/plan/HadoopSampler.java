package dev.sortjobs.hadoop.plan;

import static java.util.Objects.requireNonNull;

import dev.sortjobs.api.SampleInput;
import dev.sortjobs.api.SampledKey;
import dev.sortjobs.api.Sampler;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.WeakHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.partition.InputSampler;

/**
 * Runs one of Hadoop's samplers, which cannot be serialized. It waits in this JVM under a ticket,
 * for as long as a builder or a job's configuration holds that very string.
 */
public final class HadoopSampler implements Sampler {
  private static final long serialVersionUID = 1L;
  private static final String SETTING = "sortjobs.sampler.ticket";
  private static final Map<String, InputSampler.Sampler<Object, Object>> WAITING =
      Collections.synchronizedMap(new WeakHashMap<>());

  private final String ticket = UUID.randomUUID().toString();

  @SuppressWarnings("unchecked")
  public HadoopSampler(InputSampler.Sampler<?, ?> sampler) {
    WAITING.put(ticket, (InputSampler.Sampler<Object, Object>) requireNonNull(sampler));
  }

  /** Keeps the sampler alive as long as this configuration or a copy of it. */
  public void keepFor(Configuration conf) {
    conf.set(SETTING, ticket);
  }

  @Override
  public List<SampledKey> sample(SampleInput input) throws IOException {
    InputSampler.Sampler<Object, Object> sampler = WAITING.get(ticket);
    if (sampler == null) {
      throw new IOException(
          "An InputSampler.Sampler stays in the JVM that built the job: submit the job there, or"
              + " take a sampler from Samplers");
    }
    Planner planner = (Planner) input;
    if (planner.splits().isEmpty()) {
      return List.of();
    }
    Job job = Job.getInstance(new JobConf(planner.conf()));
    planner.spec().code().showIn(job.getConfiguration());
    job.setNumReduceTasks(planner.partitions());
    try (MapOutputView view = new MapOutputView(planner)) {
      List<SampledKey> keys = new ArrayList<>();
      for (Object key : sampler.getSample(view, job)) {
        keys.add(new SampledKey(view.sortKey(key), 0, 0, 1));
      }
      return keys;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("Sampling was interrupted", e);
    }
  }
}
