// Looks for a new version, and changes to it between games: at a tap on the home page, unseen once the app is put
// away there, or when the user comes back after a long time.

import { isAtHome, isBetweenGames, onMove } from "./whereabouts.js";

const LOOK_EVERY_MS = 60 * 60 * 1000;
const LONG_AWAY_MS = 60 * 60 * 1000;
const byId = (id) => document.getElementById(id);
const workers = navigator.serviceWorker;
const site = new URL("..", import.meta.url).href;

let registration = null;
let isReplaced = false; // a newer service worker has taken over, so a reload brings its version
let isDue = false;
let hiddenAt = Infinity;

// A reload would lose any moves that the browser has not stored.
const isReady = () => (isReplaced || Boolean(registration.waiting)) && !byId("unsaved");
const isUnwatched = () => document.hidden && isAtHome() && !document.querySelector("dialog[open]");

function offerOrChange() {
  byId("update").hidden = !isReady();
  isDue &&= isBetweenGames();
  if (!isReady() || "busy" in document.body.dataset || !(isDue || isUnwatched())) return;
  if (registration.waiting) registration.waiting.postMessage({ takeOver: true });
  else location.reload();
}

function look() {
  if (!document.hidden) registration.update().catch(() => {}); // there may be no network
}

function onHiddenOrShown() {
  isDue ||= isReady() && Date.now() - hiddenAt > LONG_AWAY_MS;
  hiddenAt = document.hidden ? Date.now() : Infinity;
  offerOrChange();
  look();
}

function follow() {
  const watchDownload = () => registration.installing?.addEventListener("statechange", offerOrChange);
  watchDownload();
  registration.addEventListener("updatefound", watchDownload);
  workers.addEventListener("controllerchange", () => {
    isReplaced = true;
    offerOrChange();
  });
  byId("update").querySelector("button").addEventListener("click", () => {
    isDue = true;
    offerOrChange();
  });
  onMove(offerOrChange);
  document.addEventListener("visibilitychange", onHiddenOrShown);
  window.addEventListener("online", look);
  setInterval(look, LOOK_EVERY_MS);
  registration.active.postMessage({ started: document.body.dataset.version });
}

onMove(() => {
  byId("notices").hidden = !isAtHome();
  document.documentElement.classList.toggle("has-notices", isAtHome());
});

Promise.resolve(workers?.getRegistration(site))
  .catch(() => null)
  .then((found) => {
    registration = found;
    if (found?.active && found.scope === site) follow();
    else byId("online-only").hidden = false;
  });
