// The table columns that several pages have. Each takes a function that finds its value in a row.
import { about } from "./data.js";
import { crowdMark, keyLink, link, pairAddress, userLink } from "./links.js";
import { decimal, instant, KEY, KEYS, number } from "./words.js";

export const numberColumn = (title, field, value, format = number) => ({
  title,
  className: "number",
  show: (row) => value(row) !== undefined && format(value(row)),
  order: value,
  csv: (row) => ({ [field]: value(row) }),
});

export const userColumn = (title, field, user) => ({
  title,
  className: "name",
  show: (row) => userLink(user(row)),
  order: (row) => user(row).id,
  csv: (row) => ({
    [field]: user(row).id,
    ...(about.marksBans && { [`${field}_banned`]: Boolean(user(row).banned) }),
  }),
});

export const keyColumns = (key) => [
  {
    title: KEY === "key" ? "Key" : KEY,
    className: "name",
    show: (row) => keyLink(key(row)),
    order: (row) => `${key(row).kind} ${key(row).text}`,
    csv: (row) => ({ kind: key(row).kind, key: key(row).text }),
  },
  numberColumn("Used by", "users", (row) => key(row).users, crowdMark),
];

/** For rows that have a match's `shared`, `rarest` and `score`. */
export const strengthColumns = () => [
  about.rank !== "shared" && numberColumn("Score", "score", (row) => row.score, decimal),
  numberColumn(`Shared ${KEYS}`, "shared_ips", (row) => row.shared),
  numberColumn("The rarest has", "rarest_ip_users", (row) => row.rarest, crowdMark),
];

export const whyColumn = (user, other) => ({
  title: "",
  className: "why",
  show: (row) => link(pairAddress(user(row), other(row)), "Why?"),
});

/** Returns a use's fields in a saved file. */
export const useFields = (use, prefix = "") => ({
  [`${prefix}logins`]: use.logins,
  [`${prefix}first_login`]: instant(use.first),
  [`${prefix}last_login`]: instant(use.last),
});
