// The busiest keys, and the page of one key.
import { keyColumns, numberColumn, userColumn } from "../columns.js";
import { about } from "../data.js";
import { button, card, code, div, element, heading, note, span, tiles } from "../dom.js";
import { graphCard } from "../graph/graph.js";
import { keyAddress, keyName, userAddress } from "../links.js";
import { causes, leftOut, listedBy, noEvidence } from "../notices.js";
import { source } from "../source.js";
import { table } from "../table.js";
import { useColumns } from "../timeline.js";
import { count, isCrowded, KEY, KEYS, kindName, number, percent } from "../words.js";

const DRAWN_USERS = 12;

/** Plots keys by their number of users. Choosing a bar tells what a run with that limit would drop. */
function crowdingCard(bins) {
  const sum = (some, field) => some.reduce((total, bin) => total + bin[field], 0);
  const longest = Math.log1p(Math.max(...bins.map((bin) => bin.ips)));
  const answer = element("p", { className: "note", role: "status" });
  const bars = bins.map((bin, index) => {
    const bar = span("bar");
    bar.style.width = `${(100 * Math.log1p(bin.ips)) / longest}%`;
    const users =
      bin.from === bin.to
        ? count(bin.from, "user")
        : `${number(bin.from)}–${count(bin.to, "user")}`;
    return button([span("", users), span("", bar), span("", count(bin.ips, KEY))], () =>
      choose(index),
    );
  });

  function choose(index) {
    const dropped = bins.slice(index + 1);
    const limit = `--max-ip-users ${bins[index].to}`;
    bars.forEach((bar, other) =>
      Object.assign(bar, {
        ariaPressed: other === index,
        className: other > index ? "dropped" : "",
      }),
    );
    answer.replaceChildren(
      span(
        "",
        "A new run, ",
        code(`kindred run INPUT ${limit}`),
        `, would drop ${count(sum(dropped, "ips"), KEY)}, and with them ${percent(sum(dropped, "links") / (sum(bins, "links") || 1))} of all links. `,
        "On ",
        code("report"),
        ", ",
        code("explore"),
        " and ",
        code("rings"),
        ` that option drops no ${KEY}: it only keeps a pair out of the leads and rings if even its rarest has more users.`,
      ),
    );
  }

  return card(
    `Users per ${KEY}`,
    note(
      `One ${KEY} with n users makes n(n − 1) links, so a few busy ones can make nearly all of them. The scale is logarithmic. Choose a bar to see what a limit would drop.`,
    ),
    div("histogram", bars),
    answer,
  );
}

export function keysPage() {
  const { busiest, bins } = about.details;
  const all = about.counts.shared_ips + about.counts.crowded_ips;
  const columns = [
    ...keyColumns((key) => key),
    numberColumn(
      "Of all users",
      "share_of_users",
      (key) => key.users / about.counts.users,
      percent,
    ),
  ];
  return [
    heading(
      "",
      `Busiest ${KEYS}`,
      note(`The more users one ${KEY} has, the less it says about any two of them.`),
    ),
    bins.length > 0 && crowdingCard(bins),
    card(
      "The busiest",
      all
        ? table("busiest", { rows: busiest, all }, columns, { opens: keyAddress })
        : note(`No ${KEY} has more than one user.`),
    ),
  ];
}

function whyNoUsers(key, page) {
  if (!about.evidence) return card("Its users", noEvidence());
  const limit = about.options["max-ip-users"];
  if (key.users > Number(limit))
    return card(
      "Its users were not stored",
      note("The run's ", code(`--max-ip-users ${limit}`), " dropped it as crowded."),
    );
  if (page === undefined)
    return leftOut(`This ${kindName(key.kind)}`, "show", [], [`--ip=${key.text}`]);
  return card(
    "It is not shared",
    causes("nobody used it, or only one user did", about.noKeyCauses),
  );
}

export async function keyPage(kind, text) {
  const page = await source.key(kind, text);
  const key = page?.key ??
    about.details?.busiest.find((each) => each.kind === kind && each.text === text) ?? {
      kind,
      text,
    };
  const top = [
    heading(
      kindName(kind),
      keyName(key),
      isCrowded(key.users) && note("It is crowded, so sharing it says little."),
    ),
    key.users &&
      tiles(
        [
          "Users",
          number(key.users),
          about.options["frequent-ips"] !== "all" && "who have it among their most used",
        ],
        ["Of all users", percent(key.users / about.counts.users)],
      ),
  ];
  if (!page) return [top, whyNoUsers(key, page)];
  const { rows } = page.users;
  const users = rows.slice(0, DRAWN_USERS).map((row) => row.user);
  return [
    top,
    card(
      "Who used it",
      table(
        "users",
        page.users,
        [userColumn("User", "user_id", (row) => row.user), ...useColumns(rows, (row) => row.user)],
        {
          opens: (row) => userAddress(row.user),
          fetchFrom:
            source.isPaged && (async (from) => (await source.key(kind, text, from)).users.rows),
          rest: listedBy("show", [], [`--ip=${text}`]),
        },
      ),
    ),
    graphCard(
      { users, keys: [{ key, users }] },
      users.length < key.users &&
        note(`${users.length} of its ${count(key.users, "user")} are drawn.`),
    ),
  ];
}
