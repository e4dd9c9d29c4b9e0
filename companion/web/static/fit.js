// Keeps what matters in view, where a style sheet alone cannot.

const ZOOMS = [1.5, 1.3, 1.2, 1.1, 1, 0.9, 0.8];
const LEAST_HIDDEN = 12; // px
const isTooTall = (element) => element.scrollHeight > element.clientHeight + 1;
const isTooWide = (element) => element.scrollWidth > element.clientWidth + 1;

let last = {};

// Gives a screen that only watches the largest text with which the whole page is in view.
export function fitTelevision() {
  const main = document.querySelector(".watch main");
  document.documentElement.classList.toggle("television", Boolean(main));
  if (!main) return;
  for (const zoom of ZOOMS) {
    document.documentElement.style.setProperty("--zoom", zoom);
    document.body.classList.toggle("crowded", zoom < 1);
    if (!isTooTall(main) && ![...main.querySelectorAll("li, h2, .who")].some(isTooWide)) return;
  }
}

// Keeps the cursor of a list in view. Where the whole page scrolls as one, the question matters more: a new place is
// shown from its top, and after that each new question.
export function followCursor() {
  const [main, answers, cursor] = ["main", ".answers", "[aria-current=true]"].map((each) => document.querySelector(each));
  const frame = document.getElementById("frame");
  if (!frame || getComputedStyle(frame).overflowY !== "auto") {
    if (cursor !== last.cursor || answers !== last.answers) cursor?.scrollIntoView({ block: "nearest" });
  } else if (main !== last.main) {
    frame.scrollTop = 0;
  } else if (answers !== last.answers) {
    document.getElementById("sheet").scrollIntoView();
  }
  const isComplete = Boolean(document.querySelector("#enter.first"));
  // A card that has just become complete shows its last fields, which may stay empty and are easily overlooked.
  if (isComplete && !last.isComplete && answers === last.answers) {
    const needed = [...answers.querySelectorAll("[data-needed]")].at(-1);
    if (needed) answers.scrollTo({ top: needed.offsetTop + needed.offsetHeight, behavior: "smooth" });
  }
  last = { main, answers, cursor, isComplete };
  markMoreBelow();
}

// Says so while answers lie below the edge, since a list that ends on a full row looks complete.
function markMoreBelow() {
  const answers = document.querySelector(".answers");
  const hidden = answers ? answers.scrollHeight - answers.clientHeight - answers.scrollTop : 0;
  const strip = document.body.classList.contains("more-below") ? parseFloat(getComputedStyle(answers?.parentElement ?? document.body, "::after").height) || 0 : 0;
  document.body.classList.toggle("more-below", hidden - strip > LEAST_HIDDEN);
}

for (const type of ["scroll", "toggle", "resize"]) window.addEventListener(type, markMoreBelow, true);

document.addEventListener("click", ({ target }) => {
  const answers = target.matches(".more-below .ask") && target.querySelector(".answers");
  if (answers) answers.scrollBy({ top: answers.clientHeight * 0.8, behavior: "smooth" });
});
