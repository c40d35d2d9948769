// A table that can be sorted, lengthened and saved. On a narrow screen each row becomes a block.
import { saveCsv } from "./csv.js";
import { button, div, element, recall, remember, span } from "./dom.js";
import { number } from "./words.js";

const FIRST_ROWS = 25;
const MORE_ROWS = 100;
const PRINTED_ROWS = 200;

/**
 * @param name names the saved file, and must be unique on its page
 * @param listing `rows`, and `all`, the number of rows that there are in the result
 * @param columns each has a `title`, `show(row)` for the cell, `csv(row)` for its fields in a saved
 *     file, and optionally `order(row)` to sort by and a `className`. False ones are skipped.
 * @param opens gives the address that a click on a row goes to
 * @param fetchFrom gives the rows from an offset on, if the source has more than the listing
 * @param rest says where to find the rows that the source lacks
 */
export function table(name, listing, columns, { opens, fetchFrom, rest } = {}) {
  columns = columns.filter(Boolean);
  const rows = [...listing.rows];
  const all = listing.all ?? rows.length;
  const body = element("tbody");
  const status = element("span", { role: "status" });
  const more = button("Show more", showMore, { className: "more" });
  const save = button("", () => saveCsv(name, rows.map(record)), { className: "save" });
  const headings = columns.map(columnHeading);
  let shown = recall(name) ?? FIRST_ROWS;

  function columnHeading(column) {
    const sortable = column.order && (rows.length === all || !fetchFrom);
    const th = element("th", { scope: "col", className: column.className ?? "" });
    th.append(
      sortable ? button(column.title, () => sortBy(column, th)) : element("span", {}, column.title),
    );
    return th;
  }

  function sortBy(column, th) {
    const sign = th.ariaSort === "ascending" ? -1 : 1;
    headings.forEach((other) => (other.ariaSort = null));
    th.ariaSort = sign > 0 ? "ascending" : "descending";
    rows.sort(
      (a, b) => sign * ((column.order(a) > column.order(b)) - (column.order(a) < column.order(b))),
    );
    draw(shown);
  }

  function line(row) {
    const cells = columns.map((column) => {
      const cell = element("td", { className: column.className ?? "" }, span("", column.show(row)));
      cell.dataset.title = column.title;
      return cell;
    });
    const onclick = (event) =>
      event.defaultPrevented || event.target.closest("a") || location.assign(opens(row));
    return element("tr", opens ? { className: "opens", onclick } : {}, cells);
  }

  function draw(most) {
    body.replaceChildren(...rows.slice(0, most).map(line));
    const drawn = body.rows.length;
    save.textContent =
      drawn < rows.length ? `Save ${number(rows.length)} rows as CSV` : "Save as CSV";
    save.hidden = !drawn;
    more.hidden = drawn === (fetchFrom ? all : rows.length);
    status.replaceChildren(
      span(
        "",
        `${number(drawn)} of ${number(all)}`,
        more.hidden && drawn < all && rest && [". ", rest],
      ),
    );
  }

  async function showMore() {
    const before = body.rows.length;
    shown = before + MORE_ROWS;
    if (fetchFrom && rows.length < Math.min(shown, all)) {
      const from = rows.length;
      rows.splice(from, Infinity, ...(await fetchFrom(from)));
    }
    remember(name, shown);
    draw(shown);
    body.rows[before]?.querySelector("a")?.focus();
  }

  const record = (row) => Object.assign({}, ...columns.map((column) => column.csv?.(row)));
  const grid = element(
    "table",
    { hidden: !rows.length },
    element("thead", {}, element("tr", {}, headings)),
    body,
  );
  const node = Object.assign(div("table", grid, div("table-end", status, more, save)), {
    id: name,
  });
  node.addEventListener("printing", ({ detail: isPrinting }) =>
    draw(isPrinting && rows.length <= PRINTED_ROWS ? rows.length : shown),
  );
  draw(shown);
  return node;
}
