package dev.sortjobs.hadoop.verify;

import com.google.common.io.Closer;
import dev.sortjobs.hadoop.engine.Heartbeat;
import dev.sortjobs.hadoop.io.FilePiece;
import dev.sortjobs.hadoop.io.JobPaths;
import dev.sortjobs.hadoop.io.Scratch;
import dev.sortjobs.hadoop.plan.FileSplits;
import dev.sortjobs.hadoop.plan.JobCode;
import dev.sortjobs.hadoop.plan.LocalDefaults;
import dev.sortjobs.hadoop.spec.Serialized;
import dev.sortjobs.hadoop.spec.Settings;
import dev.sortjobs.hadoop.task.SortSplit;
import dev.sortjobs.hadoop.verify.Rules.Role;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.mapreduce.Cluster;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;
import org.apache.hadoop.mapreduce.security.TokenCache;

/**
 * The job that reads the files. Its maps check pieces, and write a small finding for each. Where no
 * rule says which file a group belongs in, they also send each group's name to the reducers.
 */
final class VerifyJob {
  static final String RULES = "sortjobs.verify.rules";
  private static final String SPLITS = "sortjobs.verify.splits";

  /** The client reads this many tasks' files sooner than a reducer could join them. */
  private static final int MOST_MAPS_WITHOUT_REDUCER = 500;

  private static final int MAPS_PER_GROUP_REDUCER = 32;

  /** The order of tasks means nothing here, so a split's ordinal carries its role. */
  private static final List<Role> ROLES = List.of(Role.values());

  private VerifyJob() {}

  /** Runs the job, and returns its findings in no order. */
  static List<Finding> run(
      Rules rules, Map<Role, List<FilePiece>> files, Configuration given, Audit.Runner runner)
      throws IOException, InterruptedException {
    String id = Long.toHexString(ThreadLocalRandom.current().nextLong());
    Job job = Job.getInstance(given);
    Configuration conf = job.getConfiguration();
    boolean local = Settings.isLocal(conf);
    if (local) {
      LocalDefaults.apply(conf, id);
    }
    configure(job, rules, files);
    try (Closer cleanUp = Closer.create()) {
      if (local) {
        cleanUp.register(() -> Scratch.delete(conf));
        Scratch.create(conf);
      }
      Cluster cluster = new Cluster(conf);
      cleanUp.register(cluster::close);
      Path folder = new Path(cluster.getStagingAreaDir(), "sortjobs-verify-" + id);
      FileSystem fileSystem = folder.getFileSystem(conf);
      cleanUp.register(() -> fileSystem.delete(folder, true));
      JobPaths.setOutput(conf, folder);
      JobCode.choose(job, rules);
      runner.run(job);
      return read(fileSystem.listStatus(folder, path -> path.getName().startsWith("part-")), conf);
    }
  }

  private static void configure(Job job, Rules rules, Map<Role, List<FilePiece>> files)
      throws IOException {
    Configuration conf = job.getConfiguration();
    List<Work> splits = new ArrayList<>();
    for (Map.Entry<Role, List<FilePiece>> each : files.entrySet()) {
      for (SortSplit split : FileSplits.of(each.getValue(), conf)) {
        if (!split.pieces().isEmpty()) {
          splits.add(new Work(each.getKey(), split.pieces(), split.getLocations()));
        }
      }
    }
    Serialized.store(rules, RULES, conf);
    Serialized.store(splits, SPLITS, conf);
    job.setJobName("verify sort");
    job.setInputFormatClass(Splits.class);
    job.setMapperClass(CheckPieces.class);
    job.setReducerClass(FindSplitGroups.class);
    job.setOutputKeyClass(BytesWritable.class);
    job.setOutputValueClass(BytesWritable.class);
    job.setOutputFormatClass(SequenceFileOutputFormat.class);
    FileOutputFormat.setCompressOutput(job, false);
    conf.set("mapreduce.output.basename", "part");
    job.setNumReduceTasks(
        rules.shufflesGroups()
            ? splits.size() / MAPS_PER_GROUP_REDUCER + 1
            : splits.size() > MOST_MAPS_WITHOUT_REDUCER ? 1 : 0);
    if (Settings.isLocal(conf)) {
      LocalDefaults.shareHeapForHadoopsSort(conf);
    }
  }

  private static List<Finding> read(FileStatus[] files, Configuration conf) throws IOException {
    List<Finding> findings = new ArrayList<>();
    BytesWritable key = new BytesWritable();
    BytesWritable value = new BytesWritable();
    for (FileStatus file : files) {
      try (var reader = new SequenceFile.Reader(conf, SequenceFile.Reader.file(file.getPath()))) {
        while (reader.next(key, value)) {
          findings.add((Finding) Serialized.read(value.copyBytes(), conf));
        }
      }
    }
    return findings;
  }

  private record Work(Role role, List<FilePiece> pieces, String[] hosts) implements Serializable {}

  /** Hands over the splits that the client made. */
  static final class Splits extends InputFormat<NullWritable, NullWritable> {
    @Override
    public List<InputSplit> getSplits(JobContext job) throws IOException {
      Configuration conf = job.getConfiguration();
      List<InputSplit> splits = new ArrayList<>();
      Set<Path> folders = new HashSet<>();
      for (Object each : (List<?>) Serialized.load(SPLITS, conf)) {
        Work work = (Work) each;
        splits.add(new SortSplit(ROLES.indexOf(work.role()), work.pieces(), work.hosts()));
        work.pieces().forEach(piece -> folders.add(new Path(piece.path()).getParent()));
      }
      TokenCache.obtainTokensForNamenodes(job.getCredentials(), folders.toArray(new Path[0]), conf);
      // The configuration is written after this, for every task to read.
      conf.unset(SPLITS);
      JobCode.upload(conf);
      return splits;
    }

    @Override
    public RecordReader<NullWritable, NullWritable> createRecordReader(
        InputSplit split, TaskAttemptContext task) {
      return ((SortSplit) split).progressReader();
    }
  }

  /** Writes findings under the empty key, and under each group its offset and file. */
  static final class CheckPieces
      extends Mapper<NullWritable, NullWritable, BytesWritable, BytesWritable> {
    @Override
    public void run(Context context) throws IOException, InterruptedException {
      Configuration conf = context.getConfiguration();
      Rules rules = (Rules) Serialized.load(RULES, conf);
      SortSplit split = (SortSplit) context.getInputSplit();
      Role role = ROLES.get(split.ordinal());
      PieceCheck.Groups groups =
          (group, place) ->
              context.write(new BytesWritable(group.toByteArray()), FindSplitGroups.bytesOf(place));
      Heartbeat heartbeat =
          bytes -> {
            context.progress();
            // An interrupt is all that LocalJobRunner does to the tasks of a killed job.
            if (Thread.currentThread().isInterrupted()) {
              throw new InterruptedIOException("The job was stopped");
            }
          };
      for (FilePiece piece : split.pieces()) {
        Finding found = new PieceCheck(piece, role, rules, groups, heartbeat, conf).run();
        context.write(new BytesWritable(), new BytesWritable(Serialized.bytesOf(found)));
      }
    }
  }
}
