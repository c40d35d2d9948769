// A user's page. It is also the first page of that user's case.
import { keyColumns, numberColumn, strengthColumns, userColumn, whyColumn } from "../columns.js";
import { about } from "../data.js";
import { card, code, date, div, heading, note, tiles } from "../dom.js";
import { graphCard } from "../graph/graph.js";
import {
  bannedMark,
  keyAddress,
  link,
  pairAddress,
  ringAddress,
  userLink,
  userName,
} from "../links.js";
import { causes, leftOut, listedBy, noEvidence } from "../notices.js";
import { source } from "../source.js";
import { table } from "../table.js";
import { useColumns } from "../timeline.js";
import { count, isCrowded, KEY, KEYS, number, percent } from "../words.js";
import { describeKeys, loginsOf, sharedKeysCard } from "./pair.js";

const DRAWN_MATCHES = 8;
const EXPLAINED_MATCHES = 5;

/** Says why an id has no page. */
export function missingUser(id, presence) {
  if (presence === "absent")
    return card(
      "No such user",
      note("No login that was used has the id ", code(id), ". Ids must match exactly."),
    );
  if (presence === "left out") return leftOut("This user", "show", [id]);
  return card(
    "No such user has a match",
    causes(
      ["the log has no id ", code(id), `, or it shares no ${KEY} with anybody`],
      about.noMatchCauses,
    ),
  );
}

function userGraph(user, matches, pairs) {
  const keys = new Map();
  for (const pair of pairs) {
    for (const { key } of pair.keys.rows.filter((row) => row.counts)) {
      if (!keys.has(keyAddress(key))) keys.set(keyAddress(key), { key, users: [user] });
      keys.get(keyAddress(key)).users.push(pair.other);
    }
  }
  const drawn = matches.rows.slice(0, DRAWN_MATCHES).map((match) => ({ user, ...match }));
  return graphCard(
    {
      users: [user, ...drawn.map((match) => match.other)],
      keys: [...keys.values()].sort((a, b) => a.key.users - b.key.users),
      matches: drawn,
      strongest: !isCrowded(drawn[0].rarest) && drawn[0],
    },
    drawn.length < matches.all &&
      note(`The first ${drawn.length} of ${count(matches.all, "match")} are drawn.`),
  );
}

function matchesCard({ user, matches, keys, candidates }) {
  const shares = keys.all ? "too little" : `no ${KEY}`;
  if (!matches.all)
    return card("No match", causes(`this user shares ${shares} with anybody`, about.noMatchCauses));
  const columns = [
    userColumn("User", "other_id", (match) => match.other),
    ...strengthColumns(),
    whyColumn(
      () => user,
      (match) => match.other,
    ),
  ];
  return card(
    "Matches",
    candidates > matches.all &&
      note(
        `The run's `,
        code("--top"),
        ` kept the best ${number(matches.all)} of ${number(candidates)}.`,
      ),
    table("matches", matches, columns, {
      opens: (match) => pairAddress(user, match.other),
      fetchFrom:
        source.isPaged && (async (from) => (await source.user(user.id, from)).matches.rows),
      rest: listedBy("show", [user.id]),
    }),
  );
}

function keysCard({ user, keys }) {
  const [logins, ...when] = useColumns(keys.rows, () => user);
  const share =
    keys.rows[0]?.use.share !== undefined &&
    numberColumn("Share", "share", (row) => row.use.share, percent);
  return card(
    `Shared ${KEYS}`,
    about.evidence
      ? table("keys", keys, [...keyColumns((row) => row.key), logins, share, ...when], {
          opens: (row) => keyAddress(row.key),
          fetchFrom:
            source.isPaged && (async (from) => (await source.user(user.id, from)).keys.rows),
          rest: listedBy("show", [user.id], ["--keys"]),
        })
      : noEvidence(),
  );
}

/** The explorer may still be finding rings, so this fills in when it has. */
function ringNote(id) {
  const line = note();
  source.ringOf(id).then(
    (ring) =>
      ring &&
      line.append("In ", link(ringAddress(ring), `a ring of ${count(ring.size, "user")}`), "."),
    (failure) => line.append(failure.message),
  );
  return line;
}

export async function userPage(id) {
  const page = await source.user(id);
  if (page?.presence !== "present")
    return [heading("User", userName({ id })), missingUser(id, page?.presence ?? "left out")];
  const { user, totals, matches, keys } = page;
  const asked = matches.rows
    .slice(0, DRAWN_MATCHES)
    .map((match) => source.pair(user.id, match.other.id));
  const pairs = (await Promise.all(asked)).filter(Boolean);
  const isCase = user.id === about.subject;
  return [
    heading(isCase ? "Case" : "User", [userName(user), bannedMark(user)], ringNote(user.id)),
    tiles(
      ["Matches", number(page.candidates)],
      about.evidence && [
        `Shared ${KEYS}`,
        number(keys.all),
        totals && `of ${describeKeys(totals)}`,
      ],
      totals && ["Logins", number(loginsOf(totals))],
      totals?.first !== undefined && [
        "First seen",
        date(totals.first),
        ["last on ", date(totals.last)],
      ],
      user.bannedAt !== undefined && ["Banned", date(user.bannedAt)],
    ),
    matches.rows.length > 0 && userGraph(user, matches, pairs),
    matchesCard(page),
    (keys.all > 0 || !about.evidence) && keysCard(page),
    isCase &&
      about.evidence &&
      div(
        "",
        pairs
          .slice(0, EXPLAINED_MATCHES)
          .map((pair) => sharedKeysCard(["Shared with ", userLink(pair.other)], pair)),
      ),
  ];
}
