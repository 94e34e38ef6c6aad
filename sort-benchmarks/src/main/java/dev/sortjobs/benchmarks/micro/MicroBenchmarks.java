package dev.sortjobs.benchmarks.micro;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.Main;

/** JMH's command line, which here always reports allocation, stops at an error and has --quick. */
public final class MicroBenchmarks {
  /** Runs each benchmark once, in this JVM: enough to show that it works. */
  private static final List<String> QUICK =
      List.of("-f", "0", "-wi", "0", "-i", "1", "-r", "20ms", "-p", "size=2MB");

  private MicroBenchmarks() {}

  public static void main(String[] arguments) throws IOException {
    List<String> options = new ArrayList<>(List.of("-prof", "gc", "-foe", "true"));
    for (String argument : arguments) {
      options.addAll(argument.equals("--quick") ? QUICK : List.of(argument));
    }
    Main.main(options.toArray(new String[0]));
  }
}
