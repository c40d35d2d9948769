package dev.kindred.bench;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * A SQL engine that does Kindred's default job. Its folder under {@code bench} holds its SQL, its
 * JVM's arguments, and a program that runs each of its own arguments as a statement.
 */
enum SqlPeer implements Peer {
  DUCKDB("DuckDB"),
  SPARK("Spark"),
  HIVE("Hive");

  private static final Pattern COMMENT = Pattern.compile("(?m)^--.*");
  private static final Pattern STATEMENT_END = Pattern.compile("(?m);$");

  private final String title;

  SqlPeer(String title) {
    this.title = title;
  }

  @Override
  public String title() {
    return title;
  }

  @Override
  public Job job(Workload workload) throws IOException {
    return job(workload.file(), sql(workload.shape().hasLists() ? "lists" : "events"));
  }

  /** Returns the job on any file, given the SQL that reads {@code ${input}} as logins. */
  Job job(Path input, String logins) throws IOException {
    return script(sql("job").replace("${logins}", logins), input);
  }

  @Override
  public Totals totals(Path result) throws IOException {
    return Totals.parse(Trial.output(script(sql("totals"), result)));
  }

  private Job script(String sql, Path input) throws IOException {
    List<String> statements = statements(sql.replace("${input}", input.toString()));
    Job job = program().withArguments(statements);
    if (this != HIVE) {
      return job;
    }
    Path metastore = Folders.makeOnce(module().resolve("target/metastore"), this::install);
    return job.withSetUp(
        folder -> {
          Folders.copy(metastore, folder.resolve("metastore"));
          // Hive's tables are folders.
          Path table = Files.createDirectory(folder.resolve("input"));
          Files.createSymbolicLink(table.resolve("rows"), input);
        });
  }

  private void install(Path metastore) throws IOException {
    try (Trial trial = Trial.run(program().withArguments(statements(sql("install"))))) {
      Folders.copy(trial.folder().resolve("metastore"), metastore);
    }
  }

  /** Builds the peer if need be, and returns the command that starts it. */
  private Job program() throws IOException {
    Trial.output(Job.of("The build of " + title, module().resolveSibling("build"), this));
    Path target = module().resolve("target");
    String jars = Files.readString(target.resolve("classpath"));
    return Job.of(title, Project.JAVA, "-Djava.io.tmpdir=" + Job.FOLDER)
        .withArguments("-Dlog4j2.configurationFile=" + module().resolveSibling("log4j2.properties"))
        .withArguments("-cp", target.resolve("classes") + File.pathSeparator + jars)
        .withArguments("@" + module().resolve("java.args"));
  }

  private static List<String> statements(String script) {
    return STATEMENT_END
        .splitAsStream(COMMENT.matcher(script).replaceAll(""))
        .map(String::strip)
        .filter(statement -> !statement.isEmpty())
        .toList();
  }

  private String sql(String name) throws IOException {
    return Files.readString(module().resolve(name + ".sql"));
  }

  private Path module() {
    return Project.ROOT.resolve("bench").resolve(toString());
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
