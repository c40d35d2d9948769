package dev.kindred.cli;

import dev.kindred.RelatedUsers;
import dev.kindred.block.Facts;
import dev.kindred.block.Sizing;
import dev.kindred.block.Stage;
import dev.kindred.io.fs.Place;
import dev.kindred.io.fs.StagedOutput;
import dev.kindred.io.log.Logs;
import dev.kindred.io.table.StoredResult;
import dev.kindred.io.table.Summary;
import dev.kindred.io.table.SummaryBuilder;
import dev.kindred.io.text.TextFormat;
import dev.kindred.model.MatchOptions;
import dev.kindred.model.Strategy;
import dev.kindred.run.Runner;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;
import org.apache.commons.io.ByteOrderMark;
import org.apache.crunch.Pipeline;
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

  /** Says whether a run over these logs would stay in memory. Only lists are sure to fit there. */
  static boolean staysInMemory(Logs logs, Strategy join, Runner runner) {
    return join.resolve() == Strategy.SHARD_LOCAL && runner.fitsInMemory(logs.plainBytes());
  }

  /** Adds a whole run to a pipeline, and returns its last stage. */
  static Stage plan(Logs logs, MatchOptions options, Strategy join, Pipeline pipeline) {
    return RelatedUsers.create()
        .withOptions(options)
        .withStrategy(join)
        .rank(logs.frequentVisits(pipeline, options));
  }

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
      StoredResult result = computeInScratch(input.open(session, match.timeUse()), session);
      TextFormat.TSV.print(result, console.out(), console.outIsTerminal());
      SummaryText.print(result.summary(), console);
      return;
    }
    Place target = session.place(match.output);
    var guard =
        new OutputGuard(match.overwrite, text.isPresent() ? text.get()::couldHaveWritten : null);
    Logs logs = input.open(session, match.timeUse(), target, guard);
    StagedOutput output = session.hold(() -> StagedOutput.begin(target, guard));
    Summary summary =
        text.isPresent()
            ? writeFile(computeInScratch(logs, session), text.get(), output.draft())
            : compute(logs, output.draft(), target, session);
    output.commit();
    SummaryText.print(summary, console);
    console.say("Wrote %s.".formatted(target));
  }

  private StoredResult computeInScratch(Logs logs, Session session) throws IOException {
    Place folder = session.runner().scratch().child("result");
    compute(logs, folder, folder, session);
    return StoredResult.open(folder);
  }

  private Summary compute(Logs logs, Place folder, Place destination, Session session)
      throws IOException {
    MatchOptions options = match.options(logs, input.charset(), session);
    Runner runner = session.runner();
    Pipeline pipeline = runner.pipeline(logs.plainBytes(), staysInMemory(logs, match.join, runner));
    Stage last = plan(logs, options, match.join, pipeline);
    Facts facts =
        runner.write(pipeline, last, folder, match.partFormat(), session.console().progress());
    logs.conclude(facts, options);
    return new SummaryBuilder(
            Summary.Kind.RESULT,
            match.partFormat(),
            Sizing.of(pipeline, logs.plainBytes()).shards())
        .options(options, match.join)
        .cleaning(logs.cleaning())
        .inputs(logs.describe(), logs.skippedPartitions())
        .facts(facts, options)
        .complete(folder, destination);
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
