package dev.kindred.report;

import static java.util.stream.Collectors.toSet;

import dev.kindred.explain.Key;
import dev.kindred.report.Views.KeyRow;
import dev.kindred.report.Views.MatchRow;
import dev.kindred.report.Views.UserPage;
import dev.kindred.report.Views.Window;
import java.io.IOException;
import java.util.Set;

/**
 * The offline page of one account's case. It is made to be handed over, so it names nobody but that
 * user and the user's matches, and no key but the user's own.
 */
public final class CaseReport {
  private static final int MOST_ROWS = 1000;

  private CaseReport() {}

  public static String render(ShownResult shown, String user) throws IOException {
    About about = About.ofCase(shown, user);
    var lookups = new Lookups(shown);
    var held = new HeldPages();
    held.allowUpTo(Report.MOST_BYTES / 2);
    held.makeRoomFor(about);
    var rows = new Window(0, MOST_ROWS);
    while (rows.size() > 0 && !held.makeRoomFor(lookups.user(user, rows))) {
      rows = new Window(0, rows.size() / 2);
    }
    UserPage subject = lookups.user(user, rows);
    held.allowUpTo(Report.MOST_BYTES);
    held.add(subject);

    Set<Key> keys = subject.keys().rows().stream().map(KeyRow::key).collect(toSet());
    for (MatchRow match : subject.matches().rows()) {
      UserPage other = lookups.user(match.other().id(), Window.ALL);
      if (!held.add(lookups.pair(user, other.user().id(), rows))
          || !held.add(onlyConcerning(user, keys, other))) {
        break;
      }
    }
    return Page.render(about, held.with(null, null, null));
  }

  private static UserPage onlyConcerning(String user, Set<Key> keys, UserPage other) {
    return new UserPage(
        other.user(),
        other.presence(),
        other.totals(),
        other.candidates(),
        other.matches().filter(match -> match.other().id().equals(user)),
        other.keys().filter(row -> keys.contains(row.key())));
  }
}
