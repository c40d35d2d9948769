// Saves rows as CSV for a spreadsheet.
import { element } from "./dom.js";

/** Text that a spreadsheet would read as a formula gets a leading apostrophe, as in `-o FILE.csv`. */
function csvCell(value = "") {
  const text =
    typeof value === "string" && /^(\s*[=+\-@]|[\t\r])/.test(value) ? `'${value}` : String(value);
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** Takes rows as objects, whose property names become the header. */
export function saveCsv(name, records) {
  const header = Object.keys(records[0]);
  const lines = [header, ...records.map((record) => header.map((field) => record[field]))];
  const text = lines.map((line) => `${line.map(csvCell).join(",")}\r\n`).join("");
  const href = URL.createObjectURL(new Blob(["\ufeff", text], { type: "text/csv" }));
  element("a", { href, download: `kindred-${name}.csv` }).click();
  URL.revokeObjectURL(href);
}
