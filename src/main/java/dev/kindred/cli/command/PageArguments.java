package dev.kindred.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kindred.cli.session.OptionFiles;
import dev.kindred.cli.session.Session;
import dev.kindred.cli.text.SummaryText;
import dev.kindred.io.clean.CleaningRecord;
import dev.kindred.io.log.UserList;
import dev.kindred.io.table.StoredResult;
import dev.kindred.query.Queries;
import dev.kindred.report.ShownResult;
import java.io.IOException;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The arguments that {@code explore} and {@code report} share. */
final class PageArguments {
  @Mixin ResultArgument stored;

  @Option(
      names = "--banned",
      paramLabel = "FILE",
      description = "Mark these users as banned: one id a line, or a table with a user column.")
  @Nullable String banned;

  @Mixin RingArguments joining;

  ShownResult open(Session session) throws IOException {
    StoredResult result = stored.open(session);
    return new ShownResult(
        session.place(stored.folder).name(),
        new Queries(result),
        joining.rings(result),
        bans(CleaningRecord.foldsCase(result.summary().cleaning()), session),
        SummaryText.warning(result.summary()).orElse(null));
  }

  private Map<String, Optional<Instant>> bans(boolean foldCase, Session session)
      throws IOException {
    if (banned == null) {
      return Map.of();
    }
    var options = new UserList.Options(UTF_8.name(), null, null, foldCase);
    return new UserList(banned, OptionFiles.files("--banned", banned, session), options)
        .usersWithTimes();
  }
}
