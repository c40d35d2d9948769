// Shows a graph. Cytoscape draws the dots and the lines, and lets the user pan, zoom and drag. The
// labels are ordinary links laid over it, so they can be tabbed to, selected and printed.
import { button, div } from "../dom.js";
import { link } from "../links.js";
import { distinctLabels } from "./labels.js";
import { arrange } from "./layout.js";
import { DOT, graphStyle } from "./style.js";

const MARGIN = 14;
const PRINTED_WIDTH = 680;
const PRINTED_HEIGHT = 780;

/** Takes an element that is on the page, and `grow(node)`, which a node's button calls. */
export function graphView(stage, grow) {
  const canvas = div("canvas");
  const layer = div("labels");
  stage.append(canvas, layer);
  const cy = cytoscape({
    container: canvas,
    style: graphStyle(),
    minZoom: 0.1,
    maxZoom: 3,
    autounselectify: true,
    boxSelectionEnabled: false,
  });
  const labelOf = (node) => node.scratch("label");

  function addLabel(node) {
    const { name, href, detail } = node.data();
    const plus = button("+", () => grow(node), {
      ariaLabel: `Grow the graph from ${name}`,
      title: "Grow the graph from here",
    });
    const label = div(
      `label ${node.classes().join(" ")}`,
      Object.assign(link(href), { title: name }),
      plus,
      detail && div("detail", detail),
    );
    label.onpointerenter = () => highlight(node);
    label.onpointerleave = () => highlight();
    label.addEventListener("focusin", () => reveal(node));
    node.scratch("label", label);
    layer.append(label);
  }

  function relabel() {
    const nodes = cy.nodes().toArray();
    distinctLabels(nodes.map((node) => node.data("name"))).forEach((text, index) =>
      labelOf(nodes[index]).firstChild.replaceChildren(div("", text)),
    );
    nodes.forEach((node) =>
      node.data("room", {
        width: labelOf(node).offsetWidth,
        height: DOT + labelOf(node).offsetHeight,
      }),
    );
  }

  function moveLabels() {
    layer.style.transform = `translate(${cy.pan().x}px, ${cy.pan().y}px) scale(${cy.zoom()})`;
    cy.nodes().forEach((node) => {
      labelOf(node).style.transform =
        `translate(calc(${node.position("x")}px - 50%), ${node.position("y") + DOT / 2}px)`;
    });
  }

  /** Fades all but a node and its neighbours; with no node, fades nothing. */
  function highlight(node) {
    cy.elements().removeClass("faded");
    if (node) cy.elements().difference(node.closedNeighborhood()).addClass("faded");
    cy.nodes().forEach(
      (each) => void labelOf(each).classList.toggle("faded", each.hasClass("faded")),
    );
  }

  function reveal(node) {
    const { x, y } = node.renderedPosition();
    if (x < 0 || y < 0 || x > cy.width() || y > cy.height() - 2 * DOT) cy.center(node);
  }

  function bounds() {
    const reach = (edge) =>
      Math.max(...cy.nodes().map((node) => edge(node.position(), node.data("room"))));
    const left = -reach((at, room) => room.width / 2 - at.x) - MARGIN;
    const top = -reach((at) => DOT / 2 - at.y) - MARGIN;
    const width = reach((at, room) => at.x + room.width / 2) + MARGIN - left;
    const height = reach((at, room) => at.y + room.height - DOT / 2) + MARGIN - top;
    return { left, top, width, height };
  }

  function fit() {
    const { left, top, width, height } = bounds();
    const zoom = Math.min(1, cy.width() / width, cy.height() / height);
    cy.viewport({
      zoom,
      pan: {
        x: cy.width() / 2 - zoom * (left + width / 2),
        y: cy.height() / 2 - zoom * (top + height / 2),
      },
    });
  }

  let fittedWidth = cy.width();
  cy.on("resize", () => {
    if (cy.width() !== fittedWidth) fit();
    fittedWidth = cy.width();
  });
  cy.on("viewport drag", moveLabels);
  cy.on("tap", "[href]", (event) => location.assign(event.target.data("href")));
  cy.on("mouseover", "node", (event) => highlight(event.target));
  cy.on("mouseout", "node", () => highlight());
  // The wheel and one finger scroll the page, as they do elsewhere. With Ctrl or two fingers they zoom.
  for (const type of ["wheel", "touchstart"]) {
    const spareScrolling = (event) =>
      event.ctrlKey || event.touches?.length > 1 || event.stopPropagation();
    stage.addEventListener(type, spareScrolling, { capture: true, passive: true });
  }
  stage.addEventListener("leaving", () => cy.destroy());
  stage.addEventListener("printing", ({ detail: isPrinting }) => {
    if (!isPrinting) return;
    stage.style.setProperty("--printed-width", `${cy.width()}px`);
    stage.style.setProperty(
      "--printed-zoom",
      Math.min(1, PRINTED_WIDTH / cy.width(), PRINTED_HEIGHT / cy.height()),
    );
  });

  return {
    fit,
    has: (id) => cy.hasElementWithId(id),
    zoomBy: (factor) =>
      cy.zoom({
        level: cy.zoom() * factor,
        renderedPosition: { x: cy.width() / 2, y: cy.height() / 2 },
      }),

    /** Adds those of these elements that are new, around a node if one is given. */
    add(elements, around) {
      const added = cy.collection();
      elements.forEach((each) => cy.hasElementWithId(each.data.id) || added.merge(cy.add(each)));
      added.nodes().forEach(addLabel);
      relabel();
      highlight();
      arrange(cy, added.nodes(), around?.position());
      stage.style.height = `${Math.ceil(bounds().height)}px`;
      cy.resize();
      fit();
      moveLabels();
    },
  };
}
