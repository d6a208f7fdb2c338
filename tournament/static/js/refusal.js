// For the desk's pages that send cards in the background.
import { pageOf } from "./shared.js";

// They hold cards that are not saved yet, and a typist may not look up, so they never reload.
document.addEventListener("live:refused", (event) => event.preventDefault());

// Why a card got an error page. If the cookie has gone, the next try needs the new one's token.
export async function explainRefusal(errorPage, signal) {
  const again = await pageOf(await fetch(location.href, { cache: "no-store", signal }));
  const token = again.querySelector("[name=csrf_token]");
  if (token) for (const each of document.getElementsByName("csrf_token")) each.value = token.value;
  if (again.querySelector("[type=password]")) return { why: "signed-out" };
  return { why: "refused", message: errorPage.querySelector("main .empty p")?.textContent };
}
