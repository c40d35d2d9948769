package dev.kindred.cli;

import dev.kindred.io.fs.Place;
import dev.kindred.io.fs.StagedOutput;
import dev.kindred.io.table.StoredResult;
import dev.kindred.report.Report;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = {
      "Write one HTML page to look through a result.",
      "",
      "It works offline and loads nothing. After a run with --evidence it shows the IPs behind each pair and each ring.",
      ""
    })
final class ReportCommand implements Subcommand {
  @Mixin ResultArgument stored;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE.html",
      required = true,
      description = "The page.")
  String output;

  @Option(names = "--overwrite", description = "Replace an earlier report.")
  boolean overwrite;

  @Mixin RingArguments joining;

  @Override
  public void run(Session session) throws IOException {
    StoredResult result = stored.open(session);
    Place folder = session.place(stored.folder);
    Place target = session.place(output);
    OutputGuard.spareInputs(target, List.of(folder));
    StagedOutput page =
        session.hold(() -> StagedOutput.begin(target, new OutputGuard(overwrite, Report::couldBe)));
    page.draft()
        .write(
            Report.render(
                folder.name(), result, joining.rings(result), joining.find(result, session)));
    page.commit();
    session.console().say("Wrote %s.".formatted(target));
  }
}
