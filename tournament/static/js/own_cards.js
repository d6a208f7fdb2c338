// Types players' cards by keyboard alone. Each is sent in the background, so the next can begin.
import { explainRefusal } from "./refusal.js";
import { element, isShortcut, pageOf, pause, pollNow } from "./shared.js";

const PATIENCE_MS = 30000;
const RETRY_MS = 3000;
const RECEIPTS_SHOWN = 3;
const NEXT_KEYS = ["Enter", " ", "+"];

const form = document.getElementById("own-card");
const boxes = [...form.querySelectorAll(".box input")];
const rounds = boxes.filter((box) => box.name === "round");
const { number, total } = form.elements;
const whose = document.getElementById("whose");
const unsaved = document.getElementById("unsaved");
const receipts = document.getElementById("card-receipts");
const firstId = form.elements.op_id.value;
let sent = 0;
let sending = Promise.resolve();
let waiting = 0;

function go(box) {
  box.focus();
  box.select();
}

function holder() {
  const holders = JSON.parse(document.getElementById("checks").dataset.holders);
  return holders[Number(number.value.replace("#", ""))];
}

function showWhose() {
  const [name, typed, idle = []] = holder() || [];
  const unknown = number.value && `There is no card ${number.value}.`;
  whose.textContent = name ? name + (typed ? ": already typed, and this replaces it" : "") : unknown;
  whose.classList.toggle("unusual", !name || typed);
  rounds.forEach((box, index) => (box.placeholder = idle.includes(index + 1) ? "out" : ""));
}

function fill(values) {
  boxes.forEach((box, index) => (box.value = values[index] || ""));
  showWhose();
  go(number);
}

const isEmpty = () => boxes.every((box) => !box.value);

async function post(body) {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  try {
    const reply = await fetch(form.action, { method: "POST", body, signal, headers: { "X-Card": "1" } });
    if (reply.status >= 500) return null;
    if (reply.headers.get("Content-Type")?.includes("json")) return await reply.json();
    const { why, message = "Send it again." } = await explainRefusal(await pageOf(reply));
    const advice = why === "signed-out" ? "You were signed out. Sign in again in a new tab." : message;
    return { problem: `Card ${body.get("number")} is not saved. ${advice}` };
  } catch {
    return null;
  }
}

function showSaved({ saved, questions }) {
  receipts.prepend(element("li", {}, saved, ...questions.map((text) => element("b", {}, text))));
  receipts.children[RECEIPTS_SHOWN]?.remove();
  pollNow();
}

// The figures stay on the page until they are put back into the boxes.
function showRefused(problem, values) {
  const again = element("button", { type: "button", className: "btn" }, "Fix it");
  const line = element("li", {}, `${problem} You typed: ${values.filter(Boolean).join(" ")}`, again);
  again.addEventListener("click", () => {
    const begun = !isEmpty() && boxes.map((box) => box.value);
    line.remove();
    fill(values);
    if (begun) showRefused(`Card ${begun[0]} is not saved yet.`, begun);
  });
  unsaved.append(line);
}

async function deliver(body, values) {
  const note = element("li", {}, `Card ${values[0]} is waiting, because Headtable does not answer. Keep this page open.`);
  let answer;
  while (!(answer = await post(body))) {
    unsaved.append(note);
    await pause(RETRY_MS);
  }
  note.remove();
  waiting -= 1;
  if (answer.saved) showSaved(answer);
  else showRefused(answer.problem, values);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!holder()) return go(number);
  const values = boxes.map((box) => box.value);
  const body = new FormData(form);
  body.set("op_id", `${firstId}-${++sent}`);
  waiting += 1;
  sending = sending.then(() => deliver(body, values));
  form.querySelector(".notice")?.remove();
  document.getElementById("take-back")?.remove();
  fill([]);
});

form.addEventListener("keydown", (event) => {
  const box = event.target;
  const at = boxes.indexOf(box);
  if (at < 0 || isShortcut(event)) return;
  const isRound = rounds.includes(box);
  if (event.key === "-" && isRound) {
    box.value = "-";
    go(boxes[at + 1]);
  } else if (event.key === "Backspace" && !box.value && at > 0) {
    go(boxes[at - 1]);
  } else if (!NEXT_KEYS.includes(event.key)) {
    return;
  } else if (box === number && !holder()) {
    go(number);
  } else if (isRound && !box.value && !box.placeholder) {
    go(total);
  } else if (boxes[at + 1]) {
    go(boxes[at + 1]);
  } else {
    form.requestSubmit();
  }
  event.preventDefault();
});

number.addEventListener("input", showWhose);
window.addEventListener("beforeunload", (event) => {
  if (waiting || unsaved.children.length) event.preventDefault();
});
showWhose();
