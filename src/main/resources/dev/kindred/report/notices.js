// What several pages say when something is missing: the cause, and what to do.
import { about } from "./data.js";
import { bullets, card, code, element, note } from "./dom.js";
import { commandLine, count, KEY, KEYS } from "./words.js";

export const noEvidence = () =>
  note(
    `This result was made without `,
    code("--evidence"),
    `, so it knows how many ${KEYS} two users share, but not which, or when. `,
    "Add that option to ",
    code("kindred run"),
    " to see them.",
  );

/** Points to the command that lists the rows that a report lacks. */
export const listedBy = (...command) => [
  `The rest are not in this ${about.form}: see `,
  code(commandLine(...command)),
];

/** Stands in for a page that a report does not hold. */
export const leftOut = (what, ...command) =>
  card(
    `${what} is not in this ${about.form}`,
    note(
      about.form === "case"
        ? "A case holds one account and its matches, and nobody else."
        : "A report stays under 10 MB, so of a large result it holds the strongest leads and the largest rings.",
      " Whoever has the result can look it up, or open all of it in a browser:",
    ),
    [commandLine(...command), commandLine("explore", [])].map((line) =>
      element("pre", {}, code(line)),
    ),
  );

/** Lists why a look-up can be empty: the plain cause, and then what this run's options left out. */
export const causes = (plainCause, others) => [
  note("That can mean:"),
  bullets([plainCause, ...others]),
];

/** Says why the whole result has no match. */
export function whyNoMatches() {
  const { counts, options } = about;
  const loosen = ["min-shared", "min-score", "max-gap", "only-users"]
    .filter((name) => name in options && `${name} ${options[name]}` !== "min-shared 1")
    .map((name) => `--${name}`);
  if (!counts.logins_used) {
    return counts.rows_read
      ? `All ${count(counts.rows_read, "row")} were left out. The page about this result gives the reasons.`
      : "The input had no rows. Check its path and its filters.";
  }
  if (counts.shared_ips) {
    return `Users share ${count(counts.shared_ips, KEY)}, but no pair passed the run's limits. Run again with a looser ${loosen.join(" or ")}.`;
  }
  if (counts.crowded_ips) {
    return `Every shared ${KEY} had more users than --max-ip-users allowed. Run again with a higher limit.`;
  }
  return counts.visits_cut
    ? `No two users share one of their most used ${KEYS}. Run again with --frequent-ips all, or on a longer log.`
    : `No two users share any ${KEY}. Try a longer log, or another kind of key with --key-column.`;
}
