// Entries wait here, in localStorage, until the laptop says that it has them.
//
// An entry is { id, order, table, round, name, url, at, fields, text }, and later:
//   tried    it may have arrived
//   failed   it is to be sent again: true if no answer came, or else the laptop's refusal
//   stuck    the refusal, and when it came; a person must choose
//   saved    when the laptop said that it has it
// Each has a key of its own, so two tabs never overwrite each other's.
import { newId } from "../shared.js";

const PREFIX = "headtable.outbox.";
const PHONE = "headtable.phone";
const PATIENCE_MS = 6000;
const RETRY_MS = 2000;
// Refusals that can pass by themselves, as when an undo elsewhere unseats this table for a moment.
const WAIT_FOR = ["not_started", "not_drawn"];
const CANNOT_SAVE = { message: "The laptop cannot save just now. Keep playing, and tell the desk." };

let token = "";
let busy = false;
let timer = null;

export function isAvailable() {
  try {
    return Boolean(thisPhone());
  } catch {
    return false;
  }
}

export function thisPhone() {
  if (!localStorage.getItem(PHONE)) localStorage.setItem(PHONE, newId());
  return localStorage.getItem(PHONE);
}

export function entries() {
  return Object.keys(localStorage)
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => JSON.parse(localStorage.getItem(key)))
    .filter(Boolean)
    .sort((one, other) => one.order - other.order);
}

export const unsent = () => entries().filter((entry) => !entry.saved);
export const put = (entry) => localStorage.setItem(PREFIX + entry.id, JSON.stringify(entry));
export const remove = (entry) => localStorage.removeItem(PREFIX + entry.id);
export const useToken = (fresh) => (token = fresh);

export function add(entry) {
  const order = Math.max(0, ...entries().map((each) => each.order)) + 1;
  put({ ...entry, order });
}

// The laptop's refusal of a game that this phone can no longer reach, if it has given one.
export function unreachable(entry) {
  const refusal = entry.stuck || entry.failed || {};
  return ["unknown_code", "not_drawn"].includes(refusal.code) ? refusal : null;
}

// Another tab may have dealt with the entry while this one was waiting for a reply.
function mark(entry, changes) {
  const stored = localStorage.getItem(PREFIX + entry.id);
  if (stored) put({ ...JSON.parse(stored), ...changes });
}

// The oldest unsent entry of each game, unless that game waits for a person.
function due() {
  const first = new Map();
  for (const entry of unsent()) if (!first.has(entry.url)) first.set(entry.url, entry);
  return [...first.values()].filter((entry) => !entry.stuck);
}

// Only the laptop's own JSON counts as an answer: a hall's Wi-Fi may reply with a sign-in page.
async function ask(url, options) {
  const abort = new AbortController();
  const patience = setTimeout(() => abort.abort(), PATIENCE_MS);
  let status = 0;
  try {
    const reply = await fetch(url, { ...options, cache: "no-store", signal: abort.signal });
    status = reply.status;
    return { ...(await reply.json()), status };
  } catch {
    return { status };
  } finally {
    clearTimeout(patience);
  }
}

function post(entry) {
  const waited = (Math.max(0, Date.now() - entry.at) / 1000).toFixed(1);
  const fields = { ...entry.fields, op_id: entry.id, phone: thisPhone(), csrf_token: token, waited };
  return ask(`${entry.url}/entries`, { method: "POST", body: new URLSearchParams(fields) });
}

// A page may have no token, and a phone that has slept may have lost the cookie that goes with it.
async function postWithToken(entry) {
  const reply = token && (await post(entry));
  if (reply && reply.status !== 400) return reply;
  const fresh = await ask(entry.url.replace(/\d+$/, "token"), { headers: { "X-Live": "1" } });
  if (!fresh.token) return fresh;
  token = fresh.token;
  return post(entry);
}

// Answers what became of the entry: "saved", "held" for the desk, "stuck" or "failed".
async function send(entry) {
  mark(entry, { tried: true });
  const { status, saved, error } = await postWithToken(entry);
  const { do: kind, hold } = entry.fields;
  // The laptop keeps a hand that comes after the game has closed. A change is for a person to see.
  if ((saved && hold) || (error && error.code === "game_closed" && kind !== "correct")) {
    remove(entry);
    return kind === "hand" ? "held" : "saved";
  }
  if (saved) {
    mark(entry, { saved: Date.now(), failed: false });
    return "saved";
  }
  if (error && status < 500 && status !== 429 && !WAIT_FOR.includes(error.code)) {
    mark(entry, { stuck: { ...error, at: Date.now() }, failed: false });
    return "stuck";
  }
  mark(entry, { failed: error || (status >= 500 ? CANNOT_SAVE : true) });
  return "failed";
}

// Sends all that is due, and fires `outbox:sent` after each try.
export async function flush() {
  if (busy) return;
  busy = true;
  clearTimeout(timer);
  const failed = new Set();
  try {
    for (;;) {
      const entry = due().find((each) => !failed.has(each.url));
      if (!entry) break;
      const outcome = await send(entry);
      if (outcome === "failed") failed.add(entry.url);
      document.dispatchEvent(new CustomEvent("outbox:sent", { detail: { entry, outcome } }));
    }
  } finally {
    busy = false;
    if (failed.size) timer = setTimeout(flush, RETRY_MS);
  }
}
