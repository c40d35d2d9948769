package dev.kindred.cli.command;

import dev.kindred.cli.session.Computation;
import dev.kindred.cli.session.Console;
import dev.kindred.cli.session.Destination;
import dev.kindred.cli.session.OutputGuard;
import dev.kindred.cli.session.Session;
import dev.kindred.cli.session.UsageException;
import dev.kindred.cli.text.SummaryText;
import dev.kindred.io.fs.Place;
import dev.kindred.io.log.Logs;
import dev.kindred.io.part.PartFormat;
import dev.kindred.io.table.StoredResult;
import dev.kindred.io.text.TextFormat;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    description = {
      "Compute every user's matches.",
      "",
      "Each user keeps their most used IPs. Two users match if they share some. Matches are ordered by how many"
          + " they share, and only then by how rare those are. So strangers on one mobile carrier can come before a"
          + " flatmate. To find accounts that are probably one person, use 'kindred leads'.",
      ""
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  kindred run logins.csv",
      "  kindred run logs/ --since 2026-01-01 --exclude private -o out --evidence",
      "  kindred run /var/log/auth.log --pattern sshd --min-shared 2 -o pairs.csv"
    })
public final class RunCommand implements Subcommand {
  @Mixin MatchArguments match;
  @Mixin InputArguments input;

  @Override
  public void run(Session session) throws IOException {
    PartFormat parts = match.partFormat();
    TextFormat text = match.output.textFormat().orElse(null);
    if (text != null && match.evidence) {
      throw new UsageException("--evidence is for a stored result. Add -o FOLDER.");
    }
    Console console = session.console();
    if (match.output.name == null) {
      Logs logs = input.open(session, match.timeUse());
      StoredResult result = match.computation(logs, input, session).inScratch(session);
      TextFormat.TSV.print(result, console.out(), console.outIsTerminal());
      SummaryText.print(result.summary(), console);
      return;
    }
    Place target = session.place(match.output.name);
    OutputGuard guard = match.output.guard(TextFormat::couldHaveWritten);
    Logs logs = input.open(session, match.timeUse(), target, guard);
    Computation computation = match.computation(logs, input, session);
    var output = new Destination(target, guard, session);
    if (text == null) {
      SummaryText.print(computation.store(output.draft(), target, parts, session), console);
    } else {
      StoredResult result = computation.inScratch(session);
      output.write(out -> text.print(result, out, false));
      SummaryText.print(result.summary(), console);
    }
    output.commit();
  }
}
