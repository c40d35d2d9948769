// The list of rings, and the page of one.
import { keyColumns, numberColumn, userColumn } from "../columns.js";
import { about } from "../data.js";
import { card, code, heading, joined, note, tiles } from "../dom.js";
import { graphCard } from "../graph/graph.js";
import { keyAddress, link, pairAddress, ringAddress, userAddress, userLink } from "../links.js";
import { leftOut, listedBy, noEvidence, whyNoMatches } from "../notices.js";
import { source } from "../source.js";
import { table } from "../table.js";
import { count, decimal, KEY, KEYS, number, percent } from "../words.js";
import { pairsTable } from "./leads.js";

const DENSITY =
  "Density is the share of a ring's pairs that match directly: near 100% everybody matches everybody, and a long chain is near 0.";

function explainRule() {
  const { minShared, maxKeyUsers, minScore } = about.ringRule;
  const conditions = [
    minScore && `a score of at least ${minScore}`,
    (minShared > 1 || !minScore) && `at least ${count(minShared, `shared ${KEY}`)}`,
    maxKeyUsers && `at most ${count(maxKeyUsers, "user")} on the rarest`,
  ];
  return `A ring is users who are joined, directly or through each other, by matches with ${conditions.filter(Boolean).join(" and ")}.`;
}

const strength = (match) =>
  match.score === undefined
    ? count(match.shared, `shared ${KEY}`)
    : `score ${decimal(match.score)}`;

const usersColumn = (title, field, users, total = (row) => users(row).length) => ({
  title,
  className: "names",
  show: (row) => [
    joined(users(row).map(userLink), ", "),
    total(row) > users(row).length && ` and ${number(total(row) - users(row).length)} more`,
  ],
  csv: (row) => ({
    [field]: users(row)
      .map((user) => user.id)
      .join(" "),
  }),
});

export async function ringsPage() {
  const { rings, swallowed, crowdedMatches } = await source.rings();
  const looser = code(about.ringRule.minScore ? "--min-score 0.1" : "--min-shared 1");
  const columns = [
    {
      title: "Ring",
      className: "ring",
      show: (ring) => link(ringAddress(ring), count(ring.size, "user")),
      order: (ring) => ring.size,
      csv: (ring) => ({ size: ring.size }),
    },
    usersColumn(
      "Among them",
      "some_user_ids",
      (ring) => ring.someUsers,
      (ring) => ring.size,
    ),
    about.marksBans && numberColumn("Banned", "banned", (ring) => ring.banned),
    numberColumn("Density", "density", (ring) => ring.density, percent),
    {
      title: "Strongest pair",
      className: "number",
      show: ({ strongest }) =>
        link(pairAddress(strongest.user, strongest.other), strength(strongest)),
      order: ({ strongest }) => strongest.score ?? strongest.shared,
      csv: ({ strongest }) => ({
        strongest_user: strongest.user.id,
        strongest_other: strongest.other.id,
      }),
    },
  ];
  const fetchFrom = source.isPaged && (async (from) => (await source.rings(from)).rings.rows);
  return [
    heading("", "Rings", note(explainRule())),
    card(
      "",
      rings.all
        ? [
            note(DENSITY),
            table("rings", rings, columns, {
              opens: ringAddress,
              fetchFrom,
              rest: listedBy("rings", []),
            }),
          ]
        : note(
            "There is no ring. ",
            about.counts.matches
              ? ["No match is strong enough: try this command with ", looser, "."]
              : whyNoMatches(),
          ),
      crowdedMatches > 0 &&
        note(
          code(`--max-ip-users ${about.crowdedAbove}`),
          ` left out ${count(crowdedMatches, "match")} whose rarest ${KEY} has more users than that.`,
        ),
      swallowed &&
        note(
          "One ring holds most users, so it is probably several run together. Ask for stronger matches.",
        ),
      "only-users" in about.options &&
        note(
          "Only the matches of ",
          code("--only-users"),
          " are known, so rings may be larger and denser.",
        ),
    ),
  ];
}

export async function ringPage(id) {
  const page = await source.ring(id);
  if (!page) {
    return [
      heading("Ring", ["The ring of ", userLink({ id })]),
      page === null
        ? card("This user is in no ring", note(explainRule()))
        : leftOut("This ring", "rings", []),
    ];
  }
  const { ring, members, drawn, keys, matches } = page;
  const { strongest } = ring;
  const ofDrawn = drawn.length < ring.size ? ` of the ${drawn.length} drawn users` : "";
  const fetchFrom = source.isPaged && (async (from) => (await source.ring(id, from)).members.rows);
  return [
    heading(
      "Ring",
      [
        count(ring.size, "user"),
        " around ",
        userLink(strongest.user),
        " and ",
        userLink(strongest.other),
      ],
      note(explainRule(), " ", DENSITY),
    ),
    tiles(
      ["Users", number(ring.size), about.marksBans && `${number(ring.banned)} banned`],
      ["Density", percent(ring.density), "of its pairs match"],
      ["Strongest pair", link(pairAddress(strongest.user, strongest.other), strength(strongest))],
    ),
    graphCard(
      { users: drawn, keys: keys.rows, matches: matches.rows, strongest },
      ofDrawn &&
        note(
          `${drawn.length} of its ${count(ring.size, "user")} are drawn, from the strongest pair outwards.`,
        ),
      !about.evidence && noEvidence(),
    ),
    card(`Matches${ofDrawn}`, pairsTable("ring-matches", matches)),
    keys.all > 0 &&
      card(
        `Shared ${KEYS}${ofDrawn}`,
        table(
          "ring-keys",
          keys,
          [
            ...keyColumns((row) => row.key),
            usersColumn("In this ring", "user_ids", (row) => row.users),
          ],
          { opens: (row) => keyAddress(row.key) },
        ),
      ),
    card(
      "Members",
      table("ring-members", members, [userColumn("User", "user_id", (user) => user)], {
        opens: userAddress,
        fetchFrom,
        rest: listedBy("rings", [], ["--json"]),
      }),
    ),
  ];
}
