package dev.sortjobs.benchmarks.data;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Judges the outputs of one workload. Ties may come in any order, as not all peers are stable. */
public final class Checker {
  private final Workload workload;
  private final Digest expected;
  private final @Nullable TopOracle oracle;

  public Checker(Workload workload, Input input) throws IOException {
    this.workload = workload;
    expected = input.digest();
    oracle = workload.task() == Workload.Task.TOP ? TopOracle.of(workload, input.folder()) : null;
  }

  /** Throws {@link WrongOutputException} unless the folder's parts hold the right rows in order. */
  public void check(Path output) throws IOException {
    if (!Files.isDirectory(output)) {
      throw new WrongOutputException("there is no output folder");
    }
    if (oracle != null) {
      oracle.check(output);
      return;
    }
    OrderCheck seams = new OrderCheck(workload);
    Digest found = Digest.EMPTY;
    for (PieceCheck piece : Records.read(workload.layout(), output, PieceCheck::new)) {
      Digest digest = piece.digest.build();
      if (digest.rows() > 0) {
        seams.visit(piece.first.bytes(), 0, piece.first.length());
        seams.visit(piece.last.bytes(), 0, piece.last.length());
      }
      found = found.plus(digest);
    }
    if (found.rows() != expected.rows()) {
      throw new WrongOutputException(
          "expected " + expected.rows() + " rows, found " + found.rows());
    }
    if (!found.equals(expected)) {
      throw new WrongOutputException(
          "the rows differ from the input's: expected " + expected + ", found " + found);
    }
  }

  /** Checks the order within a piece, and keeps its ends for the check between pieces. */
  private final class PieceCheck implements Records.Visitor {
    private final OrderCheck order = new OrderCheck(workload);
    private final Digest.Builder digest = new Digest.Builder();
    private final RowBuffer first = new RowBuffer();
    private final RowBuffer last = new RowBuffer();

    @Override
    public void visit(byte[] bytes, int start, int end) {
      if (first.length() == 0) {
        first.put(bytes, start, end);
      }
      last.clear().put(bytes, start, end);
      order.visit(bytes, start, end);
      digest.add(bytes, start, end);
    }
  }
}
