// Turns the board's pages, rings its bell and answers its keys. The server chooses each slide:
// this changes the page's address, and live.js fetches what belongs there.
import { isShortcut, pollNow } from "./shared.js";

const IDLE_MS = 5000;
const SMALLEST_PX = 6;
const LEAST_FOR_WHOLE_WORDS = 0.7; // of its size; a longer word is broken instead
const STRIKES = [0, 0.7, 1.4];
const PARTIALS = [[880, 0.4], [1766, 0.2], [2430, 0.12], [4750, 0.04]]; // hertz, loudness
const board = document.getElementById("board");
const button = (id) => document.getElementById(id);
const isPaused = () => new URL(location.href).searchParams.has("paused");
let { slide, bell } = board.dataset;
let turnTimer = null;
let idleTimer = null;
let audio = null;

function stayAt(address, paused = isPaused()) {
  const url = new URL(address, location.href);
  if (paused) url.searchParams.set("paused", "yes");
  else url.searchParams.delete("paused");
  history.replaceState(null, "", url);
}

function waitToTurn() {
  clearTimeout(turnTimer);
  if (!isPaused()) turnTimer = setTimeout(() => go("next"), board.dataset.seconds * 1000);
}

function go(where, paused) {
  stayAt(board.dataset[where], paused);
  button("pause").textContent = isPaused() ? "Play" : "Pause";
  waitToTurn();
  pollNow();
}

function ring() {
  if (!audio) return;
  for (const delay of STRIKES) {
    for (const [frequency, loudness] of PARTIALS) {
      const at = audio.currentTime + delay;
      const tone = new OscillatorNode(audio, { frequency });
      const level = new GainNode(audio, { gain: 0 });
      level.gain.setValueAtTime(loudness, at).exponentialRampToValueAtTime(0.001, at + 2);
      tone.connect(level).connect(audio.destination);
      tone.start(at);
      tone.stop(at + 2);
    }
  }
}

// A browser allows sound only after a click or a key. The first ring is to set the volume by.
function toggleSound() {
  if (audio) audio.close();
  audio = audio ? null : new AudioContext();
  button("sound").textContent = audio ? "Turn sound off" : "Turn sound on";
  ring();
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else if (document.fullscreenEnabled) document.documentElement.requestFullscreen();
}

// The stylesheet goes by an estimate of each text's width, which a wide font can exceed.
function shrinkToFit() {
  for (const box of board.querySelectorAll(".fit")) {
    const text = box.firstElementChild;
    text.style.fontSize = "";
    let size = parseFloat(getComputedStyle(text).fontSize);
    const shrinkWhile = (tooBig, least) => {
      while (size > least && tooBig()) {
        size *= 0.95;
        text.style.fontSize = `${size}px`;
      }
    };
    text.style.overflowWrap = "normal";
    shrinkWhile(() => text.scrollWidth > box.clientWidth + 1, size * LEAST_FOR_WHOLE_WORDS);
    text.style.overflowWrap = "";
    shrinkWhile(() => text.offsetHeight > box.clientHeight + 1, SMALLEST_PX);
  }
}

function wake() {
  document.body.classList.remove("idle");
  clearTimeout(idleTimer);
  idleTimer = setTimeout(() => document.body.classList.add("idle"), IDLE_MS);
}

// Refused on plain HTTP from another computer, and on a low battery.
function keepScreenOn() {
  if (navigator.wakeLock && !document.hidden) navigator.wakeLock.request().catch(() => {});
}

const actions = {
  previous: () => go("previous"),
  next: () => go("next"),
  pause: () => go("here", !isPaused()),
  sound: toggleSound,
  "full-screen": toggleFullScreen,
};
// Page Up and Page Down are what a presenter's clicker sends.
const keys = {
  arrowleft: "previous", pageup: "previous", arrowright: "next", pagedown: "next",
  " ": "pause", s: "sound", f: "full-screen",
};

for (const [id, action] of Object.entries(actions)) button(id).addEventListener("click", action);
button("full-screen").hidden = !document.fullscreenEnabled;

document.addEventListener("keydown", (event) => {
  const action = actions[keys[event.key.toLowerCase()]];
  const pressesButton = event.key === " " && event.target.matches("button");
  if (!action || pressesButton || isShortcut(event)) return;
  event.preventDefault();
  action();
});

document.addEventListener("live:swap", () => {
  stayAt(board.dataset.here);
  if (board.dataset.slide !== slide) waitToTurn();
  if (board.dataset.bell && board.dataset.bell !== bell) ring();
  ({ slide, bell } = board.dataset);
  shrinkToFit();
});

// So that the bell comes as the clock reaches zero, and not at the next poll.
setInterval(() => board.querySelector(".clock.is-over") && pollNow(), 500);
for (const name of ["pointermove", "pointerdown"]) document.addEventListener(name, wake);
document.addEventListener("visibilitychange", keepScreenOn);
window.addEventListener("resize", shrinkToFit);
stayAt(board.dataset.here);
waitToTurn();
shrinkToFit();
keepScreenOn();
wake();
