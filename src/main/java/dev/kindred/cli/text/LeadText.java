package dev.kindred.cli.text;

import static dev.kindred.cli.text.Wording.count;
import static dev.kindred.cli.text.Wording.number;

import dev.kindred.cli.session.Console;
import dev.kindred.io.table.Summary;
import dev.kindred.io.text.RowWriter;
import dev.kindred.io.text.TextFormat;
import dev.kindred.lead.Reasons;
import dev.kindred.model.Count;
import dev.kindred.query.LeadList;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.util.List;

/** How leads are shown: as rows for programs and spreadsheets, and as a table on a terminal. */
public final class LeadText {
  private static final List<String> COLUMNS =
      List.of("user_id", "other_id", "score", "first_seen", "reasons");

  private LeadText() {}

  /** Says whether a file that begins like this could be leads in this format. */
  public static boolean couldHaveWritten(TextFormat format, String beginning) {
    return format.begins(beginning, COLUMNS);
  }

  public static void write(LeadList leads, TextFormat format, OutputStream out) throws IOException {
    var rows = new RowWriter(format, COLUMNS, out);
    leads.forEach(
        lead ->
            rows.write(
                lead.getUserId(),
                lead.getOtherId(),
                lead.getScore(),
                lead.getFirstSeen() == null
                    ? null
                    : Instant.ofEpochMilli(lead.getFirstSeen()).toString(),
                Reasons.text(lead)));
    rows.flush();
  }

  public static void print(LeadList leads, boolean banned, Summary summary, Console console)
      throws IOException {
    if (!console.outIsTerminal()) {
      write(leads, TextFormat.TSV, console.out());
    } else if (leads.listed() > 0) {
      var table =
          new TextTable(
              summary.firstLogin().isPresent() ? "rllll" : "rll-l",
              List.of("score", banned ? "banned" : "user", "other", "other first seen", "reasons"));
      leads.forEach(
          lead ->
              table.add(
                  List.of(
                      Wording.score(lead.getScore()),
                      lead.getUserId(),
                      lead.getOtherId(),
                      lead.getFirstSeen() == null ? "" : Wording.date(lead.getFirstSeen()),
                      Reasons.text(lead))));
      console.print(table.toString());
    }
  }

  /** Says how many leads there are, and all that was left out or could be missing. */
  public static void summarise(LeadList leads, double minScore, Summary summary, Console console) {
    long hidden = leads.found() - leads.listed();
    console.say(
        "Found %s with a score of at least %s.%s"
            .formatted(
                count(leads.found(), "lead"),
                minScore,
                hidden == 0
                    ? ""
                    : " --limit %d hid the weakest %s.".formatted(leads.listed(), number(hidden))));
    if (leads.known() > 0) {
      console.say("--known left out %s.".formatted(count(leads.known(), "pair")));
    }
    if (leads.older() > 0) {
      console.say(
          "Left out %s whose other account is older than the ban."
              .formatted(count(leads.older(), "pair")));
    }
    if (leads.undated() > 0) {
      console.say(
          "In %s the other account has no login time, so it may be older than the ban."
              .formatted(count(leads.undated(), "lead")));
    }
    if (summary.get(Count.RANKINGS_CUT) > 0) {
      console.say(
          "Leads may be missing, since --top %d cut the matches of %s. 'kindred leads' on the logs cuts none."
              .formatted(summary.options().top(), count(summary.get(Count.RANKINGS_CUT), "user")));
    }
    if (!summary.options().evidence()) {
      console.say("The result was made without --evidence, so it has no reasons and no times.");
    }
  }
}
