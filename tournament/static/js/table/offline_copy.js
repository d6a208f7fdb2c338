// Lets a game be opened again with no connection. Plain HTTP has no service worker, so the browser's
// own cache holds an empty page at each address that leads to the game, and localStorage its contents.
import { element, pause } from "../shared.js";

const KEY = "headtable.copies";
const COOKIE = "headtable_offline_copy";
const COPIES_KEPT = 3;
const LIFETIME_MS = 12 * 3600 * 1000;
const PATIENCE_MS = 2000;

const askForEmptyPages = (seconds) => (document.cookie = `${COOKIE}=1; path=/; max-age=${seconds}; samesite=lax`);
const copies = () => JSON.parse(localStorage.getItem(KEY) || "[]").filter((copy) => Date.now() - copy.at < LIFETIME_MS);
let caching = false;

// The sign's QR code, the game itself, the address printed on the sign, and the laptop's first page.
function waysIn(url) {
  const [, root, code] = url.match(/^(.*)\/t\/([^/]+)\/\d+$/);
  return [`${root}/t/${code}`, url, `${root}/t`, `${root}/`];
}

// Answers the serial number of the empty page that came, if one did.
function loadInFrame(address) {
  return new Promise((resolve) => {
    const frame = element("iframe", { src: address, hidden: true });
    frame.addEventListener("load", () => {
      const empty = frame.contentDocument && frame.contentDocument.getElementById("game");
      resolve(empty && empty.dataset.offlineCopy);
      frame.remove();
    });
    document.body.append(frame);
  });
}

// Chrome keeps frames in a cache apart, and WebKit opens only what a frame has cached, so both ask.
// Each empty page has its own serial number, so the same one twice shows that it was kept.
async function cache(address) {
  askForEmptyPages(30);
  await (await fetch(address)).text();
  return loadInFrame(address);
}

// Call whenever the laptop has just answered. The page's advice follows how it went.
export async function cacheEmptyPages(url) {
  if (caching) return;
  caching = true;
  try {
    const [sign, ...others] = waysIn(url);
    const serial = await cache(sign);
    for (const address of others) await cache(address);
    document.documentElement.dataset.reopens = serial && serial === (await cache(sign)) ? "yes" : "no";
  } catch {
    caching = false;
  } finally {
    askForEmptyPages(0);
  }
}

// A page that comes back from the browser's history may find its empty pages replaced.
window.addEventListener("pagehide", () => {
  if (window === window.top) askForEmptyPages(0);
  caching = false;
});

// `at` is when the laptop sent this version of the game.
export function keep(region, at) {
  const copy = { url: region.dataset.live, title: document.title, html: region.outerHTML, at };
  const others = copies().filter((each) => each.url !== copy.url);
  localStorage.setItem(KEY, JSON.stringify([copy, ...others].slice(0, COPIES_KEPT)));
}

// A hall's Wi-Fi may answer with a sign-in page of its own, which is not the laptop.
async function laptopAnswers(address) {
  const asked = fetch(address, { cache: "no-store" }).then((reply) => reply.json());
  return Promise.race([asked.catch(() => null), pause(PATIENCE_MS)]);
}

// Run by the empty page. If the laptop answers, a reload passes the cache by and gets the real page.
// If not, this fills the page from the copy, and answers when that was made.
export async function restore(empty) {
  askForEmptyPages(0);
  const copy = copies().find((each) => waysIn(each.url).includes(location.pathname));
  while (!(await laptopAnswers(empty.dataset.health))) {
    if (copy) return fill(empty, copy);
    await pause(PATIENCE_MS);
  }
  location.reload();
  return null;
}

function fill(empty, copy) {
  const region = new DOMParser().parseFromString(copy.html, "text/html").body.firstElementChild;
  for (const clock of region.querySelectorAll("[data-seconds-left]")) {
    clock.dataset.secondsLeft -= (Date.now() - copy.at) / 1000;
  }
  document.title = copy.title;
  empty.replaceWith(region);
  history.replaceState(null, "", copy.url);
  return copy.at;
}
