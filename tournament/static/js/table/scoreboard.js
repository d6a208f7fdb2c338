// Draws a game as `projection.js` gives it, over what the laptop sent.
import { element, fill } from "../shared.js";
import { thisPhone } from "./outbox.js";

export function setText(selector, text) {
  const found = document.querySelector(selector);
  if (found) fill(found, text);
}

// Who entered it, where that was not this phone.
function source({ unsent, phone }) {
  if (unsent || phone === thisPhone()) return "";
  return phone === null ? "the desk" : "another phone";
}

function handRow(line, mayChange, delayed) {
  const from = source(line);
  const notes = [
    line.changed ? `Changed${from && ` by ${from}`}` : from && `From ${from}`,
    delayed && line.unsent && !line.unsent.saved && "Not saved yet",
  ].filter(Boolean);
  const words = line.text + (line.tieBreak ? ", to settle the tie" : "");
  const row = element(
    mayChange && !line.locked ? "button" : "div",
    { type: "button", value: line.id },
    element("span", {}, `${line.number || "–"}`),
    element("span", {}, words, notes.length && element("small", {}, notes.join(". "))),
    element("b", {}, line.points.join("–")),
  );
  return element("li", {}, row);
}

export function showGame(region, state, game, { pending, delayed, mayChange }) {
  const list = region.querySelector(".hand-list");
  if (!list) return;
  list.setAttribute("data-live-keep", "");
  fill(list, ...game.lines.map((line) => handRow(line, mayChange, delayed)));
  region.querySelectorAll(".score-points").forEach((cell, side) => fill(cell, `${game.score[side]}`));
  for (const badge of region.querySelectorAll("[data-barn]")) badge.hidden = pending;
  const outOf = state.ends.hands ? ` of ${state.ends.hands}` : "";
  setText("[data-progress]", game.finished ? "Final score" : `Hand ${game.hands + 1}${outOf}`);
  const from = game.latest && source(game.latest);
  setText("[data-last]", game.latest && game.latest.text + (from && ` (from ${from})`));
  const badge = region.querySelector(".pick-deals");
  for (const caller of region.querySelectorAll(".caller")) {
    const deals = caller.querySelector("input").value === game.dealer;
    if (deals && !caller.contains(badge)) caller.querySelector(".pick-face").append(badge);
    caller.classList.toggle("dealer", deals);
  }
}

export function clearPicker(form) {
  form.reset();
  for (const box of form.querySelectorAll("[type=checkbox], [name=maker]")) box.checked = false;
  for (const none of form.querySelectorAll("[type=radio][value='']")) none.checked = true;
  for (const tricks of form.querySelectorAll("select")) tricks.value = "0";
  for (const details of form.querySelectorAll("details")) details.open = false;
  form.querySelector("[data-not-a-choice]").hidden = true;
}

export function fillPicker(form, fields) {
  clearPicker(form);
  for (const control of form.querySelectorAll("select, [type=radio], [type=checkbox]")) {
    if (!(control.name in fields)) continue;
    if (control.matches("select")) control.value = fields[control.name];
    else control.checked = control.value === fields[control.name];
  }
}
