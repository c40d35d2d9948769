// A graph of users and the keys that they used, which can be grown from any node.
import { about } from "../data.js";
import { button, card, div, element, span } from "../dom.js";
import { keyAddress, pairAddress, userAddress } from "../links.js";
import { source } from "../source.js";
import { count, KEY, KEYS, kindName, number, RARE_USERS, rarity } from "../words.js";
import { graphView } from "./view.js";

const GROWTH = 8;
const FIRST_KEYS = 12;

const userNode = (user) => ({
  data: {
    id: userAddress(user),
    href: userAddress(user),
    name: user.id,
    detail: user.banned && "banned",
    user,
  },
  classes: user.banned ? "user banned" : "user",
});

function keyNode(key) {
  const detail = [about.kinds.length > 1 && `${kindName(key.kind)}, `, count(key.users, "user")];
  return {
    data: { id: keyAddress(key), href: keyAddress(key), name: key.text, detail, key },
    classes: rarity(key.users),
  };
}

const edge = (ends, classes, href) => ({
  data: { id: ends.toSorted().join(" "), source: ends[0], target: ends[1], href },
  classes,
});
const useEdge = (user, key) => edge([userAddress(user), keyAddress(key)], rarity(key.users));
const matchEdge = ({ user, other }, classes) =>
  edge([userAddress(user), userAddress(other)], classes, pairAddress(user, other));

/**
 * Chooses what to draw at first: the first few keys, and then only the keys or matches without which
 * some user would have no line to the others.
 */
function firstElements({ users, keys = [], matches = [], strongest }) {
  const groups = new Map(users.map((user) => [user.id, user.id]));
  function joins(members) {
    const joined = new Set(members.map((member) => groups.get(member.id)));
    const [leader] = joined;
    groups.forEach((group, id) => joined.has(group) && groups.set(id, leader));
    return joined.size > 1;
  }
  const drawnKeys = keys.filter((row, index) => joins(row.users) || index < FIRST_KEYS);
  const drawnMatches = matches.filter(
    (match, index) =>
      joins([match.user, match.other]) || (!keys.length && index < 3 * users.length),
  );
  return [
    users.map(userNode),
    drawnKeys.map((row) => [keyNode(row.key), row.users.map((user) => useEdge(user, row.key))]),
    strongest ? matchEdge(strongest, "strongest") : [],
    drawnMatches.map((match) => matchEdge(match, rarity(match.rarest))),
  ].flat(Infinity);
}

/** Returns a node's neighbours, each as its node and the line to it. `isNew` tells when to ask for more. */
async function neighbours({ user, key }, isNew) {
  const found = [];
  for (;;) {
    const page = await (key
      ? source.key(key.kind, key.text, found.length)
      : source.user(user.id, found.length));
    if (!page) return { found, all: Infinity };
    const { rows, all } = key ? page.users : about.evidence ? page.keys : page.matches;
    for (const row of rows) {
      if (key) found.push([userNode(row.user), useEdge(row.user, key)]);
      else if (row.key) found.push([keyNode(row.key), useEdge(user, row.key)]);
      else
        found.push([
          userNode(row.other),
          matchEdge({ user, other: row.other }, rarity(row.rarest)),
        ]);
    }
    if (!source.isPaged || found.length >= all || found.some(isNew)) return { found, all };
  }
}

function legend(hasStrongest) {
  const entry = (className, text) => span("", span(`symbol ${className}`), text);
  return div(
    "legend",
    entry("user", "user"),
    about.marksBans && entry("banned", "banned"),
    about.evidence
      ? [
          entry("rare", `rare ${KEY}: up to ${count(RARE_USERS, "user")}`),
          entry("common", "common"),
          entry("crowded", `crowded: over ${number(about.crowdedAbove)}`),
        ]
      : [entry("match", "match"), entry("weak", `match on crowded ${KEYS} only`)],
    hasStrongest && entry("strongest", "strongest pair"),
  );
}

/**
 * Takes `users`, their `keys` as {key, users} in order of importance, their `matches`, and the
 * `strongest` of those. It is drawn once it is on the page.
 */
export function graphCard(content, ...notes) {
  const stage = div("stage");
  const status = element(
    "p",
    { className: "note hint", role: "status" },
    "A name opens its page, and + adds its neighbours.",
  );
  let view;

  async function grow(node) {
    const isNew = ([neighbour]) => !view.has(neighbour.data.id);
    const { found, all } = await neighbours(node.data(), isNew);
    const fresh = found.filter(isNew);
    const added = fresh.slice(0, GROWTH);
    view.add([...found.filter((each) => !isNew(each)), ...added].flat(), node);
    const left = all - found.length + fresh.length - added.length;
    const more =
      source.isPaged || fresh.length > GROWTH
        ? `Press + again for more (${number(left)} left).`
        : `The rest are not in this ${about.form}.`;
    status.textContent = `Added ${count(added.length, "neighbour")}. ${left ? more : "All of them are drawn."}`;
  }

  stage.addEventListener("shown", () => {
    view = graphView(stage, grow);
    view.add(firstElements(content));
  });
  const tools = div(
    "tools",
    button("−", () => view.zoomBy(1 / 1.4), { ariaLabel: "Zoom out" }),
    button("+", () => view.zoomBy(1.4), { ariaLabel: "Zoom in" }),
    button("Fit", () => view.fit()),
  );
  const node = card("", div("graph-bar", legend(content.strongest), tools), stage, status, notes);
  node.classList.add("graph");
  return node;
}
