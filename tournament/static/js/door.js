// A tick loads the door list again. This puts its box back where it was on the screen, or the next
// click would land on somebody else's.
const KEY = "headtable-door-place";

document.addEventListener("click", ({ target }) => {
  const box = target.closest(".mark");
  if (box) sessionStorage.setItem(KEY, box.getBoundingClientRect().top);
});

const top = sessionStorage.getItem(KEY);
const box = document.getElementById(location.hash.slice(1));
sessionStorage.removeItem(KEY);
if (top !== null && box) {
  box.style.scrollMarginTop = `${top}px`;
  box.scrollIntoView();
}
