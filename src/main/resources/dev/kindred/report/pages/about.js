// How the result was made: what was read, what was left out, and with which options.
import { numberColumn } from "../columns.js";
import { about } from "../data.js";
import { bullets, card, code, date, heading, joined, note, tiles } from "../dom.js";
import { table } from "../table.js";
import { count, KEY, kindName, number, option, percent } from "../words.js";

function describeInput(input) {
  const columns = Object.entries(input).filter(([name]) => /_columns?$/.test(name));
  return [
    code(input.first_file),
    input.files > 1 && ` and ${count(input.files - 1, "more file")}`,
    `: ${input.vendor ?? input.format}`,
    columns.length > 0 && `, with the columns ${columns.map(([, column]) => column).join(", ")}`,
  ];
}

function inputCards({ inputs, leftOut }) {
  const text = (title, field, value) => ({
    title,
    className: "names",
    show: value,
    csv: (row) => ({ [field]: value(row) }),
  });
  const columns = [
    text("Reason", "reason", (row) => row.reason),
    numberColumn("Rows", "rows", (row) => row.rows),
    text("Examples", "examples", (row) => row.examples.join(", ")),
  ];
  return [
    card(
      "What was read",
      inputs.length ? bullets(inputs.map(describeInput)) : note("No file had rows."),
    ),
    card(
      "Rows left out",
      leftOut.length ? table("left-out", { rows: leftOut }, columns) : note("No row was left out."),
    ),
  ];
}

export function aboutPage() {
  const { counts, period } = about;
  const unused = counts.rows_read - counts.rows_used;
  const options = Object.keys(about.options).filter(
    (name) => name !== "kinds" && about.options[name] !== "false",
  );
  const cuts = [
    counts.visits_cut && [
      code("--frequent-ips"),
      ` cut ${count(counts.visits_cut, `less used ${KEY}`)} of ${count(counts.users_cut, "user")}.`,
    ],
    counts.crowded_ips && [
      code("--max-ip-users"),
      ` dropped ${count(counts.crowded_ips, `crowded ${KEY}`)}.`,
    ],
    counts.rankings_cut && [
      code("--top"),
      ` cut the matches of ${count(counts.rankings_cut, "user")}.`,
    ],
  ];
  return [
    heading(
      "",
      "About this result",
      note(`Users are linked by ${about.kinds.map(kindName).join(", ")}. Dates are in UTC.`),
    ),
    tiles(
      ["Computed", date(about.computed)],
      period.first === undefined
        ? ["The log's period", "not recorded", "it needs times, and --evidence"]
        : ["The log's period", date(period.first), ["to ", date(period.last)]],
      ["Rows used", number(counts.rows_used), `of ${number(counts.rows_read)}`],
      ["Rows left out", number(unused), `${percent(unused / (counts.rows_read || 1))} of all`],
      ["Matches", number(counts.matches), "counted from each side"],
    ),
    card(
      "The run's options",
      note(
        joined(
          options.map((name) => code(option(name))),
          " ",
        ),
      ),
      bullets(cuts.filter(Boolean)),
    ),
    about.details && inputCards(about.details),
  ];
}
