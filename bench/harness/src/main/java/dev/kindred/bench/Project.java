package dev.kindred.bench;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** The clone that is being measured, and the ways to start its Kindred. */
final class Project {
  static final Path ROOT = Path.of(System.getProperty("kindred.root", "")).toAbsolutePath();
  static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");

  private Project() {}

  static Job kindred(Object... arguments) {
    return Job.of("Kindred", ROOT.resolve("bin/kindred")).withArguments(arguments);
  }

  /** Returns {@code kindred run INPUT -o OUT}, with any further options. */
  static Job run(Object input, Object... options) {
    return kindred("run", input, "-o", Job.OUT).withArguments(options);
  }

  /** Returns a caller's program that uses the library. */
  static Job library(LibraryCaller.Runner runner, Path logins, Hadoop hadoop) {
    return hadoopProgram(
            System.getProperty("java.class.path"), LibraryCaller.class.getName(), hadoop)
        .withArguments(runner, logins, Job.OUT);
  }

  /** Returns what {@code hadoop jar} starts, with only Hadoop's client on the class path. */
  static Job jobJar(Path input, Hadoop hadoop) throws IOException {
    Path jar = ROOT.resolve("target/kindred-job.jar");
    Path jars = ROOT.resolve("bench/harness/target/hadoop-classpath");
    if (isStale(jar) || isStale(jars)) {
      System.err.println("Building " + jar);
      Files.deleteIfExists(jars);
      Trial.output(
          Job.of("Maven", "mvn", "-B", "-q", "-f", ROOT.resolve("pom.xml"))
              .withArguments("-Dmaven.test.skip", "-Dmaven.javadoc.skip", "-Dspotless.check.skip")
              .withArguments("package", "dependency:build-classpath", "-DincludeScope=runtime")
              .withArguments("-DincludeGroupIds=org.apache.hadoop,org.slf4j,commons-logging")
              .withArguments("-Dmdep.outputFile=" + jars));
    }
    return hadoopProgram(Files.readString(jars), "org.apache.hadoop.util.RunJar", hadoop)
        .withArguments(jar, "run", input, "-o", Job.OUT);
  }

  private static boolean isStale(Path built) {
    return built.toFile().lastModified()
        < ROOT.resolve("target/launcher/stamp").toFile().lastModified();
  }

  private static Job hadoopProgram(String classPath, String mainClass, Hadoop hadoop) {
    List<String> options =
        Pattern.compile("\\s+")
            .splitAsStream(System.getenv().getOrDefault("JAVA_OPTS", ""))
            .filter(option -> !option.isEmpty())
            .toList();
    String tmp = "-Djava.io.tmpdir=" + Job.FOLDER;
    return Job.of("Kindred", "env", hadoop.environment(), JAVA, tmp, options)
        .withArguments("-cp", "." + File.pathSeparator + classPath, mainClass)
        .withSetUp(hadoop::writeSiteFile);
  }
}
