// Places nodes so that no label covers another. A node's `room` is the size of its dot and label.

const GAP = 14;
const EDGE_LENGTH = 60;
const USUAL_LABEL_WIDTH = 150;

/** The stage is at least this many times as large as all the labels. */
const SPACE_PER_LABEL = 2.6;

/** Moves a node to the free spot nearest to `wanted`, no further than `reach` to the left or right of 0. */
function placeNear(node, wanted, placed, reach) {
  const room = node.data("room");
  const isFree = ({ x, y }) =>
    Math.abs(x) <= Math.max(reach - room.width / 2, GAP) &&
    placed.every(
      (other) =>
        Math.abs(x - other.position("x")) >= (room.width + other.data("room").width) / 2 + GAP ||
        Math.abs(y - other.position("y")) >= Math.max(room.height, other.data("room").height) + GAP,
    );
  for (let step = 0; ; step++) {
    // A sunflower's spiral covers the plane evenly, from the middle outwards.
    const radius = 9 * Math.sqrt(step);
    const spot = {
      x: wanted.x + radius * Math.cos(2.4 * step),
      y: wanted.y + radius * Math.sin(2.4 * step),
    };
    if (isFree(spot)) return node.position(spot);
  }
}

const sumOf = (items, value) => items.reduce((sum, item) => sum + value(item), 0);

/** Turns points so that the direction in which they spread the most is the x axis. */
function alongXAxis(points) {
  const middle = {
    x: sumOf(points, ({ x }) => x) / points.length,
    y: sumOf(points, ({ y }) => y) / points.length,
  };
  const centred = points.map(({ x, y }) => ({ x: x - middle.x, y: y - middle.y }));
  const angle =
    Math.atan2(
      2 * sumOf(centred, ({ x, y }) => x * y),
      sumOf(centred, ({ x, y }) => x * x - y * y),
    ) / 2;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return centred.map(({ x, y }) => ({ x: x * cos + y * sin, y: y * cos - x * sin }));
}

/** Spreads values over a length around 0. Those that hardly differ stay close. */
function stretch(values, length) {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  return values.map(
    (value) => (length * (value - (least + most) / 2)) / Math.max(most - least, EDGE_LENGTH),
  );
}

/**
 * Lets Cytoscape find the graph's shape, stretches that over the stage's width, and parts the
 * labels. New nodes start in a circle around a point, and the others where they are.
 */
export function arrange(cy, newNodes, { x, y } = { x: 0, y: 0 }) {
  const boundingBox = { x1: x - 300, y1: y - 300, w: 600, h: 600 };
  newNodes.layout({ name: "circle", fit: false, boundingBox }).run();
  cy.layout({
    name: "cose",
    fit: false,
    animate: false,
    idealEdgeLength: EDGE_LENGTH,
    nodeRepulsion: 40000,
    gravity: 0.4,
  }).run();

  const nodes = cy.nodes().toArray();
  const area = sumOf(nodes, (node) => node.data("room").width * node.data("room").height);
  const width = Math.min(cy.width() - USUAL_LABEL_WIDTH, USUAL_LABEL_WIDTH * nodes.length);
  const height = Math.max(
    Math.min(90 + 22 * nodes.length, 520),
    (SPACE_PER_LABEL * area) / cy.width(),
  );
  const points = alongXAxis(nodes.map((node) => node.position()));
  const [across, down] = cy.width() > height ? ["x", "y"] : ["y", "x"];
  const xs = stretch(
    points.map((point) => point[across]),
    width,
  );
  const ys = stretch(
    points.map((point) => point[down]),
    height,
  );
  nodes.forEach((node, index) =>
    placeNear(node, { x: xs[index], y: ys[index] }, nodes.slice(0, index), cy.width() / 2 - GAP),
  );
}
