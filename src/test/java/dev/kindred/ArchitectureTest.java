package dev.kindred;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.GeneralCodingRules.NO_CLASSES_SHOULD_ACCESS_STANDARD_STREAMS;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class ArchitectureTest {
  private static final Pattern LAYER_IN_DOCS =
      Pattern.compile("^\\| (`[^|]*`) \\|", Pattern.MULTILINE);

  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(location -> !location.contains("/test-classes/"))
          .importPackages("dev.kindred");

  /** The layers are the rows of the table in docs/design.md, from the top down. */
  @Test
  void importsPointDown() throws IOException {
    String design = Files.readString(Path.of("docs/design.md"));
    String table = design.substring(design.indexOf("## Packages"), design.indexOf("## Working"));
    List<String> above = new ArrayList<>();
    for (MatchResult row : LAYER_IN_DOCS.matcher(table).results().toList()) {
      String[] layer =
          Stream.of(row.group(1).replace("`", "").split(", "))
              .map(name -> name.equals("dev.kindred") ? name : "dev.kindred." + name + "..")
              .toArray(String[]::new);
      noClasses()
          .that()
          .resideInAnyPackage(layer)
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(above.toArray(String[]::new))
          .check(CLASSES);
      above.addAll(List.of(layer));
    }
    classes().should().resideInAnyPackage(above.toArray(String[]::new)).check(CLASSES);
  }

  @Test
  void theDesignShowsTheDataflowAsItIs() throws IOException {
    String source = Files.readString(Path.of("src/main/java/dev/kindred/RelatedUsers.java"));
    int start = source.indexOf("  public Packed<Ranking> rank(");
    String method = source.substring(start, source.indexOf("\n  }\n", start) + "\n  }".length());

    assertThat(Files.readString(Path.of("docs/design.md"))).contains(method.stripIndent());
  }

  @Test
  void onlyOnePackageTouchesTheInternalsOfJobs() {
    noClasses()
        .that()
        .resideOutsideOfPackage("..run.jobs..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.apache.hadoop.mapred", "org.apache.crunch.impl.mr.exec..")
        .check(CLASSES);
  }

  @Test
  void noPackagesFormACycle() {
    slices().matching("dev.kindred.(**)").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void kernelsKnowNothingOfHadoopOrCrunch() {
    noClasses()
        .that()
        .resideInAnyPackage("..bytes..", "..address..", "..score..", "..model..")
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
            "..kindred.cli..",
            "..kindred.run..",
            "..kindred.io..",
            "..kindred.report..",
            "..kindred.explore..",
            "..kindred.query..")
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
  void nothingLooksUpANameAndOnlyTheExplorerOpensAPort() {
    noClasses()
        .that()
        .haveNameNotMatching("dev\\.kindred\\.explore\\.Server(\\$.*)?")
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "java\\.net\\.(Inet.*|.*Socket.*|URL|URLConnection)|inet\\.ipaddr\\.HostName")
        .check(CLASSES);
  }
}
