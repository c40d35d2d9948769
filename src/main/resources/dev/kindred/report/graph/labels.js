// Shortens names to labels that fit in a graph and still differ from each other.

const LONGEST_LABEL = 22;
const HEAD = 6;

function commonStart(a, b) {
  const differs = a.findIndex((character, index) => character !== b[index]);
  return differs < 0 ? a.length : differs;
}

/** A long name keeps its head, and the part where it first differs from the name most like it. */
function shorten(name, others) {
  if (name.length <= LONGEST_LABEL) return name.join("");
  const differs = Math.max(0, ...others.map((other) => commonStart(name, other)));
  if (differs < 2 * HEAD) return `${name.slice(0, 2 * HEAD + 1).join("")}…`;
  const from = Math.min(differs - 3, name.length - 2 * HEAD);
  const to = from + 2 * HEAD;
  return [...name.slice(0, HEAD), "…", ...name.slice(from, to), to < name.length ? "…" : ""].join(
    "",
  );
}

export function distinctLabels(names) {
  const spelled = names.map((name) => [...name]);
  const uses = new Map();
  return spelled.map((name) => {
    const label = shorten(
      name,
      spelled.filter((other) => other !== name),
    );
    uses.set(label, (uses.get(label) ?? 0) + 1);
    return uses.get(label) > 1 ? `${label} (${uses.get(label)})` : label;
  });
}
