package dev.kindred.cli;

import dev.kindred.io.fs.Place;
import dev.kindred.io.fs.StagedOutput;
import dev.kindred.io.log.Logs;
import dev.kindred.io.table.StoredResult;
import dev.kindred.io.table.Summary;
import dev.kindred.io.text.TextFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;
import org.apache.commons.io.ByteOrderMark;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    description = {
      "Compute every user's matches.",
      "",
      "Each user keeps their most used IPs. Two users match if they share some. A user's matches are ordered by"
          + " score, then by how rare their rarest shared IP is, so a flatmate comes before the strangers on a public exit.",
      ""
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  kindred run logins.csv",
      "  kindred run logs/ --since 2026-01-01 --exclude private -o out --evidence",
      "  kindred run /var/log/auth.log --pattern sshd --min-shared 2 -o pairs.csv"
    })
final class RunCommand implements Subcommand {
  @Mixin MatchArguments match;
  @Mixin InputArguments input;

  @Override
  public void run(Session session) throws IOException {
    Optional<TextFormat> text =
        match.output == null ? Optional.of(TextFormat.TSV) : TextFormat.ofFile(match.output);
    if (text.isPresent() && (match.evidence || match.format != null)) {
      throw new UsageException(
          "%s is for a stored result. Add -o FOLDER."
              .formatted(match.evidence ? "--evidence" : "--format"));
    }
    Console console = session.console();
    if (match.output == null) {
      StoredResult result =
          match
              .computation(input.open(session, match.timeUse()), input, session)
              .inScratch(session);
      TextFormat.TSV.print(result, console.out(), console.outIsTerminal());
      SummaryText.print(result.summary(), console);
      return;
    }
    Place target = session.place(match.output);
    var guard =
        new OutputGuard(match.overwrite, text.isPresent() ? text.get()::couldHaveWritten : null);
    Logs logs = input.open(session, match.timeUse(), target, guard);
    Computation computation = match.computation(logs, input, session);
    StagedOutput output = session.hold(() -> StagedOutput.begin(target, guard));
    Summary summary =
        text.isPresent()
            ? writeFile(computation.inScratch(session), text.get(), output.draft())
            : computation.store(output.draft(), target, match.partFormat(), session);
    output.commit();
    SummaryText.print(summary, console);
    console.say("Wrote %s.".formatted(target));
  }

  private static Summary writeFile(StoredResult result, TextFormat format, Place file)
      throws IOException {
    try (OutputStream out = file.create()) {
      if (format == TextFormat.CSV) {
        out.write(ByteOrderMark.UTF_8.getBytes()); // Without it, Excel takes the system's charset.
      }
      format.print(result, out, false);
    }
    return result.summary();
  }
}
