// The address of each page, and the links to them.
import { about } from "./data.js";
import { element, span } from "./dom.js";
import { count, day, kindName, rarity } from "./words.js";

export const address = (...parts) => `#/${parts.map(encodeURIComponent).join("/")}`;
export const userAddress = (user) => address("user", user.id);
export const keyAddress = (key) => address("key", key.kind, key.text);
export const pairAddress = (user, other) => address("pair", user.id, other.id);
export const ringAddress = (ring) => address("ring", ring.strongest.user.id);

/** A link that cannot be dragged lets the mouse select its text. */
export const link = (href, ...children) => element("a", { href, draggable: false }, children);

export const userName = (user) => element("bdi", { className: "id" }, user.id);

export const keyName = (key) =>
  element("bdi", { className: key.kind === "ip" ? "ip" : "id" }, key.text);

export const bannedMark = (user) =>
  user.banned && [
    " ",
    element("span", { className: "mark banned", title: day(user.bannedAt) }, "banned"),
  ];

export const userLink = (user) => [link(userAddress(user), userName(user)), bannedMark(user)];

export const keyLink = (key) => [
  about.kinds.length > 1 && [span("kind", kindName(key.kind)), " "],
  link(keyAddress(key), keyName(key)),
];

/** Shows how many users a key has, and whether that makes it rare or crowded. */
export const crowdMark = (users) => span(`mark ${rarity(users)}`, count(users, "user"));
