package dev.sortjobs.hadoop;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

class LayeringTest {
  /** From the top down. */
  private static final List<String> LAYERS =
      List.of(
          "dev.sortjobs.hadoop.cli",
          "dev.sortjobs.hadoop",
          "dev.sortjobs.hadoop.verify",
          "dev.sortjobs.hadoop.plan",
          "dev.sortjobs.hadoop.task",
          "dev.sortjobs.hadoop.io",
          "dev.sortjobs.hadoop.spec",
          "dev.sortjobs.hadoop.keys",
          "dev.sortjobs.hadoop.engine",
          "dev.sortjobs.api..");

  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.sortjobs");

  @Test
  void importsPointDown() {
    for (int layer = 1; layer < LAYERS.size(); layer++) {
      noClasses()
          .that()
          .resideInAnyPackage(names(layer, LAYERS.size()))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(names(0, layer))
          .check(CLASSES);
    }
  }

  @Test
  void everyClassIsInALayer() {
    noClasses().should().resideOutsideOfPackages(names(0, LAYERS.size())).check(CLASSES);
  }

  @Test
  void theEngineAndTheApiAreFreeOfHadoop() {
    noClasses()
        .that()
        .resideInAnyPackage("dev.sortjobs.hadoop.engine", "dev.sortjobs.api..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.apache.hadoop..")
        .check(CLASSES);
  }

  @Test
  void onlyTheCommandLineNeedsPicocli() {
    noClasses()
        .that()
        .resideOutsideOfPackage(LAYERS.get(0))
        .should()
        .dependOnClassesThat()
        .resideInAPackage("picocli..")
        .check(CLASSES);
  }

  private static String[] names(int from, int to) {
    return LAYERS.subList(from, to).toArray(new String[0]);
  }
}
