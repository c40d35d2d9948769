// Fills in what every page has, and starts the router.
import { about } from "./data.js";
import { date, element, note, period } from "./dom.js";
import { address, link } from "./links.js";
import { addressOfOnlyHit } from "./pages/search.js";
import { announce, showFailure, showPage, startRouter } from "./router.js";
import { KEY, KEYS } from "./words.js";

const hasIps = about.kinds.includes("ip");

function fillFrame() {
  const tabs = about.form === "case" ? [["", "Case"]] : [["", "Leads"], ["rings", "Rings"], ["keys", `Busiest ${KEYS}`]];
  document.querySelector("nav").append(...[...tabs, ["about", "About"]].map(([page, name]) => link(address(page), name)));
  document.getElementById("caution").append(
    ...about.warnings.map((warning) => element("p", { className: "warning" }, warning)),
    element("p", {}, element("b", {}, `A shared ${KEY} is a lead, not proof. `), hasIps ? "Households, offices, carriers and VPNs link different people." : "Households and shared computers link different people."),
  );
  document.querySelector("footer").append(note(
    "Computed on ", date(about.computed),
    about.period.first !== undefined && [" from logins of ", period(about.period)],
    `. Kindred ${about.version}. This page holds personal data, and loads nothing from elsewhere.`,
  ));
}

/** Typing lists what is found, as one step in the history. Enter opens the only exact hit. */
function startSearch() {
  const box = document.getElementById("search");
  const isSearching = () => location.hash.startsWith(address("search", ""));
  box.placeholder = KEY === "IP" ? "Search: id, IP or range" : `Search: id or ${KEY}`;
  box.oninput = () => {
    history[isSearching() ? "replaceState" : "pushState"](null, "", box.value.trim() ? address("search", box.value.trim()) : address());
    showPage();
  };
  box.form.onsubmit = async (event) => {
    event.preventDefault();
    const hit = box.value.trim() && (await addressOfOnlyHit(box.value));
    if (hit) location.assign(hit);
  };
  addEventListener("hashchange", () => {
    box.value = isSearching() ? decodeURIComponent(location.hash.split("/")[2]) : "";
  });
}

/** A drag that selects text ends in a click, which must open nothing. */
function spareSelections() {
  let pressedAt;
  addEventListener("mousedown", (event) => (pressedAt = event), { capture: true });
  addEventListener("click", (event) => {
    const hasMoved = event.detail > 0 && Math.hypot(event.x - pressedAt.x, event.y - pressedAt.y) > 3;
    if (hasMoved && !getSelection().isCollapsed) event.preventDefault();
  }, { capture: true });
}

fillFrame();
startSearch();
spareSelections();
addEventListener("beforeprint", () => announce("printing", true));
addEventListener("afterprint", () => announce("printing", false));
addEventListener("unhandledrejection", (event) => showFailure(event.reason));
startRouter();
