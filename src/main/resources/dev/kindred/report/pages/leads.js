// The first page: the strongest pairs.
import { strengthColumns, userColumn, whyColumn } from "../columns.js";
import { about } from "../data.js";
import { card, code, div, heading, note, period, tiles } from "../dom.js";
import { crowdMark, keyLink, pairAddress } from "../links.js";
import { noEvidence, whyNoMatches } from "../notices.js";
import { source } from "../source.js";
import { table } from "../table.js";
import { commandLine, count, KEY, KEYS, number } from "../words.js";

const reasonsColumn = {
  title: "Strongest reasons",
  className: "reasons",
  show: (lead) => lead.reasons.map((key) => div("", keyLink(key), " ", crowdMark(key.users))),
  csv: (lead) => ({
    reasons: lead.reasons
      .map((key) => `${key.kind} ${key.text} (${count(key.users, "user")})`)
      .join("; "),
  }),
};

export function pairsTable(name, listing, options = {}) {
  const hasReasons = listing.rows.some((pair) => pair.reasons?.length);
  const [score, shared, rarest] = strengthColumns();
  const columns = [
    userColumn("User", "user_id", (pair) => pair.user),
    userColumn("Other user", "other_id", (pair) => pair.other),
    score,
    shared,
    hasReasons ? reasonsColumn : rarest,
    whyColumn(
      (pair) => pair.user,
      (pair) => pair.other,
    ),
  ];
  return table(name, listing, columns, {
    opens: (pair) => pairAddress(pair.user, pair.other),
    ...options,
  });
}

function explainOrder({ pairs, tied, tiedListed, hasWeaker }) {
  const order = {
    affinity: `A pair's score says how much of both users' activity is on ${KEYS} that few others have.`,
    shared: `Pairs are ranked by their number of shared ${KEYS}, and then by how few users the rarest has.`,
  };
  const limit = about.ringRule.maxKeyUsers;
  const atLeast = about.counts.rankings_cut || "only-users" in about.options ? "at least " : "";
  return [
    order[about.rank] ?? `Pairs are ranked by their ${about.rank} score.`,
    limit && ` A pair whose rarest ${KEY} has more than ${count(limit, "user")} is not a lead.`,
    (hasWeaker || tied > tiedListed) && ` These are the first ${number(pairs.length)}.`,
    tied > tiedListed
      ? ` The last ${number(tiedListed)} of them are picked by id from ${atLeast}${number(tied)} equally strong pairs.`
      : hasWeaker && " All the others are weaker.",
  ];
}

function whyNoLeads() {
  if (!about.counts.matches) return note("No two users match. ", whyNoMatches());
  return note(
    `Every match rests on crowded ${KEYS}, with more than ${count(about.crowdedAbove, "user")} each, which say little. To list them all the same, use `,
    code(
      commandLine(about.form === "explorer" ? "explore" : "report", [], ["--max-ip-users", "all"]),
    ),
  );
}

export async function leadsPage() {
  const leads = await source.leads();
  const { counts } = about;
  const purpose =
    about.rank === "affinity"
      ? "The pairs of accounts that are most likely one person."
      : [
          `The pairs of accounts that share the most ${KEYS}. Many are households: `,
          code("kindred leads"),
          " is better at finding one person's accounts.",
        ];
  return [
    heading("", "Leads", note(purpose)),
    tiles(
      ["Users", number(counts.users), `${number(counts.rankings)} with a match`],
      [`Shared ${KEYS}`, number(counts.shared_ips), `of ${number(counts.ips)}`],
      ["Rows used", number(counts.rows_used), period(about.period)],
      ["Rings", number(leads.rings), `with ${count(leads.usersInRings, "user")}`],
    ),
    leads.fromBanned.all > 0 &&
      card(
        "Leads from banned accounts",
        note(
          "Their matches that are not banned. Where a ban has a time, only the accounts first seen after it.",
        ),
        pairsTable("banned-leads", leads.fromBanned, {
          rest: [
            "See all with ",
            code(commandLine("leads", [], ["--banned", "FILE", "--limit", "all"])),
          ],
        }),
      ),
    card(
      "Strongest pairs",
      leads.pairs.length
        ? [
            note(explainOrder(leads)),
            !about.evidence && noEvidence(),
            pairsTable("leads", { rows: leads.pairs }),
          ]
        : whyNoLeads(),
    ),
  ];
}
