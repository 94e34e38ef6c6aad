package dev.sortjobs.hadoop;

import static dev.sortjobs.api.Keys.column;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.sortjobs.api.Groupings;
import dev.sortjobs.api.Numbering;
import dev.sortjobs.api.Partitioning;
import dev.sortjobs.api.RecordFormat;
import dev.sortjobs.api.Samplers;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SortBuilderTest {
  @TempDir Path folder;

  @Test
  void refusesAMistakeInTheSetter() {
    refuses(() -> total().reducers(0), "at least 1 reducer, but got 0");
    refuses(() -> total().limit(-1), "must not be negative, but got -1");
    refuses(() -> secondary().limitPerGroup(0), "at least 1, but got 0");
    refuses(() -> total().orderBy(), "at least one key");
    refuses(() -> secondary().groupBy(), "at least one key");
    refuses(() -> total().input(""), "must not be empty");
    refuses(() -> total().upperBounds(1, null), "must not be null");
    refuses(
        () -> total().sampler(Samplers.auto()).upperBounds(1),
        "sampler(...) and upperBounds(...) both choose");
  }

  @Test
  void refusesBoundsThatDoNotFit() {
    refuses(total().upperBounds("xxx", "aaaa")::build, "'xxx' does not come before 'aaaa'");
    refuses(total().lowerBounds("a", "a")::build, "'a' does not come before 'a'");
    refuses(
        total().orderBy(column(1).asLong().descending()).upperBounds(1, 2)::build,
        "'1' does not come before '2'");
    refuses(
        total().orderBy(column(1).asLong()).upperBounds(100, 1000).reducers(2)::build,
        "2 bounds make 3 parts, but the job has 2 reducers");
    refuses(total().orderBy(column(1).asLong()).upperBounds("ten")::build, "'ten'");
    refuses(total().upperBounds(List.of("a", "b"))::build, "from 1 to 1 values");
    refuses(total().upperBounds("m").unique().limit(5)::build, "upperBounds(...) cannot");
  }

  @Test
  void refusesCallsThatContradictEachOther() {
    refuses(SortJobs.total().conf(TestFiles.conf()).output("out")::build, "no input");
    refuses(SortJobs.total().conf(TestFiles.conf()).input("in")::build, "no output");
    refuses(secondary()::build, "needs groupBy(...)");
    refuses(secondary().groupBy(column(1)).limit(1).hashed()::build, "hashed() gives up");
    refuses(secondary().groupBy(Groupings.leadingFields(2))::build, "2 fields");
    refuses(total().descending()::build, "call it on a Key");
    refuses(total().format(RecordFormat.lines()).orderBy(column(2))::build, "has no columns");
    refuses(
        total().format(RecordFormat.fixedLength(8)).numbering(Numbering.RANK)::build,
        "binary records");
    refuses(
        total().format(RecordFormat.csv().headerInEveryPart()).singleFile()::build,
        "repeat the header");
  }

  @Test
  void refusesAStrategyThatCannotReachTheTasks() {
    Object captured = new Object();
    Partitioning.ByKey partitioning = (group, parts) -> captured.toString().length() % parts;

    refuses(
        total().partitioning(partitioning)::build, "java.lang.Object, which is not Serializable");
  }

  @Test
  void buildsBeforeTheInputExistsAndTouchesNothing() throws Exception {
    Configuration conf = TestFiles.conf("hadoop.tmp.dir", folder);
    int settings = conf.size();

    Job job = total().conf(conf).overwrite().build();

    assertThat(folder).isEmptyDirectory();
    assertThat(conf.size()).isEqualTo(settings);
    TestFiles.write(folder.resolve("in"), "b\na\n");
    assertThat(job.waitForCompletion(false)).isTrue();
    assertThat(TestFiles.lines(folder.resolve("out"))).containsExactly("a", "b");
  }

  @Test
  void keepsAJobsNameAsText() throws Exception {
    assertThat(total().name("${user.name}").build().getJobName().replace("\u200B", ""))
        .isEqualTo("${user.name}");
  }

  private TotalSort total() {
    return placed(SortJobs.total());
  }

  private SecondarySort secondary() {
    return placed(SortJobs.secondary());
  }

  private <B extends SortBuilder<B>> B placed(B builder) {
    return builder
        .conf(TestFiles.conf())
        .input(folder.resolve("in").toString())
        .output(folder.resolve("out").toString());
  }

  private static void refuses(ThrowingCallable call, String message) {
    assertThatIllegalArgumentException().isThrownBy(call).withMessageContaining(message);
  }
}
