// Draws uses of keys as bars on one scale of days.
import { numberColumn, useFields } from "./columns.js";
import { date, div, element, period, span } from "./dom.js";
import { day } from "./words.js";

/** Returns the scale that covers these uses and bans, or nothing if the log had no times. */
export function timeline(uses, users = []) {
  const times = uses.flatMap((use) => [use.first, use.last]).filter((time) => time !== undefined);
  if (!times.length) return undefined;
  times.push(...users.map((user) => user.bannedAt).filter((time) => time !== undefined));
  const start = times.reduce((a, b) => Math.min(a, b));
  const end = times.reduce((a, b) => Math.max(a, b));
  const position = (time) => `${(100 * (time - start)) / (end - start || 1)}%`;

  function piece(className, from, to, title) {
    const node = element("span", { className, title });
    node.style.left = position(from);
    node.style.width = position(start + to - from);
    return node;
  }

  return {
    axis: () => div("axis", date(start), date(end)),
    /** The bar runs from the first login to the last, and a red line marks the user's ban. */
    track: (use, user = {}) =>
      span(
        "track",
        use.first >= start &&
          piece("bar", use.first, use.last, `${day(use.first)} to ${day(use.last)}`),
        user.bannedAt !== undefined &&
          piece("ban", user.bannedAt, user.bannedAt, `Banned on ${day(user.bannedAt)}`),
      ),
  };
}

/** Returns the columns for rows that have a `use`, by the user that `userOf` gives. */
export function useColumns(rows, userOf) {
  const scale = timeline(
    rows.map((row) => row.use),
    rows.map(userOf),
  );
  return [
    {
      ...numberColumn("Logins", "logins", (row) => row.use.logins),
      csv: (row) => useFields(row.use),
    },
    scale && {
      title: "When",
      className: "when",
      show: (row) => period(row.use),
      order: (row) => row.use.first,
    },
    scale && { title: "", className: "plot", show: (row) => scale.track(row.use, userOf(row)) },
  ];
}
