// Keeps every element with an id and `data-live` up to date by polling. See docs/style.md.
const USUAL_SECONDS = 3;
const REFUSALS = [401, 403, 404];
const PATIENCE_MS = 8000;
const MISSES_BEFORE_MARK = 2;
const etags = new Map();
const served = new WeakMap();
let timer = null;
let polling = false;
let wanted = false;
let misses = 0;
let seconds = USUAL_SECONDS;

const regions = () => [...document.querySelectorAll("[data-live][id]")];
const addressOf = (region) => region.dataset.live || location.href.split("#")[0];
const within = (node, selector) =>
  [node, ...node.querySelectorAll(selector)].filter((each) => each.matches(selector));
const fire = (target, name, detail) =>
  target.dispatchEvent(new CustomEvent(name, { bubbles: true, cancelable: true, detail }));

// The CSRF token differs in every reply, which is not a change.
const fingerprint = (region) => region.outerHTML.replace(/<input[^>]*"csrf_token"[^>]*>/g, "");

function isEdited(control) {
  if (control.matches("select")) {
    const initial = control.querySelector("[selected]") || control.options[0];
    return Boolean(initial) && !initial.selected;
  }
  if (control.matches("[type=radio], [type=checkbox]")) return control.checked !== control.defaultChecked;
  return control.value !== control.defaultValue;
}

const holdsTyping = (node) =>
  node instanceof Element && within(node, "input, textarea, select").some(isEdited);

function keyOf(node) {
  if (!(node instanceof Element)) return node.nodeName;
  const name = ["id", "action", "name"].map((attribute) => node.getAttribute(attribute));
  return `${node.nodeName} ${name}`;
}

function copyAttributes(old, fresh) {
  const isTheReaders = (name) => name === "open" && old.matches("details");
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && !isTheReaders(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !isTheReaders(name)) old.setAttribute(name, value);
  }
}

// Changes nodes in place, so that focus, scrolling and open disclosures stay as they are.
// Returns false if something was held back. A form in use is held whole: with its old hidden
// fields the server can tell that it was filled in before the change.
function morph(old, fresh) {
  if (!(old instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return true;
  }
  if (old.hasAttribute("data-live-keep")) return true;
  if (old.matches("form, input, textarea, select") && holdsTyping(old)) return false;
  copyAttributes(old, fresh);
  return morphChildren(old, fresh);
}

function morphChildren(old, fresh) {
  const unmatched = new Map();
  for (const child of [...old.childNodes].reverse()) {
    const key = keyOf(child);
    if (!unmatched.has(key)) unmatched.set(key, []);
    unmatched.get(key).push(child);
  }
  const pairs = [...fresh.childNodes].map((child) => [(unmatched.get(keyOf(child)) || []).pop(), child]);
  let whole = true;
  for (const child of [...unmatched.values()].flat()) {
    if (holdsTyping(child) && !child.hasAttribute("data-live-keep")) whole = false;
    else child.remove();
  }
  let cursor = old.firstChild;
  for (const [match, child] of pairs) {
    if (match && !morph(match, child)) whole = false;
    if (match && match === cursor) cursor = cursor.nextSibling;
    else old.insertBefore(match || document.importNode(child, true), cursor);
  }
  return whole;
}

const announcements = (region) =>
  within(region, "[data-announce]").map((each) => each.dataset.announce || each.textContent.trim());

function announce(text) {
  if (text) document.getElementById("announcer").textContent = text;
}

function swap(region, fresh) {
  const print = fingerprint(fresh);
  if (print === served.get(region)) return true;
  const said = announcements(region);
  const focused = document.activeElement;
  const whole = morph(region, fresh);
  if (focused && focused !== document.activeElement) focused.focus({ preventScroll: true });
  served.set(region, whole ? print : null);
  announce(announcements(region).filter((text) => !said.includes(text)).join(" "));
  fire(region, "live:swap");
  return whole;
}

// Loading the page again shows the server's reason. A page that has more to keep cancels that.
function refused(text) {
  if (fire(document, "live:refused", { text }) && !holdsTyping(document.body)) location.reload();
}

// Answers the seconds until this address is worth asking again, or null if it was not reached.
async function refresh(address) {
  const headers = { "X-Live": "1" };
  if (etags.get(address)) headers["If-None-Match"] = etags.get(address);
  const asked = Date.now();
  const abort = new AbortController();
  const patience = setTimeout(() => abort.abort(), PATIENCE_MS);
  try {
    const reply = await fetch(address, { headers, cache: "no-store", signal: abort.signal });
    const hint = Number(reply.headers.get("X-Poll-Seconds")) || USUAL_SECONDS;
    if (REFUSALS.includes(reply.status)) {
      etags.delete(address);
      refused(await reply.text());
    }
    if (reply.status === 304) fire(document, "live:current", { asked });
    if (reply.status !== 200) return reply.status < 500 ? hint : null;
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    let whole = true;
    for (const region of regions().filter((each) => addressOf(each) === address)) {
      const fresh = page.getElementById(region.id);
      if (fresh && !swap(region, fresh)) whole = false;
    }
    // What was held back is asked for again, until it can be shown.
    etags.set(address, whole ? reply.headers.get("ETag") : null);
    if (whole) fire(document, "live:current", { asked });
    return hint;
  } catch (error) {
    if (error.name === "TypeError" || error.name === "AbortError") return null;
    throw error;
  } finally {
    clearTimeout(patience);
  }
}

function showConnection(connected) {
  misses = connected ? 0 : misses + 1;
  const mark = document.getElementById("offline");
  if (connected && mark) {
    mark.remove();
    announce("Connected again.");
  } else if (misses >= MISSES_BEFORE_MARK && !mark) {
    const fresh = Object.assign(document.createElement("p"), {
      id: "offline",
      className: "badge warning offline",
      textContent: "Not connected. Still trying…",
    });
    document.querySelector("main").append(fresh);
    announce(fresh.textContent);
  }
}

// The jitter keeps a hall's phones from asking all at once.
function wait() {
  clearTimeout(timer);
  timer = setTimeout(poll, seconds * 1000 * (0.9 + Math.random() * 0.2));
}

async function poll() {
  wanted = polling;
  if (polling || document.hidden) return;
  polling = true;
  try {
    const addresses = [...new Set(regions().map(addressOf))];
    // An address that the page has left says nothing about what is showing now.
    for (const address of etags.keys()) if (!addresses.includes(address)) etags.delete(address);
    const hints = await Promise.all(addresses.map(refresh));
    if (!hints.length) return;
    showConnection(hints.every(Boolean));
    seconds = Math.min(...hints.map((hint) => hint || USUAL_SECONDS));
  } finally {
    polling = false;
    wait();
    if (wanted) poll();
  }
}

for (const region of regions()) served.set(region, fingerprint(region));
document.addEventListener("visibilitychange", poll);
document.addEventListener("live:refresh", poll);
window.addEventListener("online", poll);
wait();
