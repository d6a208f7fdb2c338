// When the laptop refuses what waited on this phone, a person sees both versions and chooses.
import { counted, element, fill, listItems, newId } from "../shared.js";
import { agrees, lineUp } from "./line_up.js";
import * as outbox from "./outbox.js";
import { fieldsFor, project, seenBefore } from "./projection.js";

const OVERTAKEN = ["stale", "other_phone"];
const TAKE_OVER = { fields: { do: "take_over" }, text: "Took over the scoring" };

const isTakeOver = (entry) => entry.fields.do === "take_over";

function compare(state, waiting) {
  const theirs = project(state, []);
  const mine = project(state, waiting).lines;
  const rows = lineUp(theirs.lines, mine);
  const isNew = (line) => waiting.some((entry) => entry.id === line.id);
  const missing = rows.filter((row) => !row.theirs && isNew(row.mine)).map((row) => row.mine);
  return { theirs, rows, missing, entered: mine.filter(isNew) };
}

// Puts `again` in the place of what waited, after the laptop's last record.
function resend(state, waiting, again) {
  const { table, round, name, url } = waiting[0];
  const scores = again.some((entry) => !entry.fields.hold) && !again.some(isTakeOver);
  const takeOver = scores && state.keeper && state.keeper !== outbox.thisPhone() ? [TAKE_OVER] : [];
  let after = state.last;
  for (const { id = newId(), at = Date.now(), fields, text } of [...takeOver, ...again]) {
    outbox.add({ id, table, round, name, url, at, fields: { ...fields, after }, text });
    after = id;
  }
  waiting.filter((entry) => !again.some(({ id }) => id === entry.id)).forEach(outbox.remove);
}

// There is nothing to ask if one of the two phones has only taken over. Answers whether that was so.
export function resolveIfPlain(state, waiting) {
  const [first] = waiting;
  if (!OVERTAKEN.includes(first.stuck.code)) return false;
  const unseen = state.records.slice(seenBefore(state, first).length);
  const plain = waiting.every(isTakeOver) || (unseen.length > 0 && unseen.every((record) => record.do === "note"));
  if (plain) resend(state, waiting, waiting);
  return plain;
}

export function resolve(choice, state, waiting) {
  const { rows, missing, entered } = compare(state, waiting);
  const enter = (line, more) => ({
    at: (waiting.find((entry) => entry.id === line.id) || {}).at,
    fields: { do: "hand", ...fieldsFor(state, line.key), ...more },
    text: line.text,
  });
  const strike = (line) => ({ fields: { do: "correct", target: line.id, strike: "yes" }, text: `Removed “${line.text}”` });
  const mend = ({ theirs, mine }) =>
    !mine ? strike(theirs) : enter(mine, theirs && { do: "correct", target: theirs.id });
  const again = {
    theirs: () => [],
    missing: () => missing.map((line) => enter(line)),
    both: () => entered.map((line) => enter(line)),
    mine: () => rows.filter((row) => !agrees(row)).sort((one, other) => !other.mine - !one.mine).map(mend),
    anyway: () => waiting.map((entry) => ({ ...entry, fields: { ...entry.fields, players: "" } })),
    desk: () => entered.map((line) => enter(line, { hold: "yes" })),
  }[choice]();
  resend(state, waiting, again);
}

function cell(line, note) {
  const words = line ? [line.text, element("small", {}, line.points.join("–"))] : [element("em", {}, note)];
  return element("td", {}, ...words);
}

function question({ theirs, rows, missing }) {
  if (theirs.latest && theirs.latest.do === "totals") return `Already saved: ${theirs.latest.text}.`;
  if (!rows.length) return "The score has changed since you looked. Check it, and try again.";
  if (rows.every(agrees)) return "It looks as if this was entered twice. Keep what is saved, and it counts once.";
  if (!rows.every((row) => agrees(row) || missing.includes(row.mine))) return "The two lists differ. Which is right?";
  return `The saved list lacks ${counted(missing.length, "hand", "hands")} that this phone has.`;
}

// `waiting` is empty unless its first entry is stuck.
export function showClash(panel, state, waiting) {
  const appears = panel.hidden && waiting.length;
  panel.hidden = !waiting.length;
  if (panel.hidden) return;
  const { stuck } = waiting[0];
  const overtaken = OVERTAKEN.includes(stuck.code);
  const comparison = compare(state, waiting);
  const { theirs, rows, missing, entered } = comparison;
  const rivals = rows.filter((row) => row.theirs && !agrees(row));
  const mayAdd = overtaken && !state.closed && !theirs.finished;
  const offered = {
    missing: mayAdd && missing.length > 0,
    theirs: true,
    mine: overtaken && !state.closed && rivals.length > 0 && !rivals.some((row) => row.theirs.locked),
    both: mayAdd && entered.length > missing.length,
    anyway: !state.closed && stuck.code === "reseated",
    desk: entered.length > 0,
  };
  // The choice that stands out is never one that drops a hand which only this phone has.
  const nothingLost = !entered.length || (overtaken && rows.every((row) => !row.mine || agrees(row)));
  const likeliest = nothingLost ? "theirs" : offered.missing && !rivals.length ? "missing" : null;
  for (const button of panel.querySelectorAll("[data-resolve]")) {
    button.hidden = !offered[button.dataset.resolve];
    button.classList.toggle("primary", button.dataset.resolve === likeliest);
  }
  fill(panel.querySelector("[data-resolve=missing]"), `Add the ${missing.length > 1 ? `${missing.length} missing hands` : "missing hand"}`);
  fill(panel.querySelector("h2"), overtaken ? "Someone else got there first" : "This could not be saved");
  fill(panel.querySelector("[data-reason]"), overtaken ? question(comparison) : stuck.message);
  panel.querySelector("table").hidden = !overtaken || !rows.length;
  fill(panel.querySelector("tbody"), ...rows.map((row) =>
    element("tr", { className: agrees(row) ? "" : "differs" }, cell(row.theirs, "Missing"), cell(row.mine, "Not here"))));
  panel.querySelector("[data-refused]").hidden = overtaken;
  fill(panel.querySelector("[data-refused]"), ...listItems(waiting.map((entry) => entry.text)));
  if (appears) panel.focus();
}
