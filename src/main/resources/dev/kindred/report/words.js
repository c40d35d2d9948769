// Puts numbers, dates and the result's own terms into words.
import { about } from "./data.js";

export const number = (value) => value.toLocaleString("en-US");
export const percent = (share) =>
  share.toLocaleString("en-US", { style: "percent", maximumSignificantDigits: 2 });
export const decimal = (value) => (value > 0 && value < 0.005 ? "<0.01" : value.toFixed(2));
export const plural = (noun) => noun + (/(ch|sh|s)$/.test(noun) ? "es" : "s");
export const count = (value, noun) => `${number(value)} ${value === 1 ? noun : plural(noun)}`;
export const instant = (time) => (time === undefined ? "" : new Date(time).toISOString());
export const day = (time) => instant(time).split("T")[0];

export const kindName = (kind) => (kind === "ip" ? "IP" : kind);

/** What links users in this result: "IP", the name of the only other kind, or "key". */
export const KEY = about.kinds.length === 1 ? kindName(about.kinds[0]) : "key";
export const KEYS = plural(KEY);

/** The most users of a rare key: about a household. */
export const RARE_USERS = Math.min(5, about.crowdedAbove);

export const isCrowded = (users) => users > about.crowdedAbove;
export const rarity = (users) =>
  isCrowded(users) ? "crowded" : users > RARE_USERS ? "common" : "rare";

/** Returns an option of the run as one would type it. The summary has durations in seconds. */
export function option(name) {
  const value = about.options[name];
  const seconds = name === "max-gap" && parseInt(value);
  const unit =
    seconds &&
    Object.entries({ d: 86400, h: 3600, m: 60 }).find(([, size]) => seconds % size === 0);
  return value === "true" ? `--${name}` : `--${name} ${unit ? seconds / unit[1] + unit[0] : value}`;
}

/** Spells out the characters that cannot be seen, or that would reorder the text around them. */
export const visible = (text) =>
  text.replace(
    /[\p{Cc}\u061c\u200b\u200e\u200f\u2028-\u202e\u2060-\u2069\ufeff]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

/** Returns a command on this result that is safe to paste into a shell. */
export function commandLine(name, ids, options = []) {
  const quote = (word) =>
    /^[\w@%+:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
  const endOfOptions = ids.some((id) => /^[-@]/.test(id)) ? ["--"] : [];
  return ["kindred", name, about.name, ...options, ...endOfOptions, ...ids].map(quote).join(" ");
}
