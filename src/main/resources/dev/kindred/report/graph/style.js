// How Cytoscape draws each class of node and line.

export const DOT = 22;

/** The colours suit a light page, a dark one and paper alike. */
export function graphStyle() {
  const colour = (name) =>
    getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
  return Object.entries({
    node: { width: DOT, height: DOT, "background-color": colour("user"), "overlay-opacity": 0 },
    "node.banned": { shape: "octagon", "background-color": colour("banned") },
    "node.rare": { shape: "round-diamond", "background-color": colour("rare") },
    "node.common": { shape: "round-diamond", "background-color": colour("line") },
    "node.crowded": {
      shape: "round-diamond",
      "background-opacity": 0,
      "border-width": 2,
      "border-color": colour("line"),
    },
    edge: {
      width: 1.5,
      "curve-style": "straight",
      "line-color": colour("line"),
      "line-opacity": 0.6,
      "overlay-opacity": 0,
    },
    "edge.crowded": { width: 1, "line-style": "dashed" },
    "edge.strongest": { width: 4, "line-color": colour("strongest"), "line-opacity": 0.9 },
    ".faded": { opacity: 0.15 },
  }).map(([selector, style]) => ({ selector, style }));
}
