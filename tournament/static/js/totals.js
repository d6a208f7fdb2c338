// Paper totals, like a till: each card is sent in the background, so typing never waits.
// A card that raises a question comes back as a form of its own, and stays until it is answered.
// It never takes the cursor, since a typist whose eyes are on the next card would type over it.
import { explainRefusal } from "./refusal.js";
import { element, isShortcut, newId, pageOf, pollNow } from "./shared.js";

const RECEIPTS_SHOWN = 5;
const PATIENCE_MS = 30000;
const MOVES_ON = [" ", "-", "+", ",", ".", "/"];

const till = document.getElementById("till");
const questions = document.getElementById("questions");
const receipts = document.getElementById("receipts");

// The till asks for a card's table or, where one table's whole night is typed, for its round.
const keyBox = () => till.querySelector(".table-box input");
const known = () => JSON.parse(document.getElementById("tables").dataset.tables);
const boxesOf = (form) => [...form.querySelectorAll(".box:not([hidden]) input")];
const isLoner = (box) => box.name.startsWith("loners");
const isBlank = (form) => boxesOf(form).every((box) => !box.value);
const waiting = () => [...document.querySelectorAll("form[data-card]:not(#till, [hidden])")];

function goTo(control) {
  const disclosure = control.closest("details");
  if (disclosure) disclosure.open = true;
  control.focus();
  if (control.select) control.select();
}

function backToTill(from) {
  if (from.contains(document.activeElement)) goTo(keyBox().value ? till.elements.score_1 : keyBox());
}

function showNames(form) {
  const key = form.querySelector(".table-box input");
  const typed = key.value.trim();
  const table = known()[Number(typed)];
  for (const box of form.querySelectorAll(".box:not(.table-box)")) {
    const [label, input] = box.children;
    const names = table && (isLoner(input) ? table.seats : table.sides);
    const name = names && names[input.name.split("_")[1] - 1];
    label.textContent = name || label.dataset.label;
    box.hidden = Boolean(table) && !name && !input.value;
  }
  const remark = form.querySelector("[data-remark]");
  if (!remark) return;
  if (table) remark.textContent = table.saved && `This ${key.name} already has a score: ${table.saved}.`;
  else remark.textContent = typed && `There is no ${key.name} ${typed} here.`;
}

function goToNextRound(typed) {
  const next = Object.keys(known()).find((round) => Number(round) > Number(typed));
  keyBox().value = next || "";
  showNames(till);
  (next ? till.elements.score_1 : document.getElementById("next-table")).focus();
}

// The card leaves the till at once, and a copy of it waits out of sight for the answer.
function takeFromTill() {
  const copy = till.cloneNode(true);
  copy.removeAttribute("id");
  copy.classList.add("question");
  for (const part of copy.querySelectorAll(".keys, [data-remark]")) part.remove();
  questions.append(copy);
  const typed = keyBox().value;
  till.reset();
  till.elements.op_id.value = newId();
  showNames(till);
  if (till.elements.sheet) goToNextRound(typed);
  else goTo(keyBox());
  return copy;
}

// Answers with what to show in the card's place, or else with why it was not taken.
async function post(address, body) {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  try {
    const reply = await fetch(address, { method: "POST", body, headers: { "X-Card": "1" }, signal });
    const page = await pageOf(reply);
    const answer = page.querySelector("body > :is([data-card], [data-question], [data-receipt])");
    return answer ? { answer } : await explainRefusal(page, signal);
  } catch {
    return { why: "unreached" };
  }
}

function showUnsent(form, why, message) {
  form.querySelector("[data-unsent]")?.remove();
  form.prepend(document.getElementById("unsent").content.cloneNode(true));
  for (const line of form.querySelectorAll("[data-why]")) {
    if (line.dataset.why !== why) line.remove();
    else if (message) line.textContent = message;
  }
  form.hidden = false;
}

// A question about what a card would overturn is the same on every page, so it gets its keys here.
function answerLikeACard(question, form) {
  question.classList.add("question");
  Object.assign(question.dataset, { card: "", round: form.dataset.round });
  question.querySelectorAll(".actions > *").forEach((option, index) => {
    option.dataset.key = option.matches("a") ? "x" : "abcd"[index];
    option.prepend(element("kbd", {}, option.dataset.key.toUpperCase()));
  });
}

function showAnswer(form, answer) {
  if (answer.matches("form")) {
    if (answer.matches("[data-question]")) answerLikeACard(answer, form);
    form.replaceWith(answer);
    return;
  }
  form.remove();
  receipts.prepend(answer);
  for (const old of [...receipts.children].slice(RECEIPTS_SHOWN)) old.remove();
  document.getElementById("announcer").textContent = answer.textContent.trim();
  if (answer.dataset.seenAt && till.elements.seen_at) till.elements.seen_at.value = answer.dataset.seenAt;
}

const gameOf = (form, fields = new FormData(form)) =>
  `${Number(fields.get("round") || form.dataset.round)} ${Number(fields.get("table"))}`;

// Typing a table's card again answers whatever was being asked about it.
function dropEarlierQuestions(form, body) {
  if (!form.matches(".till")) return;
  for (const earlier of waiting()) {
    const isBefore = earlier.compareDocumentPosition(form) & Node.DOCUMENT_POSITION_FOLLOWING;
    if (isBefore && gameOf(earlier) === gameOf(form, body)) {
      backToTill(earlier);
      earlier.remove();
    }
  }
}

async function send(event) {
  const { target, submitter } = event;
  if (!target.matches("[data-card]") || target.elements.next) return;
  event.preventDefault();
  if (target === till && isBlank(till)) return;
  const body = new URLSearchParams(new FormData(target));
  if (submitter && submitter.name) body.set(submitter.name, submitter.value);
  const form = target === till ? takeFromTill() : target;
  backToTill(form);
  form.hidden = true;
  const { answer, why, message } = await post(form.action, body);
  if (answer) {
    dropEarlierQuestions(form, body);
    showAnswer(form, answer);
  } else showUnsent(form, why, message);
  waiting()[0]?.scrollIntoView({ block: "nearest" });
  pollNow();
}

function stepThrough(event, form) {
  const boxes = boxesOf(form);
  const later = boxes.slice(boxes.indexOf(event.target) + 1);
  let next;
  if (event.key === "Enter") next = later.find((box) => !isLoner(box) && !box.value);
  else if (MOVES_ON.includes(event.key)) next = later.find((box) => !box.closest("details:not([open])"));
  else if (event.key.toLowerCase() === "l") next = boxes.find(isLoner);
  if (next || MOVES_ON.includes(event.key)) event.preventDefault();
  if (next && (event.target.value || isLoner(next))) goTo(next);
}

function answerByKey(event, form) {
  const question = form === till ? waiting()[0] : form;
  // Esc never reaches beyond the form that has the cursor.
  const key = event.key === "Escape" && form !== till ? "x" : event.key.toLowerCase();
  const option = question?.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (!option || (event.target.name === "why" && event.key !== "Escape")) return false;
  event.preventDefault();
  if (option.matches("input")) goTo(option);
  else option.click();
  return true;
}

function clearTill() {
  for (const box of boxesOf(till)) box.value = "";
  showNames(till);
  goTo(keyBox());
}

function onKey(event) {
  const form = event.target.closest("form[data-card]");
  if (!form || isShortcut(event)) return;
  if (form === till && event.key === "Escape") clearTill();
  else if (!answerByKey(event, form) && event.target.matches(".box input")) stepThrough(event, form);
}

function onClick(event) {
  const option = event.target.closest("[data-fix], a[data-key]");
  if (!option) return;
  const form = option.closest("form");
  if (option.matches("[data-fix]")) {
    goTo(form.querySelector(".box [autofocus]") || form.elements.score_1);
  } else if (!form.elements.next) {
    event.preventDefault();
    backToTill(form);
    form.remove();
  }
}

// The names that the page holds are no use to a question that is about another round.
function onInput({ target }) {
  const form = target.closest("form[data-card]");
  if (form && target.matches(".table-box input") && (form === till || !form.elements.round)) showNames(form);
}

if (till) {
  document.addEventListener("submit", send);
  document.addEventListener("keydown", onKey);
  document.addEventListener("click", onClick);
  document.addEventListener("input", onInput);
  showNames(till);
  window.addEventListener("beforeunload", (event) => questions.children.length && event.preventDefault());
}
