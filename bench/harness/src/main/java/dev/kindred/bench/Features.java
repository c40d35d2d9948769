package dev.kindred.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The list of all that Kindred does, as jobs on one workload of events. */
final class Features {
  private static final Path STDIN = Path.of("/dev/stdin");

  private final Workload workload;
  private final Path log;
  private final Fixtures fixtures;
  private final List<Feature> all = new ArrayList<>();

  /** Makes a job that DuckDB has no counterpart to. */
  @FunctionalInterface
  private interface KindredJob {
    Job make() throws IOException;
  }

  Features(Workload workload) throws IOException {
    this.workload = workload;
    log = workload.file();
    fixtures = new Fixtures(workload);
    addInputs();
    addOutputs();
    addOptions();
    addCommands();
    addInterfaces();
  }

  /** Returns the run with every default, which the others are held against. */
  Feature plain() {
    return new Feature(
        "plain run: CSV to an Avro folder",
        () -> List.of(Project.run(log), checkedDuckDb(SqlPeer.DUCKDB.job(workload))));
  }

  List<Feature> others() {
    return List.copyOf(all);
  }

  private void addInputs() {
    for (InputForm form : InputForm.all()) {
      all.add(new Feature("input: " + form.name(), () -> reading(form)));
    }
    all.add(new Feature("input: standard input", this::readingStandardInput));
  }

  private List<Job> reading(InputForm form) throws IOException {
    Path file = form.file(workload);
    Job kindred = checked(Project.run(file, form.options()));
    return form.duckDbLogins().isEmpty()
        ? List.of(kindred)
        : List.of(kindred, checkedDuckDb(SqlPeer.DUCKDB.job(file, form.duckDbLogins().get())));
  }

  private List<Job> readingStandardInput() throws IOException {
    Job duckDb = SqlPeer.DUCKDB.job(STDIN, "SELECT user_id, ip FROM read_csv('${input}')");
    return List.of(checked(Project.run("-")).withStdin(log), checkedDuckDb(duckDb).withStdin(log));
  }

  private void addOutputs() {
    for (String format : List.of("avro", "parquet", "hive")) {
      add("output: " + format + " folder", () -> Project.run(log, "--format", format));
    }
    for (String format : List.of("tsv", "csv", "jsonl")) {
      add("output: " + format + " file", () -> Project.kindred("run", log, "-o", "out." + format));
    }
    add("output: standard output", () -> Project.kindred("run", log));
  }

  private void addOptions() {
    addOption("--rank", "shared");
    addOption("--rank", "adamic-adar");
    addOption("--rank", "jaccard");
    addOption("--rank", "affinity");
    addOption("--max-gap", "7d");
    add(
        "option: `--exclude`, %,d ranges".formatted(Fixtures.RANGES),
        () -> Project.run(log, "--exclude", "@" + fixtures.ranges()));
    addOption("--key-column", "ip");
    add(
        "option: `--only-users`, up to %,d ids".formatted(Fixtures.WATCHED_USERS),
        () -> Project.run(log, "--only-users", fixtures.watchedUsers()));
    add(
        "option: `--exclude-users`, up to %,d ids".formatted(Fixtures.WATCHED_USERS),
        () -> Project.run(log, "--exclude-users", fixtures.watchedUsers()));
    addOption("--evidence");
  }

  private void addCommands() {
    add("command: `visits`", fixtures::visits);
    add("command: `run` from a visits table", () -> checked(Project.run(fixtures.visitsTable())));
    add(
        "command: `visits --expire`, half of a table",
        () ->
            Project.kindred(
                "visits", fixtures.visitsTable(), "--expire", "2026-01-16", "-o", Job.OUT));
    add("command: `leads`", () -> Project.kindred("leads", log));
    add(
        "command: `leads --banned`, up to %,d ids".formatted(Fixtures.WATCHED_USERS),
        () -> Project.kindred("leads", log, "--banned", fixtures.watchedUsers()));
    add("command: `leads` from a result", () -> Project.kindred("leads", fixtures.leads()));
    add("command: `plan`", () -> Project.kindred("plan", log));
    add("command: `cat`", () -> Project.kindred("cat", fixtures.result()));
    add("command: `show`", () -> Project.kindred("show", fixtures.result(), fixtures.user()));
    add(
        "command: `show --ip`",
        () -> Project.kindred("show", fixtures.resultWithEvidence(), "--ip", fixtures.sharedIp()));
    add("command: `why`", fixtures::why);
    add("command: `rings`", () -> Project.kindred("rings", fixtures.result()));
    add(
        "command: `rings` to GraphML",
        () -> Project.kindred("rings", fixtures.leads(), "-o", "out.graphml"));
    add(
        "command: `report`",
        () -> Project.kindred("report", fixtures.resultWithEvidence(), "-o", "out.html"));
    add("command: `--version`", () -> Project.kindred("--version"));
  }

  private void addInterfaces() {
    add("library: MemPipeline", () -> library(LibraryCaller.Runner.MEMORY, Hadoop.AS_SHIPPED));
    for (Hadoop hadoop : Hadoop.values()) {
      String mode = hadoop == Hadoop.AS_SHIPPED ? "local mode as shipped" : "local mode as advised";
      add("library: MRPipeline, " + mode, () -> library(LibraryCaller.Runner.MAPREDUCE, hadoop));
      add("job jar: RunJar, " + mode, () -> checked(Project.jobJar(log, hadoop)));
    }
  }

  private Job library(LibraryCaller.Runner runner, Hadoop hadoop) throws IOException {
    return checked(Project.library(runner, log, hadoop));
  }

  private void addOption(String... words) {
    add("option: " + Table.code(String.join(" ", words)), () -> Project.run(log, List.of(words)));
  }

  private void add(String name, KindredJob job) {
    all.add(new Feature(name, () -> List.of(job.make())));
  }

  private Job checked(Job kindred) throws IOException {
    return kindred.expecting(fixtures.totals(), Results::totals);
  }

  private Job checkedDuckDb(Job duckDb) throws IOException {
    return duckDb.expecting(fixtures.totals(), SqlPeer.DUCKDB::totals);
  }
}
