// Fills the page from the data that it holds.

// A character that turns the text's direction would turn an id's neighbours too.
const visible = (text) => text.replace(/[\u202a-\u202e\u2066-\u2069]/g, (turn) => `\\u${turn.charCodeAt(0).toString(16)}`);
const data = JSON.parse(document.getElementById("data").textContent, (_, value) => (typeof value === "string" ? visible(value) : value));
const counts = data.counts;
const byId = (id) => document.getElementById(id);
const percent = (part, whole) => d3.format(".3~%")(whole ? part / whole : 0);
const listed = (names, most) =>
  names.slice(0, most).join(", ") + (names.length > most ? "\u00a0…" : "");
const NO_EVIDENCE = "Run again with `--evidence` to see the IPs themselves.";

function fill(id, text, ...content) {
  byId(id).querySelector(".note").append(...[text].flat());
  byId(id).append(...content);
}

function showDetail(title, content) {
  byId("detail-title").textContent = title;
  byId("detail-body").replaceChildren();
  byId("detail").showModal();
  byId("detail-body").append(...content(byId("detail-body").clientWidth));
}

function describeUse([logins, first, last]) {
  const day = (time) => new Date(time).toISOString().slice(0, 10);
  const days = first === null ? [] : [[...new Set([day(first), day(last)])].join(" to ")];
  return [count(logins, "login"), ...days].join(", ");
}

function openPair(pair) {
  const facts = `They share ${count(pair.shared, "IP")}, and the rarest has ${count(pair.rarest, "user")}.`;
  showDetail(`${pair.user} and ${pair.other}`, () => {
    if (!pair.ips) return [note(...prose(`${facts} ${NO_EVIDENCE}`))];
    const cut = pair.ips.length < pair.shared ? ` These are the rarest ${pair.ips.length}; \`kindred why\` lists all.` : "";
    return [
      note(...prose(`${facts}${cut} Dates are in UTC.`)),
      table([
        { title: "IP", value: (ip) => ip.ip },
        { title: "Users", value: (ip) => ip.users, numeric: true },
        { title: pair.user, value: (ip) => ip.user[0], text: (ip) => describeUse(ip.user) },
        { title: pair.other, value: (ip) => ip.other[0], text: (ip) => describeUse(ip.other) },
      ], pair.ips, { page: Infinity }),
    ];
  });
}

function openRing(ring) {
  const cuts = [
    ring.users.length < ring.size && `Only ${ring.users.length} of its users are drawn, from that pair outwards; \`kindred rings --json\` lists all.`,
    ring.ips.length < ring.allIps && `Only ${ring.ips.length} of their ${count(ring.allIps, "IP")} are drawn.`,
    !ring.ips.length && ring.matchesCut && `At most ${ring.matches.length} of their matches are drawn.`,
    !data.options.evidence && NO_EVIDENCE,
  ].filter(Boolean);
  const key = [element("span", { className: "key-user" }, "● user")];
  key.push(...(ring.ips.length ? [" \u2003", element("span", { className: "key-ip" }, "■ IP")] : [" \u2003— match"]));
  const names = (members) => members.map((member) => ring.users[member]);
  showDetail(`A ring of ${count(ring.size, "user")}`, (width) => [
    note(`Its strongest match is ${ring.strongest.join(" and ")}, with ${count(ring.shared, "shared IP")}. `, ...prose(cuts.join(" "))),
    ringGraph(ring, width),
    note(...key, " \u2003Point at one, or tab to it, to see its neighbours."),
    ring.ips.length
      ? table([
          { title: "IP", value: (ip) => ip.ip },
          { title: "All users", value: (ip) => ip.users, numeric: true },
          { title: "Drawn users on it", value: (ip) => ip.members.length, text: (ip) => names(ip.members).join(", ") },
        ], ring.ips)
      : table([
          { title: "Match", value: (match) => names(match.slice(0, 2)).join(" and ") },
          { title: "Shared IPs", value: (match) => match[2], numeric: true },
        ], ring.matches),
  ]);
}

function showTotals() {
  const totals = [
    ["Logins used", counts.logins_used, `from ${count(counts.rows_read, "row")}`],
    ["Rows left out", counts.rows_read - counts.rows_used, `${percent(counts.rows_read - counts.rows_used, counts.rows_read)} of all`],
    ["Users", counts.users, `${number(counts.rankings)} with a match`],
    ["IPs", counts.ips, `${number(counts.shared_ips)} shared`],
    ["Matches", counts.matches, "counted from each side"],
    ["Rings", data.allRings, `with ${count(data.usersInRings, "user")}`],
  ];
  byId("totals").append(...totals.map(([name, value, detail]) =>
    element("div", {}, element("dt", {}, name), element("dd", {}, number(value), element("small", {}, detail)))));
}

function showRings() {
  const rarest = data.ringMaxIpUsers ? `, the rarest with at most ${count(data.ringMaxIpUsers, "user")}` : "";
  const rings = table([
    { title: "Users", value: (ring) => listed(ring.users, 3) },
    { title: "Size", value: (ring) => ring.size, numeric: true },
    { title: "Density", value: (ring) => ring.density, text: (ring) => ring.density.toFixed(2), numeric: true },
    { title: "Best match, IPs", value: (ring) => ring.shared, numeric: true },
  ], data.rings, {
    open: openRing,
    words: (ring) => [...ring.users, ...ring.ips.map((ip) => ip.ip)],
    none: "No match is strong enough to make a ring.",
  });
  fill("rings", prose([
    `Users joined by matches of at least ${count(data.ringMinShared, "IP")}${rarest}. Open one to see it drawn.`,
    data.rings.length < data.allRings && `These are the largest ${number(data.rings.length)} of ${number(data.allRings)}; \`kindred rings\` lists all.`,
    data.rings.some((ring) => ring.users.length < ring.size) && "In a large ring, the search covers only the users who are drawn.",
    data.options["only-users"] && "Only the matches of `--only-users` are known, so rings may be larger and denser.",
    data.swallowed && "One ring holds most users: try a higher `--min-shared`, or a `--max-ip-users`.",
  ].filter(Boolean).join(" ")), rings);
  return rings;
}

function showPairs() {
  const score = { title: "Score", value: (pair) => pair.score, text: (pair) => pair.score.toFixed(3), numeric: true };
  const pairs = table([
    { title: "Users", value: (pair) => `${pair.user} and ${pair.other}` },
    ...(data.scored ? [score] : []),
    { title: "Shared IPs", value: (pair) => pair.shared, numeric: true },
    { title: "Users on rarest", value: (pair) => pair.rarest, numeric: true },
  ], data.pairs, {
    open: openPair,
    words: (pair) => [pair.user, pair.other, ...(pair.ips ?? []).map((ip) => ip.ip)],
    none: "No two users match.",
  });
  const cut = data.pairsCut
    ? ` These are the strongest ${number(data.pairs.length)}, and the search covers only them; \`kindred show\` finds any user.`
    : "";
  fill("pairs", prose(`Open one to see the evidence.${cut}`), pairs);
  return pairs;
}

function showBusiest() {
  const limit = data.options["max-ip-users"];
  const busiest = table([
    { title: "IP", value: (ip) => ip.ip, text: (ip) => ip.ip + (ip.users > limit ? " (crowded, dropped)" : "") },
    { title: "Users", value: (ip) => ip.users, numeric: true },
    { title: "Of all users", value: (ip) => ip.users, text: (ip) => percent(ip.users, counts.users), numeric: true },
  ], data.busiestIps, { words: (ip) => [ip.ip], none: "No IP has more than one user." });
  const all = counts.shared_ips + counts.crowded_ips;
  const cut = data.busiestIps.length < all ? ` These are the busiest ${data.busiestIps.length} of ${number(all)}.` : "";
  const advice = data.cleaning.some(([name]) => name === "key-column")
    ? "A placeholder says little about its users; `--where` leaves one out."
    : "A proxy says little about its users; `--exclude` leaves one out.";
  fill("busiest", prose(advice + cut), busiest);
  return busiest;
}

function showCrowding() {
  const known = new Map(data.usersPerIp.map((bin) => [bin.from, bin]));
  const bins = [];
  for (let from = 1; from <= d3.max(known.keys()); from *= 2) {
    bins.push(known.get(from) ?? { from, to: 2 * from - 1, ips: 0, links: 0 });
  }
  if (!bins.length) return;
  const answer = note();
  answer.setAttribute("role", "status");
  const explain = (index) => {
    const above = bins.slice(index + 1);
    const links = percent(d3.sum(above, (bin) => bin.links), d3.sum(bins, (bin) => bin.links));
    answer.replaceChildren(element("code", {}, `--max-ip-users ${bins[index].to}`),
      ` would drop ${count(d3.sum(above, (bin) => bin.ips), "IP")}, and with them ${links} of all links.`);
  };
  byId("crowding").append(crowdingChart(bins, byId("crowding").querySelector(".note").clientWidth, explain), answer);
}

function showRead() {
  const inputs = data.inputs.map((input) => {
    const files = input.first_file + (input.files > 1 ? ` and ${count(input.files - 1, "more file")}` : "");
    const columns = ["user", "ip", "time"].map((role) => input[`${role}_column`]).filter(Boolean);
    return `${files} (${input.vendor ?? input.format}${columns.length ? `; columns ${columns.join(", ")}` : ""})`;
  });
  const options = [...Object.entries(data.options), ...data.cleaning]
    .filter(([, value]) => value !== false)
    .map(([name, value]) => [name, name === "only-users" ? `(${count(value, "id")})` : value])
    .map(([name, value]) => `--${name}${String(value) === "true" ? "" : ` ${value}`}`);
  const cuts = [
    counts.visits_cut && `--frequent-ips cut ${count(counts.visits_cut, "less used IP")} of ${count(counts.users_cut, "user")}.`,
    counts.crowded_ips && `--max-ip-users dropped ${count(counts.crowded_ips, "crowded IP")}.`,
    counts.rankings_cut && `--top cut the matches of ${count(counts.rankings_cut, "user")}.`,
  ].filter(Boolean);
  fill("read", `Read ${inputs.join("; ") || "no file with rows"}${data.allInputs > inputs.length ? ", and others" : ""}.`,
    table([
      { title: "Left out as", value: (row) => row.reason },
      { title: "Rows", value: (row) => row.rows, numeric: true },
      { title: "Examples", value: (row) => row.examples.join(", ") },
    ], data.leftOut.filter((row) => row.rows), { page: Infinity, none: "No row was left out." }),
    note(cuts.join(" ")),
    note(`Options: ${options.join(" ")}`));
}

showTotals();
const searchable = [showRings(), showPairs(), showBusiest()];
showCrowding();
showRead();
byId("search").oninput = (event) => searchable.forEach((each) => each.filter(event.target.value));
