package dev.sortjobs.hadoop;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import dev.sortjobs.api.Grouping;
import dev.sortjobs.api.Groupings;
import dev.sortjobs.api.Key;
import dev.sortjobs.api.KeyType;
import dev.sortjobs.api.RecordFormat;
import dev.sortjobs.hadoop.io.JobPaths;
import dev.sortjobs.hadoop.plan.LocalDefaults;
import dev.sortjobs.hadoop.verify.Audit;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Checks sorted files, with a job that reads each byte once. Start with {@link SortJobs#verify}. A
 * sort's output folder needs nothing more, since its manifest says how it was sorted. For other
 * files, give the keys.
 */
public final class Verifier {
  private final List<Path> outputs;
  private final List<Path> inputs = new ArrayList<>();
  private @Nullable Configuration conf;
  private RecordFormat format = RecordFormat.byExtension();
  private List<Key> groupKeys = List.of();
  private List<Key> orderKeys = List.of();
  private boolean partial;
  private List<KeyType> customTypes = List.of();
  private Grouping.@Nullable Derived customGrouping;

  Verifier(List<Path> outputs) {
    checkArgument(!outputs.isEmpty(), "verify(...) needs at least one path");
    this.outputs = outputs;
  }

  /** Also checks that these files, folders or globs hold the same records, in any order. */
  public Verifier against(String... paths) {
    return against(Arrays.stream(paths).map(JobPaths::parse).toArray(Path[]::new));
  }

  /** As {@link #against(String...)}. */
  public Verifier against(Path... paths) {
    inputs.addAll(List.of(paths));
    return this;
  }

  /** Sets the configuration, which is copied. By default, Hadoop's from the classpath. */
  public Verifier conf(Configuration conf) {
    this.conf = requireNonNull(conf);
    return this;
  }

  /** Sets how to read files that no manifest describes. By default, by their extension. */
  public Verifier format(RecordFormat format) {
    this.format = requireNonNull(format);
    return this;
  }

  /** Sets the keys. By default, the manifest's, or without a manifest the whole record. */
  public Verifier orderBy(Key... keys) {
    orderKeys = List.of(keys);
    return this;
  }

  /** Sets keys that precede those of {@link #orderBy}, and whose records must be in one file. */
  public Verifier groupBy(Key... keys) {
    groupKeys = List.of(keys);
    return this;
  }

  /** Asks for no order across the files, only within each. */
  public Verifier partial() {
    partial = true;
    return this;
  }

  /** Supplies the sort's key types that are not built in, one for each such key, in order. */
  public Verifier customTypes(KeyType... types) {
    customTypes = List.of(types);
    return this;
  }

  /** Supplies the sort's grouping, if that was not built in. */
  public Verifier customGrouping(Grouping.Derived grouping) {
    customGrouping = requireNonNull(grouping);
    return this;
  }

  /**
   * Runs the job and waits for it. Interrupting the thread kills the job.
   *
   * @throws SortException if the files are wrong, with one line for each problem
   * @throws IllegalArgumentException if the sort was one whose output cannot equal its input, and
   *     {@link #against} was called
   */
  public Verification run() throws IOException, InterruptedException {
    List<Key> keys = new ArrayList<>(groupKeys);
    keys.addAll(orderKeys);
    Grouping grouping = groupKeys.isEmpty() ? null : Groupings.leadingFields(groupKeys.size());
    Audit audit =
        new Audit(
            new Audit.Request(
                outputs, inputs, format, keys, grouping, partial, customTypes, customGrouping),
            LocalDefaults.forClient(conf),
            JobRunner::runPlain);
    List<String> problems = audit.problems();
    if (!problems.isEmpty()) {
      throw new SortException(String.join("\n", problems), null);
    }
    return new Verification(
        audit.records(), List.copyOf(audit.checked()), List.copyOf(audit.unchecked()));
  }
}
