// The two drawings.

/** Draws IPs by their number of users. Choosing a bar calls `choose` with its index. */
function crowdingChart(bins, width, choose) {
  const height = 260;
  const margin = { top: 20, right: 4, bottom: 40, left: 44 };
  const short = d3.format("~s");
  const x = d3.scaleBand(d3.range(bins.length), [margin.left, width - margin.right]).padding(0.18);
  const y = d3.scaleLog([0.5, Math.max(10, d3.max(bins, (bin) => bin.ips))], [height - margin.bottom, margin.top]);
  const svg = d3.create("svg").attr("viewBox", [0, 0, width, height]).attr("role", "group")
    .attr("aria-label", "IPs by their number of users");

  const roomy = x.step() > 52;
  const range = (bin) => (bin.from === bin.to ? "1" : `${number(bin.from)}–${number(bin.to)}`);
  svg.append("g").attr("class", "axis").attr("transform", `translate(${margin.left},0)`)
    .call(d3.axisLeft(y).tickValues(y.ticks().filter((tick) => tick >= 1 && Number.isInteger(Math.log10(tick))))
      .tickFormat(short).tickSize(margin.left + margin.right - width));
  svg.append("g").attr("class", "axis").attr("transform", `translate(0,${height - margin.bottom})`)
    .call(d3.axisBottom(x).tickSize(0).tickPadding(6)
      .tickValues(x.domain().filter((index) => index % Math.ceil(32 / x.step()) === 0))
      .tickFormat((index) => (roomy ? range(bins[index]) : d3.format(".3~s")(bins[index].from))));
  svg.append("text").attr("x", 0).attr("y", 10).text("IPs (log scale)");
  svg.append("text").attr("x", width - margin.right).attr("y", height - 4).attr("text-anchor", "end")
    .text(roomy ? "users on the IP" : "users on the IP, from");

  const select = (event, index) => {
    bars.classed("dropped", (other) => other > index);
    choose(index);
  };
  const bars = svg.append("g").selectAll("g").data(x.domain()).join("g").attr("class", "bar")
    .attr("tabindex", 0).attr("role", "img")
    .attr("aria-label", (index) => `${count(bins[index].ips, "IP")} with ${range(bins[index])} users`)
    .on("click focus", select);
  const rectangle = (name, top) => bars.append("rect").attr("class", name).attr("x", x).attr("width", x.bandwidth())
    .attr("y", top).attr("height", (index) => height - margin.bottom - top(index));
  rectangle("reach", () => margin.top);
  rectangle("ips", (index) => y(Math.max(bins[index].ips, 0.5))).attr("rx", 2);
  bars.append("title").text(function () { return this.parentNode.getAttribute("aria-label"); });
  return svg.node();
}

/** Puts users on the left and IPs on the right, so that no line passes behind a node. */
function placeInColumns(users, ips, links) {
  const place = (nodes, x) => nodes.forEach((node, row) => Object.assign(node, { x, y: row - (nodes.length - 1) / 2 }));
  place(ips, 1);
  place(d3.sort(users, (user) => d3.mean(links, (link) => (link.source === user ? link.target.y : undefined))), 0);
}

function placeByForces(nodes, links) {
  d3.forceSimulation(nodes)
    .force("link", d3.forceLink(links).distance(110))
    .force("apart", d3.forceManyBody().strength(-500))
    .force("room", d3.forceCollide(36))
    .force("x", d3.forceX().strength(0.05))
    .force("y", d3.forceY().strength(0.08))
    .stop()
    .tick(300);
}

/** Draws a ring: its users with their IPs, or with their matches if the IPs are not known. */
function ringGraph(ring, width) {
  const users = ring.users.map((name) => ({ name, kind: "user", label: name }));
  const ips = ring.ips.map((ip) => ({ name: ip.ip, kind: "ip", label: `${ip.ip}, ${count(ip.users, "user")}` }));
  const nodes = [...users, ...ips];
  const links = ips.length
    ? ring.ips.flatMap((ip, i) => ip.members.map((member) => ({ source: users[member], target: ips[i], weight: 1 })))
    : ring.matches.map(([a, b, weight]) => ({ source: users[a], target: users[b], weight }));

  const inColumns = ips.length > 0 && Math.max(users.length, ips.length) <= 12;
  const height = inColumns ? 70 + 46 * Math.max(users.length, ips.length) : nodes.length > 20 ? 520 : 340;
  if (inColumns) {
    placeInColumns(users, ips, links);
  } else {
    placeByForces(nodes, links);
  }
  const side = inColumns ? Math.max(72, width / 4) : 72;
  const x = d3.scaleLinear(d3.extent(nodes, (node) => node.x), [side, width - side]);
  const y = d3.scaleLinear(d3.extent(nodes, (node) => node.y), [28, height - 40]);

  const svg = d3.create("svg").attr("class", "graph").attr("viewBox", [0, 0, width, height]).attr("role", "group")
    .attr("aria-label", "The ring as a graph");
  const lines = svg.append("g").selectAll("line").data(links).join("line")
    .attr("x1", (link) => x(link.source.x)).attr("y1", (link) => y(link.source.y))
    .attr("x2", (link) => x(link.target.x)).attr("y2", (link) => y(link.target.y))
    .attr("stroke-width", (link) => Math.min(link.weight, 6) * (links.length > 100 ? 0.6 : 1.4));
  const marks = svg.append("g").selectAll("g").data(nodes).join("g").attr("class", (node) => node.kind)
    .attr("transform", (node) => `translate(${x(node.x)},${y(node.y)})`)
    .attr("tabindex", 0).attr("role", "img").attr("aria-label", (node) => node.label);
  marks.filter(".user").append("circle").attr("r", 8);
  marks.filter(".ip").append("rect").attr("x", -6).attr("y", -6).attr("width", 12).attr("height", 12).attr("rx", 2);
  marks.append("title").text((node) => node.label);

  // Where all the labels would not fit, only the chosen node and its neighbours have one.
  const crowded = !inColumns && nodes.length > width / 28;
  const labels = marks.append("text").attr("y", 23)
    .text((node) => (node.name.length > 24 ? `${node.name.slice(0, 22)}…` : node.name));
  function highlight(chosen) {
    const touching = links.filter((link) => link.source === chosen || link.target === chosen);
    const near = new Set([chosen, ...touching.flatMap((link) => [link.source, link.target])]);
    marks.classed("faded", (node) => chosen && !near.has(node));
    lines.classed("faded", (link) => chosen && !touching.includes(link));
    labels.attr("display", (node) => (crowded && !near.has(node) ? "none" : null));
  }
  marks.on("pointerenter focus", (event, node) => highlight(node)).on("pointerleave blur", () => highlight(null));
  highlight(null);
  return svg.node();
}
