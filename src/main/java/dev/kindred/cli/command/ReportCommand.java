package dev.kindred.cli.command;

import dev.kindred.cli.session.Destination;
import dev.kindred.cli.session.OutputGuard;
import dev.kindred.cli.session.Session;
import dev.kindred.cli.session.UsageException;
import dev.kindred.io.fs.Place;
import dev.kindred.model.KindredException;
import dev.kindred.query.Presence;
import dev.kindred.query.Queries;
import dev.kindred.report.CaseReport;
import dev.kindred.report.Page;
import dev.kindred.report.Report;
import dev.kindred.report.ShownResult;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = {
      "Write a result, or one account's case, as one HTML page.",
      "",
      "It works offline and stays under 10 MB, so of a large result it holds the strongest leads and the largest rings. 'kindred explore' shows all of it.",
      ""
    })
public final class ReportCommand implements Subcommand {
  @Mixin PageArguments pages;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE.html",
      required = true,
      description = "The page.")
  String output;

  @Option(
      names = "--user",
      paramLabel = "ID",
      description = "Write this account's case, which names nobody but its matches.")
  @Nullable String user;

  @Option(names = "--overwrite", description = "Replace an earlier report.")
  boolean overwrite;

  @Override
  public void run(Session session) throws IOException {
    if (!output.matches("(?is).*\\.html?")) {
      throw new UsageException("A report is an HTML page, so end the name of -o in .html.");
    }
    ShownResult shown = pages.open(session);
    String subject = user == null ? null : knownUser(user, shown.queries());
    Place target = session.place(output);
    OutputGuard.spareInputs(target, List.of(session.place(pages.stored.folder)));
    var page = new Destination(target, new OutputGuard(overwrite, Page::couldBe), session);
    page.draft().write(subject == null ? Report.render(shown) : CaseReport.render(shown, subject));
    page.commit();
  }

  private String knownUser(String typed, Queries queries) throws IOException {
    String id = queries.storedId(typed);
    Presence presence = queries.presence(id);
    if (presence != Presence.PRESENT) {
      throw new KindredException(
          "%s has no user '%s'%s, so there is no case. Check the id: it must match exactly."
              .formatted(
                  pages.stored.folder, id, presence == Presence.UNKNOWN ? " with a match" : ""));
    }
    return id;
  }
}
