package dev.kindred.bench;

import com.google.common.collect.ImmutableMap;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code bench/run growth}. */
@Command(name = "growth", description = "Time Kindred at one size and at ten times the users.")
final class GrowthCommand implements Callable<Integer> {
  private static final int FACTOR = 10;

  /** The shapes that are measured unless others are named, with their smaller sizes. */
  private static final ImmutableMap<Shape, Integer> USUAL =
      ImmutableMap.of(Shape.EVENTS, 200_000, Shape.ONE_EXIT, 20_000, Shape.GATEWAYS, 20_000);

  @Mixin Settings settings;

  @Parameters(
      paramLabel = "SHAPE[=USERS]",
      description = "USERS is the smaller size. Default: events, one-exit and gateways.")
  List<ShapeArgument> shapes = USUAL.keySet().stream().map(ShapeArgument::of).toList();

  @Override
  public Integer call() throws IOException {
    Table table = Table.begin("shape", "users", "s", "MiB", "10x users", "s", "MiB", "time ratio");
    for (ShapeArgument asked : shapes) {
      Workload small = smaller(asked);
      var large =
          new Workload(small.shape(), Math.multiplyExact(small.users(), FACTOR), small.seed());
      List<Measurement> times =
          settings.measureInTurn(List.of(Project.run(small.file()), Project.run(large.file())));
      Measurement before = times.get(0);
      Measurement after = times.get(1);
      table.row(
          Table.code(small.shape()),
          Table.count(small.users()),
          before.secondsText(),
          before.mibText(),
          Table.count(large.users()),
          after.secondsText(),
          after.mibText(),
          Table.ratio(after.over(before)));
    }
    return 0;
  }

  private Workload smaller(ShapeArgument asked) {
    Shape shape = asked.shape();
    return asked.number().isPresent()
        ? new Workload(shape, (int) asked.number().getAsDouble(), settings.seed)
        : settings.workload(shape, USUAL.getOrDefault(shape, shape.usualUsers() / FACTOR));
  }
}
