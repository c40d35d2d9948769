// Answers from what a report holds.
import { about } from "../data.js";
import { overlaps, parseRange } from "./addresses.js";
import { mightContain } from "./id-filter.js";

const tuple = (...parts) => JSON.stringify(parts);
const indexBy = (items, name) => new Map(items.map((item) => [name(item), item]));

/** Turns a pair round, so that the other user comes first. */
function mirrored(pair) {
  const rows = pair.keys.rows.map((row) => ({ ...row, use: row.otherUse, otherUse: row.use }));
  const { user: other, other: user, totals: otherTotals, otherTotals: totals } = pair;
  return { ...pair, user, other, totals, otherTotals, keys: { ...pair.keys, rows } };
}

/** A key's page lists those of its users who are in the report. */
function keyPages(held) {
  const pages = indexBy(held.keys, ({ key }) => tuple(key.kind, key.text));
  for (const { user, keys } of held.users) {
    for (const { key, use } of keys.rows) {
      const name = tuple(key.kind, key.text);
      if (!pages.has(name)) pages.set(name, { key, users: { rows: [], all: key.users } });
      const { rows } = pages.get(name).users;
      if (!rows.some((row) => row.user.id === user.id)) rows.push({ user, use });
    }
  }
  return pages;
}

export function reportSource(held) {
  const users = indexBy(held.users, (page) => page.user.id);
  const pairs = indexBy(held.pairs, (pair) => tuple(pair.user.id, pair.other.id));
  const rings = new Map(
    held.rings.flatMap((page) =>
      [...page.members.rows, ...page.drawn].map((member) => [member.id, page]),
    ),
  );
  const keys = keyPages(held);

  /** Returns "present", "absent", "unknown" (absent, or with no match), or "left out". */
  function presence(id) {
    if (users.has(id)) return users.get(id).presence;
    if (!held.ids || mightContain(held.ids, id)) return "left out";
    return held.ids.hasUnmatched ? "absent" : "unknown";
  }

  function user(id) {
    if (users.has(id) || presence(id) === "left out") return users.get(id);
    const none = { rows: [], all: 0 };
    return { user: { id }, presence: presence(id), matches: none, keys: none };
  }

  function search(typed) {
    const text = typed.trim();
    const id = about.foldsCase ? text.toLowerCase() : text;
    const range = parseRange(text);
    const isMeant = (key) =>
      key.kind === "ip" ? range && overlaps(range, parseRange(key.text)) : key.text === text;
    return {
      id,
      presence: presence(id),
      users: [...users.keys()]
        .filter((each) => each.startsWith(id))
        .sort()
        .map((each) => users.get(each).user),
      keys: [...keys.values()].map((page) => page.key).filter(isMeant),
      isAddress: Boolean(range),
    };
  }

  return {
    isPaged: false,
    isComplete: keys.size >= about.counts.shared_ips,
    leads: async () => held.leads,
    rings: async () => ({
      ...held.allRings,
      rings: { ...held.allRings.rings, rows: held.rings.map((page) => page.ring) },
    }),
    ring: async (id) => rings.get(id),
    ringOf: async (id) => rings.get(id)?.ring,
    user: async (id) => user(id),
    pair: async (id, other) =>
      pairs.has(tuple(other, id))
        ? mirrored(pairs.get(tuple(other, id)))
        : pairs.get(tuple(id, other)),
    key: async (kind, text) => keys.get(tuple(kind, text)),
    search: async (text) => search(text),
  };
}
