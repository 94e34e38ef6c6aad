package dev.sortjobs.hadoop.verify;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import dev.sortjobs.api.Grouping;
import dev.sortjobs.api.Key;
import dev.sortjobs.api.KeyType;
import dev.sortjobs.api.Keys;
import dev.sortjobs.api.RecordFormat;
import dev.sortjobs.api.SortKey;
import dev.sortjobs.hadoop.io.FilePiece;
import dev.sortjobs.hadoop.io.InputFiles;
import dev.sortjobs.hadoop.io.JobPaths;
import dev.sortjobs.hadoop.io.Manifest;
import dev.sortjobs.hadoop.io.Manifest.Change;
import dev.sortjobs.hadoop.io.PartSummary;
import dev.sortjobs.hadoop.spec.EncodedOrder;
import dev.sortjobs.hadoop.spec.RecordInput;
import dev.sortjobs.hadoop.verify.Rules.Role;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.jspecify.annotations.Nullable;

/** One verification: decides what can be checked, runs the job, and judges what it found. */
public final class Audit {
  /**
   * What the user asked for.
   *
   * @param format how to read files that no manifest describes
   * @param keys none for those of the manifest, or without one for the whole record
   * @param partial whether the files need no order among themselves
   */
  public record Request(
      List<Path> outputs,
      List<Path> inputs,
      RecordFormat format,
      List<Key> keys,
      @Nullable Grouping grouping,
      boolean partial,
      List<KeyType> customTypes,
      Grouping.@Nullable Derived customGrouping) {}

  /** Submits a job, waits for it, and throws unless it succeeds. */
  @FunctionalInterface
  public interface Runner {
    void run(Job job) throws IOException, InterruptedException;
  }

  private final Request request;
  private final Configuration conf;
  private final @Nullable SortedFolder folder;
  private final @Nullable RecordOrder ownOrder;
  private final Set<Change> changes;
  private final Map<Role, List<FilePiece>> files = new EnumMap<>(Role.class);
  private final Problems problems;
  private final List<String> checked = new ArrayList<>();
  private final List<String> unchecked = new ArrayList<>();
  private long records;

  /** Runs the verification. */
  public Audit(Request request, Configuration conf, Runner runner)
      throws IOException, InterruptedException {
    this.request = request;
    this.conf = conf;
    this.problems = new Problems(conf);
    this.folder =
        request.outputs().size() == 1
            ? SortedFolder.at(request.outputs().get(0), conf).orElse(null)
            : null;
    this.ownOrder =
        folder == null ? null : folder.order(request.customTypes(), request.customGrouping());
    checkArgument(
        ownOrder != null || (request.customTypes().isEmpty() && request.customGrouping() == null),
        "customTypes(...) and customGrouping(...) complete a manifest's keys, and there are none:"
            + " give the keys with orderBy(...)");
    this.changes = folder == null ? Set.of() : folder.manifest().changes();
    run(runner);
  }

  /** Returns the faults, the first offending record first. */
  public List<String> problems() throws IOException {
    List<String> texts = problems.texts();
    if (!texts.isEmpty() && folder == null && request.keys().isEmpty()) {
      texts.add("With no manifest and no keys given, the whole record was taken for the key");
    }
    return texts;
  }

  public List<String> checked() {
    return checked;
  }

  public List<String> unchecked() {
    return unchecked;
  }

  /** Returns the records that were read, or that the manifest counts if they cannot be read. */
  public long records() {
    return records;
  }

  private void run(Runner runner) throws IOException, InterruptedException {
    refuseImpossibleComparison();
    Rules rules = rules();
    ManifestCheck manifest = folder == null ? null : new ManifestCheck(folder, problems, unchecked);
    List<FilePiece> output = outputFiles(rules, manifest);
    files.put(Role.OUTPUT, output);
    if (manifest != null) {
      files.put(Role.BYTES, manifest.filesOtherThan(output));
    }
    if (rules.sumsRecords()) {
      RecordOrder order = ownOrder != null ? ownOrder : rules.order();
      files.put(Role.INPUT, read(request.inputs(), order.records()));
    }
    files.values().forEach(pieces -> pieces.forEach(problems::know));

    List<Finding> findings = VerifyJob.run(rules, files, conf, runner);
    List<Finding.Piece> pieces = new ArrayList<>();
    for (Finding finding : findings) {
      if (finding instanceof Finding.Piece piece) {
        pieces.add(piece);
        problems.add(piece.fault());
      } else {
        problems.add((Finding.Fault) finding);
      }
    }
    pieces.sort(Comparator.comparing(Finding.Piece::start, Finding.Place.IN_ORDER));
    List<Finding.Piece> outputPieces =
        pieces.stream().filter(piece -> piece.role() == Role.OUTPUT).toList();
    records = outputPieces.stream().mapToLong(Finding.Piece::records).sum();
    checkSeams(outputPieces, rules);
    if (manifest != null) {
      manifest.check(pieces, rules, request.keys().isEmpty());
    }
    if (rules.sumsRecords()) {
      compare(outputPieces, pieces.stream().filter(piece -> piece.role() == Role.INPUT).toList());
    }
    describe(rules);
  }

  private void refuseImpossibleComparison() {
    if (request.inputs().isEmpty()) {
      return;
    }
    for (Change change : changes) {
      String reason =
          switch (change) {
            case UNIQUE -> "kept only the first record of each key";
            case LIMIT, LIMIT_PER_GROUP -> "had a limit";
            case NUMBERING -> "added a number to each record";
            case MAPPER -> "took its records from a Mapper or an InputFormat";
            case REDUCER -> "ran a Reducer";
            case BAD_RECORDS_LEFT_OUT ->
                ownOrder == null
                    ? null
                    : ownOrder
                        .absentCode()
                        .map(code -> "left bad records out, and finding them needs " + code)
                        .orElse(null);
          };
      checkArgument(
          reason == null,
          "The output cannot be compared with the input, because the sort %s",
          reason);
    }
  }

  private Rules rules() {
    boolean usesManifest = folder != null && request.keys().isEmpty();
    RecordOrder order;
    if (!usesManifest) {
      List<Key> keys = request.keys().isEmpty() ? List.of(Keys.wholeRecord()) : request.keys();
      order = RecordOrder.of(request.format(), keys, request.grouping());
    } else if (ownOrder == null) {
      order = RecordOrder.of(request.format(), List.of(), null);
      unchecked.add(
          "order, groups and counts: a Mapper or a Reducer wrote the parts. Give keys to check their order");
    } else {
      Optional<String> absent = ownOrder.absentCode();
      absent.ifPresent(code -> unchecked.add("order, groups and key ranges: they need " + code));
      order = absent.isPresent() ? ownOrder.withoutKeys() : ownOrder;
    }
    boolean skipsBadInput = ownOrder != null && changes.contains(Change.BAD_RECORDS_LEFT_OUT);
    Manifest manifest = folder == null ? null : folder.manifest();
    return new Rules(
        order,
        skipsBadInput ? requireNonNull(ownOrder).records().keys() : List.of(),
        !request.partial() && (manifest == null || manifest.ordered()),
        usesManifest && changes.contains(Change.UNIQUE),
        usesManifest && requireNonNull(manifest).hashed() ? manifest.parts().size() : 0,
        !request.inputs().isEmpty(),
        skipsBadInput);
  }

  private List<FilePiece> outputFiles(Rules rules, @Nullable ManifestCheck manifest)
      throws IOException {
    if (manifest != null && request.keys().isEmpty()) {
      return ownOrder == null ? List.of() : manifest.filesOfRecords();
    }
    if (manifest == null
        && InputFiles.list(request.outputs().toArray(new Path[0]), conf).isEmpty()) {
      throw new FileNotFoundException(
          "There are no files to verify in " + JobPaths.shown(request.outputs().get(0)));
    }
    return read(request.outputs(), rules.order().records());
  }

  private List<FilePiece> read(List<Path> paths, RecordInput records) throws IOException {
    return InputFiles.read(paths.toArray(new Path[0]), records, conf).files();
  }

  /** Checks each piece's first record against the last of the piece before. */
  private void checkSeams(List<Finding.Piece> pieces, Rules rules) {
    EncodedOrder order = rules.order().encoded();
    Finding.Piece earlier = null;
    for (Finding.Piece piece : pieces) {
      SortKey first = piece.firstKey();
      if (first == null) {
        continue;
      }
      boolean sameFile = earlier != null && earlier.path().equals(piece.path());
      if (earlier != null && (sameFile || rules.ordered())) {
        SortKey last = requireNonNull(earlier.lastKey());
        String where = sameFile ? "" : ", which ends " + JobPaths.shown(new Path(earlier.path()));
        String reason = rules.objection(last, first, where);
        if (reason == null
            && !sameFile
            && rules.order().grouping() != null
            && order.isSameGroup(last, first)) {
          reason = rules.split(order.groupOf(first), earlier.path());
        }
        problems.add(reason == null ? null : piece.faultOfFirst(reason));
      }
      earlier = piece;
    }
  }

  private void compare(List<Finding.Piece> output, List<Finding.Piece> input) {
    if (!Finding.Piece.areComplete(output) || !Finding.Piece.areComplete(input)) {
      return;
    }
    long expected = input.stream().mapToLong(Finding.Piece::records).sum();
    if (records != expected) {
      problems.add("The output has " + records + " records, but the input has " + expected);
    } else if (output.stream().mapToLong(Finding.Piece::recordSum).sum()
        != input.stream().mapToLong(Finding.Piece::recordSum).sum()) {
      problems.add("The output has as many records as the input, but not the same ones");
    }
    long bad = input.stream().mapToLong(Finding.Piece::badRecords).sum();
    checked.add(
        "the same records as the input"
            + (bad == 0 ? "" : ", less the bad ones that the sort left out: " + bad));
  }

  private void describe(Rules rules) {
    List<String> facts = new ArrayList<>();
    if (rules.checksOrder()) {
      facts.add(
          (rules.ordered() ? "order within and across files, by " : "order within each file, by ")
              + String.join(
                  "; ", rules.order().records().keys().stream().map(Key::toString).toList()));
    }
    if (rules.order().grouping() != null) {
      facts.add("no group is in two files");
    }
    if (folder == null) {
      unchecked.add("missing files, counts and checksums: there is no manifest");
    } else if (ownOrder == null) {
      facts.add("the manifest's files, sizes and checksums");
      records =
          request.keys().isEmpty()
              ? folder.manifest().parts().stream().mapToLong(PartSummary::records).sum()
              : records;
    } else {
      boolean ranges = rules.checksOrder() && request.keys().isEmpty();
      facts.add(
          "the manifest's files, sizes, checksums"
              + (ranges ? ", key ranges" : "")
              + " and counts");
    }
    checked.addAll(0, facts);
  }
}
