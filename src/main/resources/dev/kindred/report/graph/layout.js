// Places nodes so that no label covers another. A node's `room` is the size of its dot and label.

const GAP = 14;

/** Moves a node to the free spot nearest to `wanted`, no further than `reach` to the left or right of 0. */
export function placeNear(node, wanted, placed, reach = Infinity) {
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
    const spot = { x: wanted.x + radius * Math.cos(2.4 * step), y: wanted.y + radius * Math.sin(2.4 * step) };
    if (isFree(spot)) return node.position(spot);
  }
}

/** Lets Cytoscape find the graph's shape, stretches that over the stage, and parts the labels. */
export function arrange(cy, width, height) {
  const nodes = cy.nodes().toArray();
  const boundingBox = { x1: 0, y1: 0, w: 600, h: 600 };
  cy.layout({ name: "circle", fit: false, boundingBox }).run();
  cy.layout({ name: "cose", fit: false, animate: false, idealEdgeLength: 60, nodeRepulsion: 40000, gravity: 0.4 }).run();

  // The graph's longest direction is turned to lie along the stage's longer side.
  const mean = (value) => nodes.reduce((sum, node) => sum + value(node.position()), 0) / nodes.length;
  const [cx, cy0] = [mean((at) => at.x), mean((at) => at.y)];
  const spread = mean((at) => (at.x - cx) ** 2 - (at.y - cy0) ** 2);
  const angle = Math.atan2(2 * mean((at) => (at.x - cx) * (at.y - cy0)), spread) / 2 + (width < height ? Math.PI / 2 : 0);
  const turned = nodes.map((node) => node.position()).map(({ x, y }) => ({
    x: x * Math.cos(angle) + y * Math.sin(angle),
    y: y * Math.cos(angle) - x * Math.sin(angle),
  }));

  const stretch = (axis, size) => {
    const values = turned.map((at) => at[axis]);
    const [least, most] = [Math.min(...values), Math.max(...values)];
    return values.map((value) => ((value - (least + most) / 2) / Math.max(most - least, 60)) * size);
  };
  const xs = stretch("x", Math.min(width - 190, 150 * nodes.length));
  const ys = stretch("y", height - 110);
  nodes.forEach((node, index) => placeNear(node, { x: xs[index], y: ys[index] }, nodes.slice(0, index), width / 2 - GAP));
}
