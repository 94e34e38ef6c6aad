package dev.sortjobs.hadoop.verify;

import static java.util.Objects.requireNonNull;

import dev.sortjobs.api.internal.MalformedFileException;
import dev.sortjobs.hadoop.io.FilePiece;
import dev.sortjobs.hadoop.io.JobPaths;
import dev.sortjobs.hadoop.io.TextFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Collects what is wrong. Of the offending records it names only the first. */
final class Problems {
  private static final int MOST_SHOWN = 20;

  private final Configuration conf;
  private final Map<String, FilePiece> files = new HashMap<>();
  private final List<String> others = new ArrayList<>();
  private Finding.@Nullable Fault first;

  Problems(Configuration conf) {
    this.conf = conf;
  }

  /** Takes a file in which a fault may have to be turned into a line number. */
  void know(FilePiece file) {
    files.putIfAbsent(file.path(), file);
  }

  void add(Finding.@Nullable Fault fault) {
    if (fault == null) {
      return;
    } else if (fault.place().offset() < 0) {
      add(new Path(fault.place().path()), fault.reason());
    } else if (first == null || Finding.Place.IN_ORDER.compare(fault.place(), first.place()) <= 0) {
      first = fault;
    }
  }

  void add(Path file, String reason) {
    add(JobPaths.shown(file) + ": " + reason);
  }

  void add(String problem) {
    others.add(problem);
  }

  List<String> texts() throws IOException {
    List<String> texts = new ArrayList<>();
    if (first != null) {
      FilePiece piece = requireNonNull(files.get(first.place().path()));
      try (TextFile file = TextFile.of(piece, conf)) {
        IOException fault = new MalformedFileException(first.place().offset(), first.reason());
        texts.add(String.valueOf(file.located(fault, piece.layout().dialect()).getMessage()));
      }
    }
    texts.addAll(others.subList(0, Math.min(MOST_SHOWN, others.size())));
    if (others.size() > MOST_SHOWN) {
      texts.add("And " + (others.size() - MOST_SHOWN) + " more");
    }
    return texts;
  }
}
