// Asks the server what a form would do as it is filled in, and shows the answer in the form's
// [data-preview] elements. One with a value waits for a field whose name starts with that value.
// A post with a `preview` field never changes anything.
import { element, pageOf } from "./shared.js";

const PAUSE_MS = 300;
const touched = new Set();
let timer;
let latest = 0;

function show(form, page) {
  for (const shown of form.querySelectorAll("[data-preview]")) {
    const fresh = page.getElementById(shown.id);
    if (!fresh || ![...touched].some((name) => name.startsWith(shown.dataset.preview))) continue;
    for (const open of shown.querySelectorAll("details[id][open]")) {
      page.getElementById(open.id)?.setAttribute("open", "");
    }
    if (fresh.innerHTML === shown.innerHTML) continue;
    const focused = shown.contains(document.activeElement) && document.activeElement.id;
    shown.replaceChildren(...fresh.childNodes);
    if (focused) document.getElementById(focused)?.focus();
  }
  touched.clear();
}

async function refresh(form) {
  const asked = ++latest;
  const body = new FormData(form);
  for (const file of form.querySelectorAll("[type=file]")) body.delete(file.name);
  body.set("preview", "live");
  try {
    const address = form.getAttribute("action") || location.href;
    const reply = await fetch(address, { method: "POST", body, headers: { "X-Live": "1" } });
    const page = await pageOf(reply);
    if (asked === latest) show(form, page);
  } catch {
    // The form's own button still works, and says what is wrong.
  }
}

function submitForPreview(form) {
  const button = element("button", { name: "preview", hidden: true });
  form.append(button);
  button.click();
  button.remove();
}

document.addEventListener("input", ({ target }) => {
  const { form } = target;
  if (!form || !form.querySelector("[data-preview]")) return;
  clearTimeout(timer);
  touched.add(target.name);
  latest += 1;
  if (target.type !== "file") timer = setTimeout(() => refresh(form), PAUSE_MS);
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-preview-file]") && target.files.length) submitForPreview(target.form);
});

// A button that fills in a field: data-fill="rounds" value="7".
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-fill]");
  if (!button) return;
  const field = button.form.elements[button.dataset.fill];
  field.value = button.value;
  field.focus();
  field.dispatchEvent(new Event("input", { bubbles: true }));
});
