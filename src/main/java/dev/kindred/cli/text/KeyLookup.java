package dev.kindred.cli.text;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kindred.address.AddressRange;
import dev.kindred.cli.session.Console;
import dev.kindred.cli.session.UsageException;
import dev.kindred.explain.KeyUse;
import dev.kindred.explain.Profile;
import dev.kindred.io.table.Summary;
import dev.kindred.io.text.Terminals;
import dev.kindred.model.MatchOptions;
import dev.kindred.query.EmptyAnswers;
import dev.kindred.query.KeyUsers;
import dev.kindred.query.Queries;
import java.io.IOException;
import java.util.List;

/** The forms of {@code show} that list keys: a user's keys, and a key's users. */
public record KeyLookup(Queries queries, String folder, boolean json, Console console) {
  public void showKeysOf(String typedUser) throws IOException {
    Summary summary = queries.summary();
    Profile user = queries.profile(queries.storedId(typedUser));
    var nothing = new NothingFound(queries, folder, console);
    var text = new UseText(summary);
    if (user.keys().isEmpty()) {
      if (!nothing.reportIfAbsent(user.user())) {
        String reason = "nobody else used its " + Wording.plural(summary.keyNoun());
        nothing.report(
            "'%s' shares no %s in %s.".formatted(user.user(), summary.keyNoun(), folder),
            EmptyAnswers.reasonsForNoKey(
                user.totals() == null ? "the logs have no such id, or " + reason : reason,
                summary));
      }
    } else if (json) {
      for (KeyUse use : user.keys()) {
        ObjectNode object = text.toJson(use.key());
        UseText.put(use, user, object);
        console.printJson(object.toString());
      }
    } else {
      var table = new TextTable("lrl", List.of(summary.keyNoun(), "users", "use"));
      for (KeyUse use : user.keys()) {
        String users = Wording.number(use.key().users());
        table.add(List.of(text.name(use.key()), users, UseText.describe(use, user)));
      }
      console.print(table.toString());
      if (user.totals() != null) {
        console.print("\n" + Terminals.escape(UseText.describe(user.user(), user.totals())) + "\n");
      }
    }
  }

  public void showUsersOf(String wanted) throws IOException {
    Summary summary = queries.summary();
    if (summary.kinds().columns().isEmpty()) {
      UsageException.check("--ip", () -> AddressRange.parse(wanted));
    }
    List<KeyUsers> keys = queries.usersOfKeys(wanted, Integer.MAX_VALUE, Integer.MAX_VALUE);
    if (keys.isEmpty()) {
      new NothingFound(queries, folder, console)
          .report(
              "No shared %s matches %s.".formatted(summary.keyNoun(), wanted),
              EmptyAnswers.reasonsForNoKey("nobody used it, or only one user did", summary));
      return;
    }
    var text = new UseText(summary);
    if (json) {
      for (KeyUsers found : keys) {
        ObjectNode object = text.toJson(found.key());
        ArrayNode visits = object.putArray("visits");
        found.uses().forEach(use -> UseText.put(use, visits.addObject()));
        console.printJson(object.toString());
      }
    } else {
      var table = new TextTable("lrll", List.of(summary.keyNoun(), "users", "user", "use"));
      for (KeyUsers found : keys) {
        String users = Wording.number(found.key().users());
        for (KeyUse use : found.uses()) {
          table.add(List.of(text.name(found.key()), users, use.user(), UseText.describe(use)));
        }
      }
      console.print(table.toString());
    }
    boolean cut = summary.options().frequentIps() != MatchOptions.ALL;
    console.say(
        "This covers only shared %s%s."
            .formatted(
                Wording.plural(summary.keyNoun()),
                cut ? ", and only the users for whom they are frequent" : ""));
  }
}
