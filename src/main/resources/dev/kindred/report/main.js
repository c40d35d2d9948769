// Fills in what every page has, and starts the router.
import { about } from "./data.js";
import { date, div, element, note, period } from "./dom.js";
import { address, link } from "./links.js";
import { addressOfOnlyHit } from "./pages/search.js";
import { announce, goToFound, isSearching, showFailure, showPage, startRouter } from "./router.js";
import { KEY, KEYS } from "./words.js";

const fill = (selector, ...children) =>
  document.querySelector(selector).append(...div("", children).childNodes);

function fillFrame() {
  const sections =
    about.form === "case"
      ? { "": "Case" }
      : { "": "Leads", rings: "Rings", keys: `Busiest ${KEYS}` };
  const tabs = Object.entries({ ...sections, about: "About" });
  fill(
    "nav",
    tabs.map(([page, name]) => link(address(page), name)),
  );

  const sharers = about.kinds.includes("ip")
    ? "offices, carriers and VPNs"
    : "friends and shared computers";
  const caution = element("b", {}, `A shared ${KEY} is a lead, not proof.`);
  fill(
    "#caution",
    about.warning && div("warning", about.warning),
    caution,
    ` Households, ${sharers} link different people.`,
  );

  const logins = about.period.first !== undefined && [" from logins of ", period(about.period)];
  const made = ["Computed on ", date(about.computed), logins, `. Kindred ${about.version}.`];
  fill("footer", note(made, " This page holds personal data, and loads nothing from elsewhere."));
}

/** Typing lists what is found, as one step in the history. Enter opens the only exact hit. */
function startSearch() {
  const box = document.getElementById("search");
  box.placeholder = KEY === "IP" ? "Search: id, IP or range" : `Search: id or ${KEY}`;
  box.oninput = () => {
    const text = box.value.trim();
    history[isSearching() ? "replaceState" : "pushState"](
      null,
      "",
      text ? address("search", text) : address(),
    );
    showPage();
  };
  box.form.onsubmit = (event) => {
    event.preventDefault();
    if (box.value.trim()) goToFound(addressOfOnlyHit(box.value));
  };
}

/** A drag that selects text ends in a click, which must open nothing. */
function spareSelections() {
  let pressedAt;
  addEventListener("mousedown", (event) => (pressedAt = event), { capture: true });
  addEventListener(
    "click",
    (event) => {
      const hasMoved =
        event.detail > 0 && Math.hypot(event.x - pressedAt.x, event.y - pressedAt.y) > 3;
      if (hasMoved && !getSelection().isCollapsed) event.preventDefault();
    },
    { capture: true },
  );
}

fillFrame();
startSearch();
spareSelections();
addEventListener("beforeprint", () => announce("printing", true));
addEventListener("afterprint", () => announce("printing", false));
addEventListener("unhandledrejection", (event) => showFailure(event.reason));
startRouter();
