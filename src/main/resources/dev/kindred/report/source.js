// The one way in which pages get their data. Both sources answer the same questions, each with a
// promise of a record in Views.java:
//
//   leads()               the strongest pairs
//   rings(from)           the rings, the largest first
//   ring(id, from)        the ring that a user is in, or null
//   ringOf(id)            only its size and strongest pair, or null
//   user(id, from)        a user's totals, matches and shared keys
//   pair(id, otherId)     what two users share
//   key(kind, text, from) a key's users, or null
//   search(text)          the users and keys that the text may mean
//
// `from` is the offset into the answer's lists, for a source that `isPaged`. A report answers
// undefined for what it had no room for, and `isComplete` if it has every shared key.
import { held } from "./data.js";
import { reportSource } from "./sources/report.js";
import { serverSource } from "./sources/server.js";

export const source = held ? reportSource(held) : serverSource();
