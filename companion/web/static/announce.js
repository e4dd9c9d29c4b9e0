// Tells a screen reader what is new on the page, once, and calls the player whose turn has come.

const KEPT_MS = 10000;
const prompt = () => document.getElementById("prompt");
const heardReceipts = new Set();
let last = { cue: "", texts: new Set() };

// Each text is a new node, so that one that equals the text before it is read too.
function tell(text) {
  const line = Object.assign(document.createElement("span"), { textContent: `${text} ` });
  document.getElementById("told").append(line);
  setTimeout(() => line.remove(), KEPT_MS);
}

// A booked move's receipt has a number. Any other text is new if the view before did not have it.
function isNew(part, life) {
  if (!part.dataset.tell) return !last.texts.has(part.textContent);
  const receipt = `${life} ${part.dataset.tell} ${part.textContent}`;
  return !heardReceipts.has(receipt) && Boolean(heardReceipts.add(receipt));
}

function call(cue) {
  document.title = cue ? `▶ ${cue} · Table Companion` : "Table Companion";
  if (cue && navigator.userActivation?.hasBeenActive) navigator.vibrate?.([120, 60, 120]);
}

// If the focused element has gone, the question takes the focus, and is read for that reason.
export function announce({ life, hadFocus, isAnswer }) {
  const takesFocus = hadFocus && document.activeElement === document.body;
  if (takesFocus) prompt()?.focus({ preventScroll: true });
  const cue = document.getElementById("cue")?.textContent ?? "";
  if (cue !== last.cue) call(cue);
  const parts = [...document.querySelectorAll("#cue, [data-tell]")];
  const news = new Set(parts.filter((part) => isNew(part, life)).map((part) => part.textContent));
  const refusal = document.querySelector(".said [data-tell] .bad")?.closest("[data-tell]");
  if (isAnswer && refusal && !news.size) news.add(refusal.textContent);
  if (takesFocus) news.delete(prompt()?.textContent);
  news.forEach(tell);
  last = { cue, texts: new Set(parts.map((part) => part.textContent)) };
}
