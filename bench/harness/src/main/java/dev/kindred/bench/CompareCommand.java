package dev.kindred.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code bench/run compare}. */
@Command(
    name = "compare",
    description = "Time Kindred beside another program, and check that their results agree.")
final class CompareCommand implements Callable<Integer> {
  @Mixin Settings settings;

  @Option(
      names = "--peer",
      paramLabel = "PEER",
      description = "polars, duckdb, spark or hive. Default: duckdb.")
  Peer peer = SqlPeer.DUCKDB;

  @Option(names = "--chart", paramLabel = "FILE.svg", description = "Also draw the times.")
  @Nullable Path chart;

  @Parameters(
      paramLabel = "SHAPE[=RATIO]",
      description =
          "With a ratio, fail unless Kindred is that many times as fast. Default: all shapes,"
              + " but pools only for Polars.")
  List<ShapeArgument> shapes = List.of();

  @Override
  public Integer call() throws IOException {
    String name = peer.title();
    Table table =
        Table.begin(
            "shape", "users", "Kindred s", name + " s", "speed-up", "Kindred MiB", name + " MiB");
    List<Comparison> comparisons = new ArrayList<>();
    List<String> misses = new ArrayList<>();
    for (ShapeArgument asked : shapes.isEmpty() ? usualShapes() : shapes) {
      Shape shape = asked.shape();
      Comparison found = compare(settings.workload(shape, shape.usualUsers()));
      comparisons.add(found);
      table.row(
          Table.code(shape),
          Table.count(found.workload().users()),
          found.kindred().secondsText(),
          found.peer().secondsText(),
          Table.ratio(found.speedUp()),
          found.kindred().mibText(),
          found.peer().mibText());
      double wanted = asked.number().orElse(0);
      if (found.speedUp() < wanted) {
        misses.add("%s is short of %s".formatted(shape, Table.ratio(wanted)));
      }
    }
    if (chart != null) {
      Files.createDirectories(chart.toAbsolutePath().getParent());
      Files.writeString(chart, Chart.draw(name, comparisons));
    }
    if (!misses.isEmpty()) {
      throw new BenchException(String.join("; ", misses));
    }
    return 0;
  }

  /** A self-join of {@code pools} has over a billion rows. */
  private List<ShapeArgument> usualShapes() {
    return Stream.of(Shape.values())
        .filter(shape -> shape != Shape.POOLS || !(peer instanceof SqlPeer))
        .map(ShapeArgument::of)
        .toList();
  }

  private Comparison compare(Workload workload) throws IOException {
    Job kindred = Project.run(workload.file());
    Totals expected;
    try (Trial trial = Trial.run(kindred)) {
      expected = Results.totals(trial.result());
    }
    List<Measurement> times =
        settings.measureInTurn(
            List.of(kindred, peer.job(workload).expecting(expected, peer::totals)));
    return new Comparison(workload, times.get(0), times.get(1));
  }
}
