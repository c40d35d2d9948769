// Shows the page that the address names. All state is in the address, so Back, reload and copying work.
import { about } from "./data.js";
import { card, div, heading, note, recall, remember } from "./dom.js";
import { aboutPage } from "./pages/about.js";
import { keyPage, keysPage } from "./pages/keys.js";
import { leadsPage } from "./pages/leads.js";
import { pairPage } from "./pages/pair.js";
import { ringPage, ringsPage } from "./pages/rings.js";
import { searchPage } from "./pages/search.js";
import { userPage } from "./pages/user.js";

const PAGES = new Map(
  Object.entries({
    ...(about.form === "case"
      ? { "": () => userPage(about.subject) }
      : { "": leadsPage, rings: ringsPage, keys: keysPage }),
    about: aboutPage,
    user: userPage,
    pair: pairPage,
    key: keyPage,
    ring: ringPage,
    search: searchPage,
  }),
);

const main = document.querySelector("main");
let latestVisit = 0;

export const isSearching = () => location.hash.startsWith("#/search/");

/** Tells the page's tables and graphs of an event in its life. */
export function announce(type, detail) {
  main
    .querySelectorAll(".table, .stage")
    .forEach((part) => part.dispatchEvent(new CustomEvent(type, { detail })));
}

function replacePage(content) {
  announce("leaving");
  main.replaceChildren(div("page", content));
  announce("shown");
}

export function showFailure(failure) {
  replacePage([heading("", "This page cannot be shown"), card("", note(failure.message))]);
}

async function buildPage() {
  const [name, ...parts] = location.hash.slice(2).split("/").map(decodeURIComponent);
  const page = PAGES.get(name);
  if (page?.length !== parts.length) throw new Error("There is no page at this address.");
  return page(...parts);
}

export async function showPage() {
  const visit = ++latestVisit;
  const isCurrent = () => visit === latestVisit;
  main.ariaBusy = true;
  const waiting = setTimeout(() => {
    if (isCurrent())
      replacePage(
        card(
          "Reading the result…",
          note("Leads and rings take one pass over all matches. Search works meanwhile."),
        ),
      );
  }, 500);
  try {
    const content = await buildPage();
    if (isCurrent()) replacePage(content);
  } catch (failure) {
    if (isCurrent()) showFailure(failure);
  }
  clearTimeout(waiting);
  if (!isCurrent()) return;

  const title = main.querySelector("h1");
  document.title = `${title.textContent} · ${about.name} · Kindred`;
  document
    .querySelectorAll("nav a")
    .forEach((tab) => (tab.ariaCurrent = tab.hash === (location.hash || "#/") ? "page" : null));
  const box = document.getElementById("search");
  const isTyping = document.activeElement === box && (isSearching() || !box.value.trim());
  if (!isTyping) {
    box.value = isSearching() ? title.textContent : "";
    title.focus({ preventScroll: true });
  }
  scrollTo(0, recall("scroll") ?? 0);
  main.ariaBusy = false;
}

/** Goes to an address that is still being looked up. If there is none, the page stays. */
export async function goToFound(finding) {
  const visit = ++latestVisit;
  main.ariaBusy = true;
  const found = await finding.catch(() => undefined); // The page then meets the same failure.
  if (visit !== latestVisit) return;
  if (found && found !== location.hash) location.assign(found);
  else showPage();
}

export function startRouter() {
  history.scrollRestoration = "manual";
  addEventListener("click", () => remember("scroll", scrollY), { capture: true });
  addEventListener("hashchange", showPage);
  showPage();
}
