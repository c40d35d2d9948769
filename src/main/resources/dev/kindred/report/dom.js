// Builds elements. A string always becomes a text node, so nothing from a log is ever markup.
import { day, visible } from "./words.js";

/** Children may be nested in arrays, and those that are false or missing are skipped. */
export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  for (const child of children.flat(Infinity)) {
    if (child) node.append(typeof child === "string" ? visible(child) : child);
  }
  return node;
}

export const div = (className, ...children) => element("div", { className }, children);
export const span = (className, ...children) => element("span", { className }, children);
export const code = (text) => element("code", {}, text);
export const note = (...children) => element("p", { className: "note" }, children);
export const bullets = (items) =>
  element(
    "ul",
    {},
    items.map((item) => element("li", {}, item)),
  );
export const joined = (items, separator) =>
  items.map((item, index) => [index > 0 && separator, item]);

export const button = (text, onclick, properties = {}) =>
  element("button", { type: "button", onclick, ...properties }, text);

export const card = (title, ...children) =>
  element("section", { className: "card" }, title && element("h2", {}, title), children);

/** Heads a page. `type` says what the page is of, and `title` names it. */
export const heading = (type, title, ...children) =>
  div(
    "heading",
    type && element("p", { className: "type" }, type),
    element("h1", { tabIndex: -1 }, title),
    children,
  );

/** Takes [name, value, detail] for each tile, and skips those that are false. */
export function tiles(...figures) {
  const tile = ([name, value, detail]) =>
    div(
      "",
      element("dt", {}, name),
      element("dd", {}, value, detail && element("small", {}, detail)),
    );
  return element("dl", { className: "tiles" }, figures.filter(Boolean).map(tile));
}

export const date = (time) => time !== undefined && element("time", {}, day(time));

export const period = ({ first, last }) => [
  date(first),
  day(first) !== day(last) && [" to ", date(last)],
];

/** Keeps a value with the browser's history entry, so that Back and reload find it again. */
export const remember = (name, value) =>
  history.replaceState({ ...history.state, [name]: value }, "");
export const recall = (name) => history.state?.[name];
