// Small comforts for pages that already work without them. See docs/style.md.
const BUSY_MS = 4000;
const DOUBLE_TAP_MS = 700;
const deadlines = new WeakMap();

document.documentElement.classList.add("js");

// Clocks count from the seconds that the server sent, so a phone's own time may be wrong.
function tick() {
  for (const clock of document.querySelectorAll("[data-seconds-left]")) {
    const sent = clock.dataset.secondsLeft;
    let deadline = deadlines.get(clock);
    if (!deadline || deadline.sent !== sent) {
      deadline = { sent, at: Date.now() + Number(sent) * 1000 };
      deadlines.set(clock, deadline);
    }
    const left = Math.max(0, Math.ceil((deadline.at - Date.now()) / 1000));
    const digits = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    const text = left ? digits : clock.dataset.over;
    if (clock.textContent !== text) clock.textContent = text;
    clock.classList.toggle("is-over", !left);
  }
}

// The clipboard API is missing on plain HTTP, which is what a hall has.
function copy(button) {
  const holder = document.createElement("textarea");
  Object.assign(holder, { className: "sr-only", readOnly: true, value: button.dataset.copy });
  button.after(holder);
  holder.select();
  const copied = document.execCommand("copy");
  holder.remove();
  button.focus();
  const label = button.querySelector("span");
  button.dataset.label = button.dataset.label || label.textContent;
  label.textContent = copied ? "Copied" : "Could not copy";
  setTimeout(() => (label.textContent = button.dataset.label), 2000);
}

function reveal(element) {
  for (let at = element; at; at = at.parentElement) if (at.matches("details")) at.open = true;
}

document.addEventListener("click", (event) => {
  const { target } = event;
  if (target.closest("[data-inert]")) event.preventDefault();
  const copier = target.closest("[data-copy]");
  if (copier) copy(copier);
  if (target.closest("[data-print]")) window.print();
  if (target.closest("[data-back]")) history.back();
  const link = target.closest("a[href^='#']");
  if (link) reveal(document.getElementById(link.hash.slice(1)));
});

// A browser cannot point at a wrong field inside a closed disclosure.
document.addEventListener("invalid", ({ target }) => reveal(target), true);

document.addEventListener("submit", (event) => {
  const question = event.target.dataset.confirm;
  if (question && !window.confirm(question)) {
    event.preventDefault();
    event.stopPropagation();
  }
}, true);

// The second tap of a shaky finger may land on the same button of the next page.
document.addEventListener("submit", (event) => {
  if (!event.target.closest("[data-no-double-tap]")) return;
  if (Math.abs(Date.now() - sessionStorage.getItem("headtable.tapped")) < DOUBLE_TAP_MS) event.preventDefault();
  else sessionStorage.setItem("headtable.tapped", Date.now());
});

// On the window, so that a page's own handler goes first. Buttons are not disabled, which would
// drop their values; the guard lapses because a download never leaves the page.
window.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  if (form.hasAttribute("aria-busy")) return event.preventDefault();
  form.setAttribute("aria-busy", "true");
  setTimeout(() => form.removeAttribute("aria-busy"), BUSY_MS);
});

window.addEventListener("pageshow", () => {
  for (const form of document.querySelectorAll("form[aria-busy]")) form.removeAttribute("aria-busy");
});

// Hands that a captain's phone has not sent yet go from whatever page it is on.
async function sendWaitingHands() {
  if (window === window.top && storedKeys().some((key) => key.startsWith("headtable.outbox."))) {
    (await import("./table/waiting.js")).startSending();
  }
}

function storedKeys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

window.addEventListener("pageshow", sendWaitingHands);
document.addEventListener("visibilitychange", sendWaitingHands);
document.addEventListener("live:swap", tick);
setInterval(tick, 500);
tick();
const first = document.querySelector("[data-focus]");
if (first) first.focus();
