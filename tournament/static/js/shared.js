// What the pages' scripts share. live.js and ui.js import nothing, which saves each phone a request.

// Whatever is given as a string stays text.
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

export const listItems = (lines) => lines.map((line) => element("li", {}, line));

// What has not changed is left alone, so that it keeps the focus and a finger that is on its way down.
export function fill(parent, ...children) {
  const fresh = element(parent.tagName, {}, ...children);
  if (fresh.innerHTML !== parent.innerHTML) parent.replaceChildren(...fresh.childNodes);
}

export const counted = (count, one, many) => `${count} ${count === 1 ? one : many}`;
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
export const pollNow = () => document.dispatchEvent(new Event("live:refresh"));
export const pageOf = async (reply) => new DOMParser().parseFromString(await reply.text(), "text/html");
export const isShortcut = (event) => event.ctrlKey || event.metaKey || event.altKey;

// crypto.randomUUID is missing on plain HTTP, which is what a hall has.
export const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");
