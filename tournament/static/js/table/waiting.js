// Sends what waits in the outbox, and says so, on any page. `ui.js` loads this when something waits.
import { counted, element, fill, listItems } from "../shared.js";
import * as outbox from "./outbox.js";

const panel = element("div", { id: "outbox", className: "stack", hidden: true });
// By game, the last word on entries that have left the outbox since this page opened.
const settled = new Map();

const notice = (kind, ...lines) => element("div", { className: `notice ${kind}` }, element("div", {}, ...lines));
const nameOf = (entry) => entry.name || `Round ${entry.round}`;
// A game's own page says more about its entries.
const isOnShow = (url) => Boolean(document.querySelector(`#game[data-live="${url}"]`));

export const waitingWords = (count) => `${counted(count, "entry is", "entries are")} waiting on this phone`;

function waitingNotice(waiting) {
  const [first] = waiting;
  const title = element("p", {}, element("strong", {}, `${nameOf(first)}: ${waitingWords(waiting.length)}`));
  const refusal = outbox.unreachable(first);
  if (!refusal) {
    const advice = first.stuck ? "That needs a look." : "The phone keeps trying to reach the laptop.";
    return notice("warning", title, element("p", {}, `${advice} `, element("a", { href: first.url }, "Open that game")));
  }
  const advice = refusal.code === "unknown_code"
    ? "That table’s code has been replaced. Scan its new one to send these, or show them at the desk."
    : "That game is no longer on the chart. Show these at the desk.";
  const button = element("button", { type: "button", className: "btn" }, "The desk has them");
  button.dataset.forget = first.url;
  const list = element("ol", {}, ...listItems(waiting.map((entry) => entry.text)));
  return notice("warning", title, element("p", {}, advice), list, button);
}

function settledNotice({ entry, outcome }) {
  return outcome === "held"
    ? notice("info", element("p", {}, `${nameOf(entry)}: what this phone had is kept for the desk. Please tell them.`))
    : notice("success", element("p", {}, `${nameOf(entry)}: all that waited on this phone is saved.`));
}

export function showWaiting() {
  const games = new Map();
  for (const entry of outbox.unsent()) games.set(entry.url, [...(games.get(entry.url) || []), entry]);
  const waiting = [...games.values()].filter(([first]) => !isOnShow(first.url) || outbox.unreachable(first));
  // Entries go one by one, and a captain who reads that they have gone may put the phone away.
  const gone = [...settled.values()].filter(({ entry }) => !games.has(entry.url));
  fill(panel, ...waiting.map(waitingNotice), ...gone.map(settledNotice));
  panel.hidden = !panel.firstChild;
}

function sent({ detail }) {
  const { entry, outcome } = detail;
  const news = outcome === "held" || (outcome === "saved" && !isOnShow(entry.url) && !settled.has(entry.url));
  if (news) settled.set(entry.url, detail);
  showWaiting();
}

function forget({ target }) {
  const url = target.dataset.forget;
  if (!url || !window.confirm("Remove these from this phone? Do so only once the desk has them.")) return;
  outbox.entries().filter((entry) => entry.url === url).forEach(outbox.remove);
  window.dispatchEvent(new Event("storage"));
}

function resume() {
  showWaiting();
  outbox.flush();
}

let started = false;

export function startSending() {
  if (started) return;
  started = true;
  panel.setAttribute("role", "status");
  panel.addEventListener("click", forget);
  document.querySelector("main").prepend(panel);
  document.addEventListener("outbox:sent", sent);
  document.addEventListener("visibilitychange", resume);
  window.addEventListener("online", resume);
  window.addEventListener("pageshow", resume);
  window.addEventListener("storage", showWaiting);
  resume();
}
