// Counts the turn clock on between two views, as `say_clock` in timing.py would. It changes one text, and tells nobody.

const ROUNDING_SECONDS = 300;
let ahead = 0; // of the laptop's clock, in ms
let timer = 0;

const twoDigits = (number) => String(number).padStart(2, "0");
const saySeconds = (seconds) => `${Math.floor(seconds / 60)}:${twoDigits(seconds % 60)}`;

function reading({ since, seconds, break_at: breakAt, ending, ends }, now) {
  if (!since) return `Paused at ${saySeconds(seconds)}`;
  if (now < since || now > breakAt) return "On a break";
  const taken = `Turn time ${saySeconds(seconds + now - since)}`;
  const end = new Date(Math.ceil(Math.max(ends, now) / ROUNDING_SECONDS) * ROUNDING_SECONDS * 1000);
  return ending ? `${taken} · ${ending} ${twoDigits(end.getHours())}:${twoDigits(end.getMinutes())}` : taken;
}

function tick() {
  const clock = document.querySelector("[data-clock]");
  clearTimeout(timer);
  if (!clock) return;
  const now = Date.now() - ahead;
  const text = reading(JSON.parse(clock.dataset.clock), Math.floor(now / 1000));
  if (clock.textContent !== text) clock.textContent = text;
  timer = setTimeout(tick, 1000 - (now % 1000));
}

// Call it after each new view, which says what time the laptop had.
export function setClock() {
  const clock = document.querySelector("[data-clock]");
  if (clock) ahead = Date.now() - clock.dataset.now * 1000;
  tick();
}
