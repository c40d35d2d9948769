package dev.kindred.cli.text;

import static dev.kindred.cli.text.Wording.count;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kindred.explain.Key;
import dev.kindred.explain.KeyUse;
import dev.kindred.explain.Profile;
import dev.kindred.explain.Totals;
import dev.kindred.io.table.Summary;
import dev.kindred.model.Kinds;
import java.time.Instant;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** How the look-ups show keys and their uses, for people and as JSON. Dates are in UTC. */
public final class UseText {
  private final Kinds kinds;

  public UseText(Summary summary) {
    kinds = summary.kinds();
  }

  /** Returns a key's text, after its kind if the result has several. */
  public String name(Key key) {
    return kinds.areSeveral() ? key.kind() + " " + key.text() : key.text();
  }

  /** The field {@code ip} holds a result's only kind of key, whichever that is. */
  public ObjectNode toJson(Key key) {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    if (!kinds.areSeveral() || key.kind().equals(Kinds.IP)) {
      json.put("ip", key.text());
    }
    return json.put("kind", key.kind()).put("key", key.text()).put("users", key.users());
  }

  /** Returns "12 logins, 2026-01-01 to 2026-01-10". */
  public static String describe(KeyUse use) {
    return count(use.logins(), "login") + period(use.first(), use.last());
  }

  /** Returns "12 logins (80%), 2026-01-01 to 2026-01-10", if the user's totals are known. */
  public static String describe(KeyUse use, Profile user) {
    String share =
        user.share(use).isEmpty()
            ? ""
            : " (%s)".formatted(Wording.percent(user.share(use).getAsDouble()));
    return count(use.logins(), "login") + share + period(use.first(), use.last());
  }

  /**
   * Returns "ann in all, 2026-01-01 to 2026-03-01: 15 logins on 3 IPs; 9 logins on 1 device_id."
   */
  public static String describe(String user, Totals totals) {
    var text =
        new StringJoiner(
            "; ", "%s in all%s: ".formatted(user, period(totals.first(), totals.last())), ".");
    for (Totals.OfKind its : totals.kinds()) {
      String noun = its.kind().equals(Kinds.IP) ? "IP" : its.kind();
      text.add(
          its.keys() == 0
              ? "no " + noun
              : count(its.logins(), "login") + " on " + count(its.keys(), noun));
    }
    return text.toString();
  }

  public static ObjectNode put(KeyUse use, ObjectNode json) {
    json.put("user_id", use.user()).put("logins", use.logins());
    if (use.first() != null && use.last() != null) {
      json.put("first_time", Instant.ofEpochMilli(use.first()).toString());
      json.put("last_time", Instant.ofEpochMilli(use.last()).toString());
    }
    return json;
  }

  /** Like the other {@code put}, with the user's total for the key's kind if that is known. */
  public static void put(KeyUse use, Profile user, ObjectNode json) {
    put(use, json);
    if (user.totals() != null) {
      json.put("total_logins", user.totals().logins(use.key().kind()));
    }
  }

  private static String period(@Nullable Long first, @Nullable Long last) {
    if (first == null || last == null) {
      return "";
    }
    String from = Wording.date(first);
    String to = Wording.date(last);
    return ", " + (from.equals(to) ? from : from + " to " + to);
  }
}
