package dev.kindred.bench;

import dev.kindred.bench.Truth.Lead;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code bench/run quality}. */
@Command(
    name = "quality",
    description = "Score and time kindred leads on a synthetic world with known owners.")
final class QualityCommand implements Callable<Integer> {
  private static final int USUAL_PEOPLE = 100_000;

  @Mixin Settings settings;

  @Override
  public Integer call() throws IOException {
    Path world = World.folder(settings.users(USUAL_PEOPLE), settings.seed);
    var truth = new Truth(world);
    Table table =
        Table.begin(
            "keys",
            "precision of the first 1,000",
            "average precision",
            "precision of the first 100 with `--banned`",
            "evaders found in the first 300",
            "s",
            "over `run`");
    Job leads = Project.kindred("leads", world.resolve(World.LOGINS));
    table.row(cells("IPs, devices and cards", leads, world, truth));
    table.row(cells("IPs alone", leads.withArguments("--ip-column", "ip"), world, truth));
    return 0;
  }

  private String[] cells(String keys, Job leads, Path world, Truth truth) throws IOException {
    List<Lead> all = Lead.parse(Trial.output(leads.withArguments("--limit", "all")));
    List<Lead> evasion =
        Lead.parse(Trial.output(leads.withArguments("--banned", world.resolve(World.BANS))));
    List<Measurement> times =
        settings.measureInTurn(List.of(leads, Project.run(world.resolve(World.LOGINS))));
    return new String[] {
      keys,
      Table.figure(truth.precision(all, 1000)),
      Table.figure(truth.averagePrecision(all)),
      Table.figure(truth.precision(evasion, 100)),
      Table.figure(truth.evadersFound(evasion, 300)),
      times.get(0).secondsText(),
      Table.ratio(times.get(0).over(times.get(1)))
    };
  }
}
