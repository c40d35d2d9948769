package dev.kindred;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.GeneralCodingRules.NO_CLASSES_SHOULD_ACCESS_STANDARD_STREAMS;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

final class ArchitectureTest {
  /** From the top down. A package may use only those on later lines, and those on its own. */
  private static final List<List<String>> LAYERS =
      List.of(
          List.of("dev.kindred.cli.."),
          List.of("dev.kindred.run.."),
          List.of("dev.kindred"),
          List.of("dev.kindred.report.."),
          List.of("dev.kindred.io..", "dev.kindred.join..", "dev.kindred.ring.."),
          List.of("dev.kindred.visit..", "dev.kindred.rank.."),
          List.of("dev.kindred.shuffle..", "dev.kindred.types..", "dev.kindred.address.."),
          List.of("dev.kindred.bytes.."),
          List.of("dev.kindred.model.."));

  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("dev.kindred");

  @Test
  void importsPointDown() {
    for (int layer = 1; layer < LAYERS.size(); layer++) {
      String[] above =
          LAYERS.subList(0, layer).stream().flatMap(List::stream).toArray(String[]::new);
      noClasses()
          .that()
          .resideInAnyPackage(LAYERS.get(layer).toArray(String[]::new))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(above)
          .check(CLASSES);
    }
  }

  @Test
  void noPackagesFormACycle() {
    slices().matching("dev.kindred.(**)").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void kernelsKnowNothingOfHadoopOrCrunch() {
    noClasses()
        .that()
        .resideInAnyPackage("..bytes..", "..address..", "..model..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.apache.hadoop..", "org.apache.crunch..")
        .check(CLASSES);
  }

  @Test
  void theTransformsNeedNoneOfTheFormatsLibraries() {
    noClasses()
        .that()
        .resideOutsideOfPackages(
            "..kindred.cli..", "..kindred.run..", "..kindred.io..", "..kindred.report..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "dev.kindred.io..",
            "picocli..",
            "com.fasterxml..",
            "de.siegmar..",
            "org.apache.parquet..",
            "org.apache.orc..")
        .check(CLASSES);
  }

  @Test
  void onlyTheCommandLinePrintsOrExits() {
    JavaClasses library = CLASSES.that(not(resideInAPackage("..cli..")));
    NO_CLASSES_SHOULD_ACCESS_STANDARD_STREAMS.check(library);
    noClasses().should().callMethod(System.class, "exit", int.class).check(library);
  }

  @Test
  void nothingLooksUpANameOrOpensAPort() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "java\\.net\\.(Inet.*|.*Socket.*|URL|URLConnection)|inet\\.ipaddr\\.HostName")
        .check(CLASSES);
  }
}
