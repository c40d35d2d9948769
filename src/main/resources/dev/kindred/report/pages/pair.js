// A pair's page: what two users share, and when each of them used it.
import { useFields } from "../columns.js";
import { saveCsv } from "../csv.js";
import { about } from "../data.js";
import { button, card, code, date, div, heading, note, period, span, tiles } from "../dom.js";
import { graphCard } from "../graph/graph.js";
import { crowdMark, keyLink, userLink } from "../links.js";
import { causes, leftOut, listedBy, noEvidence } from "../notices.js";
import { source } from "../source.js";
import { timeline } from "../timeline.js";
import {
  count,
  decimal,
  isCrowded,
  KEY,
  KEYS,
  kindName,
  number,
  option,
  percent,
  rarity,
} from "../words.js";

export const describeKeys = (totals) =>
  totals.kinds
    .filter(({ keys }) => keys)
    .map(({ kind, keys }) => count(keys, kindName(kind)).replace(" ", "\u00a0"))
    .join(", ");

/** Logins are counted for each kind of key, so the largest count stands for all. */
export const loginsOf = (totals) => Math.max(...totals.kinds.map((kind) => kind.logins));

function sideOfKey(side, user, use, scale) {
  return div(
    `use ${side}`,
    span("who", userLink(user)),
    span(
      "what",
      count(use.logins, "login"),
      use.share !== undefined && span("share", ` (${percent(use.share)})`),
    ),
    span("when", period(use)),
    scale?.track(use, user),
  );
}

/** Shows each shared key with both users' use of it, on one scale of days. */
export function sharedKeysCard(title, { user, other, keys }) {
  const scale = timeline(
    keys.rows.flatMap((row) => [row.use, row.otherUse]),
    [user, other],
  );
  const isAffinity = about.rank === "affinity";
  const sharedKey = ({ key, use, otherUse, counts, adds }) =>
    div(
      counts ? "shared-key" : "shared-key missed",
      div(
        "key",
        span("", keyLink(key), " ", crowdMark(key.users)),
        counts
          ? isAffinity && span("adds", `adds ${decimal(adds)}`)
          : span("adds", "not counted: further apart than ", code(option("max-gap"))),
      ),
      sideOfKey("one", user, use, scale),
      sideOfKey("other", other, otherUse, scale),
    );
  const record = ({ key, use, otherUse, counts, adds }) => ({
    kind: key.kind,
    key: key.text,
    users: key.users,
    counts,
    ...(isAffinity && { adds }),
    user_id: user.id,
    ...useFields(use),
    other_id: other.id,
    ...useFields(otherUse, "other_"),
  });
  return card(
    title,
    note(
      scale && "A bar runs from the first login to the last, in UTC. ",
      scale && (user.bannedAt ?? other.bannedAt) !== undefined && "The red line is the ban. ",
      keys.rows[0]?.use.share !== undefined &&
        `A percentage is the share of that user's activity that is on the ${KEY}.`,
    ),
    div(
      scale ? "timeline" : "timeline undated",
      scale && div("use", scale.axis()),
      keys.rows.map(sharedKey),
    ),
    div(
      "table-end",
      span(
        "",
        `${number(keys.rows.length)} of ${number(keys.all)}`,
        keys.rows.length < keys.all && [". ", listedBy("why", [user.id, other.id])],
      ),
      button("Save as CSV", () => saveCsv("pair", keys.rows.map(record)), { className: "save" }),
    ),
  );
}

const sideCard = (side, user, totals) =>
  div(
    `side ${side}`,
    div("who", userLink(user)),
    note(count(loginsOf(totals), "login"), " on ", describeKeys(totals)),
    note(
      totals.first !== undefined && ["Seen ", period(totals)],
      user.bannedAt !== undefined && [
        totals.first ? ", and banned on " : "Banned on ",
        date(user.bannedAt),
      ],
    ),
  );

function whyNoMatch(keys) {
  const score = keys.rows.reduce((sum, row) => sum + row.adds, 0);
  const isKnown = about.rank === "affinity" && keys.rows.length === keys.all;
  return note(
    isKnown && `Their affinity is ${decimal(score)}. `,
    "Neither user has the other as a match in this result, since the pair is below the run's limits.",
  );
}

function verdict({ match, keys }) {
  if (!match) return keys.all > 0 && whyNoMatch(keys);
  return (
    isCrowded(match.rarest) &&
    note(
      `They share only crowded ${KEYS}, as strangers on one carrier, office or VPN do. That alone says little.`,
    )
  );
}

export async function pairPage(id, otherId) {
  const pair = await source.pair(id, otherId);
  const { user, other, match, keys } = pair ?? { user: { id }, other: { id: otherId } };
  const title = [userLink(user), " and ", userLink(other)];
  if (!pair) return [heading("Pair", title), leftOut("This pair", "why", [id, otherId])];
  const users = [user, other];
  const counted = keys.rows.filter((row) => row.counts).map(({ key }) => ({ key, users }));
  return [
    heading("Pair", title, verdict(pair)),
    match &&
      tiles(
        match.score !== undefined && ["Score", decimal(match.score), about.rank],
        [
          `Shared ${KEYS}`,
          number(match.shared),
          counted.length < keys.rows.length &&
            `and ${number(keys.rows.length - counted.length)} not counted`,
        ],
        ["Users on the rarest", number(match.rarest), rarity(match.rarest)],
      ),
    pair.totals &&
      pair.otherTotals &&
      div("sides", sideCard("one", user, pair.totals), sideCard("other", other, pair.otherTotals)),
    keys.all > 0 && sharedKeysCard("What they share", pair),
    !about.evidence && card(match ? "What they share" : "They are not a match", noEvidence()),
    about.evidence &&
      !keys.all &&
      card(`They share no ${KEY}`, causes(`they never used the same ${KEY}`, about.noKeyCauses)),
    match && graphCard({ users, keys: counted, matches: [{ user, other, ...match }] }),
  ];
}
