"use strict";
// Builds elements and tables. Strings always become text nodes, so an id is never markup.

const number = (value) => value.toLocaleString("en-US");
const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : noun.endsWith("ch") ? "es" : "s"}`;

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

const note = (...children) => element("p", { className: "note" }, ...children);

/** Sets what stands between backticks as code. It is for the page's own sentences. */
const prose = (text) => text.split("`").map((part, index) => (index % 2 ? element("code", {}, part) : part));

/**
 * Returns a sortable table, with a method `filter(query)`.
 * A column is {title, value(row), text(row)?, numeric?}. `open(row)` makes rows open something,
 * and `words(row)` lists what a search looks through.
 */
function table(columns, rows, { open, words, page = 8, none = "None." } = {}) {
  const body = element("tbody");
  const more = element("button", { className: "more" });
  const status = note();
  status.setAttribute("role", "status");
  const classOf = (column) => (column.numeric ? "number" : "");
  let sorted = rows;
  let query = "";
  let shown = page;

  const headings = columns.map((column) => {
    const heading = element("th", { scope: "col", className: classOf(column) });
    heading.append(element("button", { onclick: () => sortBy(column, heading) }, column.title));
    return heading;
  });

  function sortBy(column, heading) {
    const before = heading.getAttribute("aria-sort");
    const descending = before ? before === "ascending" : column.numeric;
    const order = descending ? d3.descending : d3.ascending;
    headings.forEach((other) => other.removeAttribute("aria-sort"));
    heading.setAttribute("aria-sort", descending ? "descending" : "ascending");
    sorted = d3.sort(rows, (a, b) => order(column.value(a), column.value(b)));
    draw();
  }

  function line(row) {
    const cells = columns.map((column, index) => {
      const text = column.text?.(row) ?? (column.numeric ? number(column.value(row)) : column.value(row));
      const content = open && index === 0 ? element("button", {}, text) : text;
      return element("td", { className: classOf(column) }, content);
    });
    return element("tr", open ? { className: "opens", onclick: () => open(row) } : {}, ...cells);
  }

  function draw() {
    const found = query
      ? sorted.filter((row) => words(row).some((word) => word.toLowerCase().includes(query)))
      : sorted;
    body.replaceChildren(...found.slice(0, shown).map(line));
    more.hidden = found.length <= shown;
    more.textContent = `Show more (${number(found.length - shown)} left)`;
    status.textContent = found.length ? "" : query ? "Nothing in this table matches the search." : none;
  }

  more.onclick = () => {
    shown += 50;
    draw();
  };
  draw();
  const grid = element("table", { hidden: !rows.length }, element("thead", {}, element("tr", {}, ...headings)), body);
  return Object.assign(element("div", {}, element("div", { className: "scroll" }, grid), status, more), {
    filter(text) {
      query = text.trim().toLowerCase();
      shown = page;
      draw();
    },
  });
}
