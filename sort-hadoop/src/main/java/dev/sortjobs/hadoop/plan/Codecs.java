package dev.sortjobs.hadoop.plan;

import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.ReflectionUtils;

/**
 * Tries a local job's codecs at submission, so that none fails after the maps have done their work.
 */
final class Codecs {
  private Codecs() {}

  static void check(JobContext job) throws IOException {
    JobConf conf = new JobConf(job.getConfiguration());
    if (conf.getCompressMapOutput()) {
      check(conf.getMapOutputCompressorClass(DefaultCodec.class), conf);
    }
    if (FileOutputFormat.getCompressOutput(job)) {
      check(FileOutputFormat.getOutputCompressorClass(job, GzipCodec.class), conf);
    }
  }

  private static void check(Class<? extends CompressionCodec> type, JobConf conf)
      throws IOException {
    CompressionCodec codec = ReflectionUtils.newInstance(type, conf);
    try {
      codec.createOutputStream(OutputStream.nullOutputStream()).close();
    } catch (RuntimeException | LinkageError unavailable) {
      throw new IOException(
          "This Hadoop lacks the library that writes "
              + codec.getDefaultExtension()
              + " ("
              + unavailable.getMessage()
              + "). Choose another compression, such as gzip",
          unavailable);
    }
  }
}
