package dev.kindred.cli.text;

import dev.kindred.cli.session.Console;
import dev.kindred.query.Presence;
import dev.kindred.query.Queries;
import java.io.IOException;
import java.util.List;

/** Says why a look-up found nothing. That is an answer, and no failure. */
public record NothingFound(Queries queries, String folder, Console console) {
  private static final int SUGGESTIONS = 5;

  /** Says so, and returns true, if the result is sure that its input had no such id. */
  public boolean reportIfAbsent(String id) throws IOException {
    if (queries.presence(id) != Presence.ABSENT) {
      return false;
    }
    List<String> similar = queries.idsLike(id, SUGGESTIONS);
    console.say(
        "No user in %s has the id '%s'.%s"
            .formatted(
                folder,
                id,
                similar.isEmpty() ? "" : " Similar ids: " + String.join(", ", similar)));
    return true;
  }

  public void report(String answer, List<String> reasons) {
    console.say(answer + " That can mean:");
    reasons.forEach(reason -> console.say("  - " + reason));
  }
}
