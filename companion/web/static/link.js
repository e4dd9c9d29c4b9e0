// The link to the laptop: one stream of views down, and answers up. The rest of the script uses what is exported.

const base = location.pathname.replace(/\/$/, "");
const SILENCE_MS = 12000; // the laptop pings every five seconds
const PONG_MS = 4000;
const PONG_AFTER_VIEW_MS = 200; // the laptop is still drawing the other phones' views
const REQUEST_MS = 6000;
const RETRY_MS = [300, 700, 1500, 2500];
const REFUSED_RETRY_MS = 8000;
const LOST = "Looking for the laptop… Is Phones still on there?";

// Each load of the page is a device of its own. Plain HTTP has no randomUUID.
const phone = [...crypto.getRandomValues(new Uint8Array(12))].map((n) => n.toString(16).padStart(2, "0")).join("");
let earlier = "";
// The seat is kept in the address, where it outlasts the tab and the laptop's app.
let seat = new URLSearchParams(location.hash.slice(1)).get("seat") ?? "";
let postedAt = 0;
let listeners = null;
let stream = null;
let timer = 0;
let failures = 0;
let attempt = 0;

class Refusal extends Error {}

// The tab remembers its id for the page's next load, and a duplicate inherits it. A private window may have no storage.
function remember(id) {
  try {
    const before = sessionStorage.phone ?? "";
    if (id) sessionStorage.phone = id;
    return before;
  } catch {
    return "";
  }
}

// An earlier entry of the browser's history may hold another seat.
function showSeat() {
  const hash = seat ? `#${new URLSearchParams({ seat })}` : "";
  if (location.hash !== hash) history.replaceState(history.state, "", base + hash);
}

function take(view) {
  if (!listeners.onView(view)) return;
  seat = view.seat;
  showSeat();
}

async function post(path, body) {
  postedAt = Date.now();
  const patience = new AbortController();
  const timeout = setTimeout(() => patience.abort(), REQUEST_MS);
  try {
    const response = await fetch(`${base}/${path}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ phone, ...body }),
      signal: patience.signal,
    });
    if (!response.ok) throw new Refusal(await response.text(), { cause: response.status });
    return await response.json();
  } finally {
    clearTimeout(timeout);
  }
}

function hangUp() {
  attempt += 1;
  clearTimeout(timer);
  stream?.close();
  stream = null;
}

function tryAgain(error) {
  hangUp();
  const isRefused = error instanceof Refusal;
  if (isRefused || failures > 0) listeners.onTrouble(isRefused ? error.message : LOST);
  timer = setTimeout(join, isRefused ? REFUSED_RETRY_MS : RETRY_MS[Math.min(failures, RETRY_MS.length - 1)]);
  failures += 1;
}

function heard() {
  failures = 0;
  clearTimeout(timer);
  timer = setTimeout(tryAgain, SILENCE_MS);
}

// Without this, the laptop takes the phone to be asleep.
function pong() {
  if (stream && Date.now() - postedAt > PONG_MS) post("pong").catch(join);
}

async function join() {
  hangUp();
  if (document.hidden) return; // a browser has six connections for all of its tabs
  const own = attempt;
  let view;
  try {
    view = await post("join", { seat, earlier });
  } catch (error) {
    if (own === attempt) tryAgain(error);
    return;
  }
  remember(phone);
  earlier = "";
  if (own !== attempt) return;
  stream = new EventSource(`${base}/views?phone=${phone}`);
  stream.addEventListener("message", (event) => {
    heard();
    take(JSON.parse(event.data));
    setTimeout(pong, PONG_AFTER_VIEW_MS);
  });
  stream.addEventListener("ping", () => {
    heard();
    pong();
  });
  stream.addEventListener("error", tryAgain);
  timer = setTimeout(tryAgain, SILENCE_MS);
  listeners.onTrouble("");
  take(view);
}

// `onView` returns whether the view is the latest so far.
export function connect(onView, onTrouble) {
  earlier = remember();
  listeners = { onView, onTrouble };
  // A sleeping phone's stream dies with no error, so it is opened anew whenever the page comes back.
  document.addEventListener("visibilitychange", join);
  window.addEventListener("pageshow", (event) => event.persisted && join());
  window.addEventListener("online", join);
  window.addEventListener("pagehide", hangUp);
  window.addEventListener("popstate", showSeat);
  join();
}

// Gives "" once the laptop has dealt with the answer and its view is shown, and otherwise what went wrong.
export async function send(question, reply) {
  try {
    take(await post("tap", { question, reply }));
    return "";
  } catch (error) {
    join();
    return error instanceof Refusal ? `Not entered. ${error.message}` : "The laptop did not answer that tap.";
  }
}

// Tells the laptop which parts of the page it need not draw. Whatever fails, joining again mends.
export function lookAwayFrom(hidden) {
  post("look", { hidden }).then(take, join);
}

// Resolves to a file that the page offers, or rejects with what went wrong.
export async function fetchFile(id) {
  const response = await fetch(`${base}/file?${new URLSearchParams({ phone, id })}`).catch(() => null);
  if (!response?.ok) throw new Error(response ? await response.text() : "The laptop did not send the file.");
  const name = decodeURIComponent(response.headers.get("content-disposition").split("''")[1]);
  return new File([await response.blob()], name, { type: response.headers.get("content-type").split(";")[0] });
}
