package dev.sortjobs.hadoop;

import java.io.IOException;
import java.util.regex.Pattern;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskCompletionEvent;
import org.jspecify.annotations.Nullable;

/** Finds why a job failed on a cluster, whose own report only names the task. */
final class ClusterFailure {
  private static final int EVENTS_PER_CALL = 1000;

  private static final String CAUSED_BY = "Caused by: ";
  private static final Pattern STACK_FRAME = Pattern.compile("\\R\\t(at |\\.\\.\\. ).*");

  /** What Hadoop puts before a task's exception, and the classes whose message says it all. */
  private static final Pattern PREAMBLE =
      Pattern.compile(
          "^(Error: |FSError: |Exception running local \\(uberized\\) 'child' : )?"
              + "(java\\.io\\.(Unchecked)?IOException: )*");

  private ClusterFailure() {}

  /** Returns the task's message, with its stack trace as the cause. */
  static SortException of(Job job) throws IOException, InterruptedException {
    String jobReport = job.getStatus().getFailureInfo();
    TaskAttemptID attempt = lastFailedAttempt(job, jobReport);
    if (attempt == null) {
      return new SortException(
          "The job ended as " + job.getJobState() + ": " + message(jobReport),
          new IOException(jobReport));
    }
    String report = String.join("\n", job.getTaskDiagnostics(attempt));
    return new SortException(
        message(report) + " (in " + attempt + ")", new IOException(attempt + ": " + report));
  }

  private static @Nullable TaskAttemptID lastFailedAttempt(Job job, String jobReport)
      throws IOException, InterruptedException {
    TaskAttemptID last = null;
    TaskCompletionEvent[] events;
    int from = 0;
    do {
      events = job.getTaskCompletionEvents(from, EVENTS_PER_CALL);
      from += events.length;
      for (TaskCompletionEvent event : events) {
        boolean failed =
            event.getStatus() == TaskCompletionEvent.Status.FAILED
                || event.getStatus() == TaskCompletionEvent.Status.TIPFAILED;
        // Other tasks may have failed attempts too, and have gone on to succeed.
        if (failed && jobReport.contains(event.getTaskAttemptId().getTaskID().toString())) {
          last = event.getTaskAttemptId();
        }
      }
    } while (events.length > 0);
    return last;
  }

  /** Keeps the first exception's message, and the root cause's if that adds something. */
  private static String message(String report) {
    String[] parts = STACK_FRAME.split(report, -1);
    String message = PREAMBLE.matcher(parts[0].strip()).replaceFirst("");
    String root = "";
    for (String part : parts) {
      root = part.strip().startsWith(CAUSED_BY) ? part.strip().substring(CAUSED_BY.length()) : root;
    }
    return message.contains(root.substring(root.indexOf(": ") + 1).strip())
        ? message
        : message + ": " + root;
  }
}
