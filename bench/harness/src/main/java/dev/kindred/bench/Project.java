package dev.kindred.bench;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;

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
  static Job library(LibraryCaller.Runner runner, Path logins) {
    return hadoopProgram(System.getProperty("java.class.path"), LibraryCaller.class.getName())
        .withArguments(runner, logins, Job.OUT);
  }

  /** Returns what {@code hadoop jar} starts, with only Hadoop's client on the class path. */
  static Job jobJar(Path input) throws IOException {
    Path jar = ROOT.resolve("target/kindred-job.jar");
    Path hadoop = ROOT.resolve("bench/harness/target/hadoop-classpath");
    if (isStale(jar) || isStale(hadoop)) {
      System.err.println("Building " + jar);
      Files.deleteIfExists(hadoop);
      Trial.output(
          Job.of("Maven", "mvn", "-B", "-q", "-f", ROOT.resolve("pom.xml"))
              .withArguments("-Dmaven.test.skip", "-Dmaven.javadoc.skip", "-Dspotless.check.skip")
              .withArguments("package", "dependency:build-classpath", "-DincludeScope=runtime")
              .withArguments("-DincludeGroupIds=org.apache.hadoop,org.slf4j,commons-logging")
              .withArguments("-Dmdep.outputFile=" + hadoop));
    }
    return hadoopProgram(Files.readString(hadoop), "org.apache.hadoop.util.RunJar")
        .withArguments(jar, "run", input, "-o", Job.OUT);
  }

  private static boolean isStale(Path built) {
    return built.toFile().lastModified()
        < ROOT.resolve("target/launcher/stamp").toFile().lastModified();
  }

  /** Hadoop runs as it is shipped, except that its scratch files stay in the job's folder. */
  private static Job hadoopProgram(String classPath, String mainClass) {
    List<String> options =
        Pattern.compile("\\s+")
            .splitAsStream(System.getenv().getOrDefault("JAVA_OPTS", ""))
            .filter(option -> !option.isEmpty())
            .toList();
    String tmp = "-Djava.io.tmpdir=" + Job.FOLDER;
    return Job.of(
            "Kindred", JAVA, tmp, options, "-cp", "." + File.pathSeparator + classPath, mainClass)
        .withSetUp(Project::writeSiteFile);
  }

  private static void writeSiteFile(Path folder) throws IOException {
    var site = new Configuration(false);
    for (String key :
        List.of("hadoop.tmp.dir", "crunch.tmp.dir", "mapreduce.jobtracker.staging.root.dir")) {
      site.set(key, folder.resolve(key).toString());
    }
    try (OutputStream out = Files.newOutputStream(folder.resolve("core-site.xml"))) {
      site.writeXml(out);
    }
  }
}
