package dev.kindred.bench;

import com.google.common.base.Ascii;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code bench/run features}. */
@Command(
    name = "features",
    description = "Time each format, option, command and interface beside the plain run.")
final class FeaturesCommand implements Callable<Integer> {
  private static final int USUAL_USERS = 500_000;
  private static final int REASON_CHARS = 160;

  @Mixin Settings settings;

  @Parameters(
      paramLabel = "FILTER",
      description = "Time only the features whose name holds one of these, such as input or rank.")
  List<String> filters = List.of();

  @Override
  public Integer call() throws IOException {
    var features = new Features(settings.workload(Shape.EVENTS, USUAL_USERS));
    List<Feature> chosen =
        features.others().stream().filter(feature -> feature.matches(filters)).toList();
    if (chosen.isEmpty()) {
      throw new BenchException("no feature's name holds any of " + filters + ". See README.md.");
    }
    List<Measurement> plain = settings.measureInTurn(features.plain().jobs().make());
    Table table = Table.begin("feature", "s", "over the plain run", "MiB", "DuckDB s", "speed-up");
    table.row(cells(features.plain(), plain, plain.get(0)));
    int status = 0;
    for (Feature feature : chosen) {
      try {
        table.row(cells(feature, settings.measureInTurn(feature.jobs().make()), plain.get(0)));
      } catch (IOException | RuntimeException e) {
        String reason = BenchException.describe(e);
        table.row(feature.name(), "failed: " + Ascii.truncate(reason, REASON_CHARS, "..."));
        System.err.println(reason);
        status = 1;
      }
    }
    return status;
  }

  private static String[] cells(Feature feature, List<Measurement> times, Measurement plain) {
    Measurement kindred = times.get(0);
    Optional<Measurement> duckDb = times.stream().skip(1).findFirst();
    return new String[] {
      feature.name(),
      kindred.secondsText(),
      Table.ratio(kindred.over(plain)),
      kindred.mibText(),
      duckDb.map(Measurement::secondsText).orElse(""),
      duckDb.map(time -> Table.ratio(time.over(kindred))).orElse("")
    };
  }
}
