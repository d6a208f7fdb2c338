// The captain's page with an outbox: a tap shows at once, and is sent when the laptop answers.
// Without this script, or without localStorage, the same forms post in the ordinary way.
import { fill, listItems, newId, pollNow } from "../shared.js";
import { resolve, resolveIfPlain, showClash } from "./clash.js";
import * as offlineCopy from "./offline_copy.js";
import * as outbox from "./outbox.js";
import { choiceFor, fieldsFor, project } from "./projection.js";
import { clearPicker, fillPicker, setText, showGame } from "./scoreboard.js";
import { showWaiting, startSending, waitingWords } from "./waiting.js";

const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 24;
const MOMENT_TO_NOTICE_MS = 1000;
const WORDS = { undo: "Undo", confirm: "Confirm the score", stop: "Stopped at the bell", settle: "The cut" };
const UNDOABLE = ["hand", "correct", "stop", "settle"];

const one = (selector) => document.querySelector(selector);
const picker = () => one("form[data-when=picking]");

let region, url, state;
// By this phone's clock: when time is up, and a moment at which `state` is known to have been true.
let bellAt, currentAt;
// How many of the laptop's records the captain is taken to know of. A later hand may be the one in play.
let recordsKnown;
let scoresForOthers = false;
let partsShown = {};
// The id of the hand that the picker is changing, if any.
let changing = "";
// Why the laptop will not show this game, if it will not.
let refusal = null;
// The latest click, and the one that last made an entry.
let tap = null;
let enteringTap = null;

const ours = () => outbox.entries().filter((entry) => entry.url === url);
const unsent = () => ours().filter((entry) => !entry.saved);
const isStuck = () => unsent().some((entry) => entry.stuck && !outbox.unreachable(entry));
const standing = () => project(state, isStuck() ? [] : ours(), bellAt);
const keptElsewhere = () => Boolean(state.keeper) && state.keeper !== outbox.thisPhone();
const isShutOut = () => [refusal, ...unsent().map(outbox.unreachable)].some((each) => each && each.code === "unknown_code");

// Why this phone only shows the game, or "" if it keeps the score.
function whyWatching() {
  if (ours().length) return "";
  if (keptElsewhere()) return "Another phone is keeping score";
  const news = state.records.slice(recordsKnown);
  const hand = news.find((record) => record.do === "hand" && record.phone !== outbox.thisPhone());
  if (hand) return `${hand.phone === null ? "The desk" : "Another phone"} has entered a hand`;
  return one("[data-owner-left]") && !state.keeper && !scoresForOthers ? "This is not your table" : "";
}

function partsToShow(game, pending, delayed) {
  const blocked = isStuck() || isShutOut();
  const open = Boolean(picker()) && !game.closed && !blocked;
  const watching = open && Boolean(whyWatching());
  const scoring = open && !watching;
  if (!scoring || !game.lines.some((line) => line.id === changing)) stopChanging();
  const playing = scoring && !changing;
  // Only the laptop can say whether a finished game needs a tie-break.
  const undecided = game.finished && state.needsWinner && (pending || state.tied);
  const timeUp = Date.now() >= bellAt;
  return {
    watching,
    scoring,
    changing: Boolean(changing),
    picking: Boolean(changing) || (playing && (!game.finished || (state.extraHand && !pending))),
    timed: !game.finished,
    timeUp: playing && timeUp && !game.finished,
    tied: playing && !pending,
    undecided: playing && undecided && delayed,
    confirming: playing && game.finished && !undecided,
    decided: !pending,
    fresh: playing && !game.latest,
    entered: !blocked && !changing && Boolean(game.latest),
    undoable: playing && Boolean(game.latest) && !game.latest.locked,
    listing: game.lines.length > 0,
    over: !blocked && !changing && (game.closed || (game.finished && !undecided)),
  };
}

function showParts(shown) {
  if (shown.watching && partsShown.picking) {
    clearPicker(picker());
    setText("#announcer", whyWatching());
    // The button appears where a finger may already be on its way to the picker.
    const button = one("[data-take-over]");
    button.disabled = true;
    setTimeout(() => (button.disabled = false), MOMENT_TO_NOTICE_MS);
  }
  if (shown.timeUp && !partsShown.timeUp) setText("#announcer", "Time is up.");
  partsShown = shown;
  setText("[data-keeper]", whyWatching());
  for (const part of region.querySelectorAll("[data-when]")) part.hidden = !shown[part.dataset.when];
}

function showOutbox(waiting) {
  const { failed } = waiting.find((entry) => entry.failed) || {};
  const badge = one("[data-saved]");
  if (badge) {
    badge.className = `badge ${waiting.length ? "warning" : "success"}`;
    fill(badge, !waiting.length ? "Saved" : failed ? "Waiting" : "Sending");
  }
  one("#waiting").hidden = one("#waiting-mark").hidden = !failed || isShutOut() || waiting.some(outbox.unreachable);
  setText("#waiting-mark", `${failed === true ? "Not connected. " : ""}${waiting.length} not saved yet`);
  setText("[data-count]", `${waitingWords(waiting.length)}, not yet saved`);
  const why = (failed && failed.message) || "Keep playing, and do not reload. This phone sends all of it when it reaches the laptop.";
  setText("[data-why]", why);
  fill(one("[data-queue]"), ...listItems(waiting.map((entry) => entry.text)));
  one("#refused").hidden = !refusal;
  setText("#refused [data-reason]", refusal && refusal.message);
  showWaiting();
}

// The two lists can be compared only once the laptop's is as new as its refusal.
function isReadyToCompare() {
  return isStuck() && (unsent().find((entry) => entry.stuck).stuck.at || 0) <= currentAt;
}

function show() {
  const known = new Set(state.records.map((record) => record.id));
  for (const entry of ours()) if (known.has(entry.id) || entry.saved < currentAt) outbox.remove(entry);
  if (isReadyToCompare() && resolveIfPlain(state, unsent())) outbox.flush();
  const waiting = unsent();
  const pending = ours().length > 0 && !isStuck();
  const game = standing();
  const delayed = waiting.some((entry) => entry.failed);
  const shown = partsToShow(game, pending, delayed);
  showGame(region, state, game, { pending, delayed, mayChange: shown.scoring });
  showParts(shown);
  showOutbox(waiting);
  showClash(one("#stuck"), state, isReadyToCompare() ? waiting : []);
}

function enter(fields, text) {
  const newest = unsent().pop();
  // An entry that never left the phone is simply taken back.
  if (fields.do === "undo" && newest && !newest.tried && UNDOABLE.includes(newest.fields.do)) {
    outbox.remove(newest);
  } else {
    const { table, round } = state;
    const sent = { ...fields, after: standing().last };
    outbox.add({ id: newId(), table, round, name: region.dataset.name, url, at: Date.now(), fields: sent, text });
  }
  show();
  outbox.flush();
}

function takeOver() {
  recordsKnown = state.records.length;
  scoresForOthers = true;
  if (keptElsewhere()) enter({ do: "take_over" }, "Took over the scoring");
  else show();
}

function startChanging(id) {
  const line = standing().lines.find((each) => each.id === id);
  if (!line) return;
  changing = id;
  fillPicker(picker(), fieldsFor(state, line.key));
  setText("[data-changing]", `Changing ${line.number ? `hand ${line.number}` : "this"}: ${line.text}`);
  show();
  one("[data-changing]").focus({ preventScroll: true });
  window.scrollTo(0, 0);
}

function stopChanging() {
  if (changing && picker()) clearPicker(picker());
  changing = "";
}

function fieldsOf(form, button) {
  const { csrf_token, op_id, after, target, ...fields } = Object.fromEntries(new FormData(form));
  if (button && button.name) fields[button.name] = button.value;
  if (form !== picker()) return fields;
  return changing ? { ...fields, do: "correct", target: changing } : { ...fields, do: "hand" };
}

// Null for a hand that the rules do not offer.
function wordsFor(fields) {
  if (WORDS[fields.do]) return WORDS[fields.do];
  const old = standing().lines.find((line) => line.id === changing);
  if (fields.strike) return `Removed “${old.text}”`;
  const choice = choiceFor(state, fields);
  return choice && (old ? `Changed “${old.text}” to “${choice.text}”` : choice.text);
}

// A shaky finger must not undo two hands, or confirm with the tap that entered the last one.
function isDoubleTap() {
  if (!tap || !enteringTap || tap === enteringTap) return false;
  const distance = Math.hypot(tap.clientX - enteringTap.clientX, tap.clientY - enteringTap.clientY);
  return tap.detail > 0 && distance < DOUBLE_TAP_PX && tap.timeStamp - enteringTap.timeStamp < DOUBLE_TAP_MS;
}

function submit(event) {
  const form = event.target;
  if (!form.matches("[data-entry]")) return;
  event.preventDefault();
  const fields = fieldsOf(form, event.submitter || (tap && tap.target.closest("button")));
  const text = wordsFor(fields);
  one("[data-not-a-choice]").hidden = Boolean(text);
  if (!text || (!fields.maker && isDoubleTap())) return;
  enteringTap = tap;
  changing = "";
  clearPicker(picker());
  enter(fields, text);
  const score = [...region.querySelectorAll(".score > div")].map((side) => side.textContent.trim());
  setText("#announcer", `${text}. ${score.join(". ")}`);
}

function click(event) {
  tap = event;
  const hand = event.target.closest(".hand-list button");
  if (hand && !isDoubleTap()) startChanging(hand.value);
  if (event.target.closest("[data-take-over]")) takeOver();
  if (event.target.closest("[data-leave]")) {
    event.preventDefault();
    stopChanging();
    show();
  }
}

function choose({ target }) {
  const button = target.closest("[data-resolve]");
  if (!button || !isReadyToCompare()) return;
  resolve(button.dataset.resolve, state, unsent());
  recordsKnown = state.records.length;
  show();
  outbox.flush();
}

// `at` is when the laptop sent it.
function readState(at) {
  state = JSON.parse(region.dataset.state);
  bellAt = state.secondsToBell === null ? Infinity : at + state.secondsToBell * 1000;
}

function swapped() {
  readState(Date.now());
  outbox.useToken(region.dataset.csrf);
  offlineCopy.keep(region, Date.now());
  // A picker drawn afresh, as after a swap, knows nothing of the hand that was being changed.
  if (picker() && !one("[data-changing]").textContent) changing = "";
  show();
}

// Reloading would lose the page, and with it the list of what waits.
function refused(event) {
  event.preventDefault();
  try {
    refusal = JSON.parse(event.detail.text).error || null;
  } catch {
    refusal = null;
  }
  show();
}

function current({ detail }) {
  currentAt = detail.asked;
  refusal = null;
  // The code works again, as when an event is taken out of the bin.
  const shutOut = unsent().find((entry) => entry.stuck && outbox.unreachable(entry) && entry.stuck.at < currentAt);
  if (shutOut) {
    outbox.put({ ...shutOut, stuck: null });
    outbox.flush();
  }
  show();
  offlineCopy.cacheEmptyPages(url);
}

function sent({ detail }) {
  show();
  if (detail.outcome !== "failed") pollNow();
}

// What was entered under this table's old code goes on under its new one.
function adoptEntries() {
  for (const entry of outbox.entries()) {
    const moved = url.replace(/\d+$/, entry.round);
    if (entry.saved && entry.url !== url) outbox.remove(entry);
    else if (entry.table === state.table && moved !== entry.url) outbox.put({ ...entry, url: moved, stuck: null });
  }
}

// `copiedAt` is given when the page is the phone's own copy.
function start(copiedAt) {
  region = one("#game");
  url = region.dataset.live;
  readState(copiedAt || Date.now());
  currentAt = copiedAt ? 0 : Date.now() - performance.now();
  recordsKnown = state.records.length;
  document.documentElement.dataset.outbox = "";
  if (!copiedAt) {
    adoptEntries();
    offlineCopy.keep(region, Date.now());
    offlineCopy.cacheEmptyPages(url);
  }
  region.addEventListener("click", click);
  region.addEventListener("submit", submit);
  region.addEventListener("live:swap", swapped);
  one("#stuck").addEventListener("click", choose);
  document.addEventListener("live:refused", refused);
  document.addEventListener("live:current", current);
  document.addEventListener("outbox:sent", sent);
  window.addEventListener("storage", show);
  setInterval(() => Date.now() >= bellAt && partsShown.picking && !partsShown.timeUp && show(), 500);
  outbox.useToken(region.dataset.csrf);
  show();
  if (picker()) startChanging(picker().elements.target.value);
  startSending();
  if (copiedAt || isStuck()) pollNow();
}

// In a frame this is an empty page on its way into the cache.
if (window === window.top && outbox.isAvailable()) {
  if (one("[data-offline-copy]")) offlineCopy.restore(one("#game")).then((copiedAt) => copiedAt && start(copiedAt));
  else start();
}
