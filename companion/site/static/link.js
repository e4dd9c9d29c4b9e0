// The link to the app in this browser's own worker. It has the exports of the link to a laptop, and takes its place.

import { showRescue } from "./rescue.js";

const MOST_FILE_MB = 150; // the limit of a backup
const byId = (id) => document.getElementById(id);
const startWorker = (name) => new Worker(new URL(name, import.meta.url), { type: "module" });

let onView = null;
let worker = null;
let lastId = 0;
const waiting = new Map(); // what resolves each request, by its id

// Resolves to the worker's result, or to undefined if the worker is stopped first.
function request(name, ...parts) {
  if (!worker) return Promise.resolve();
  lastId += 1;
  worker.postMessage({ id: lastId, name, parts });
  return new Promise((resolve) => waiting.set(lastId, resolve));
}

function stop() {
  worker?.terminate();
  worker = null;
  for (const resolve of waiting.values()) resolve();
  waiting.clear();
  showProgress(null);
}

function fail(reason, unstored) {
  stop();
  showRescue(reason, unstored);
}

function showProgress(progress) {
  byId("slow-work").hidden = !progress;
  if (!progress) return;
  const title = byId("slow-work").querySelector("span");
  if (title.textContent !== `${progress.title}…`) title.textContent = `${progress.title}…`; // it is read aloud once
  byId("slow-work").querySelector("progress").value = progress.done / progress.total;
}

function showOtherTab() {
  stop();
  byId("view").replaceChildren(byId("other-tab").content.cloneNode(true));
  byId("take-over").addEventListener("click", ({ target }) => {
    Object.assign(target, { disabled: true, textContent: "Starting…" });
    start(true);
  });
}

function receive({ data }) {
  if (data.view) onView(JSON.parse(data.view));
  if ("progress" in data) showProgress(data.progress);
  if ("failure" in data) fail(data.failure, data.unstored);
  if (data.isElsewhere) showOtherTab();
  if (data.needsSnapshot) startWorker("snapshot-worker.js").addEventListener("error", (event) => event.preventDefault());
  waiting.get(data.id)?.(data.result);
  waiting.delete(data.id);
}

function start(takesOver) {
  worker = startWorker("worker.js");
  worker.addEventListener("message", receive);
  worker.addEventListener("error", (event) => {
    event.preventDefault();
    fail(event.message ?? "This browser could not load the program.");
  });
  request("start", document.body.dataset.version, takesOver);
}

export function connect(viewListener) {
  onView = viewListener;
  window.addEventListener("beforeunload", (event) => byId("unsaved") && event.preventDefault());
  start(false);
}

const mishapOf = (refusal) => (refusal ? `Not entered. ${refusal}` : "");

// Gives "" once the answer is dealt with and its view is shown, and otherwise what went wrong.
export function send(question, reply) {
  return request("tap", question, reply).then(mishapOf);
}

export async function sendFile(question, file) {
  if (file.size > MOST_FILE_MB * 1e6) return `${file.name} is larger than ${MOST_FILE_MB} MB, which is the limit.`;
  const bytes = await file.arrayBuffer().catch(() => null);
  if (!bytes) return `${file.name} cannot be read. Pick it again.`;
  return request("upload", question, file.name, bytes).then(mishapOf);
}

export function lookAwayFrom(hidden) {
  request("look", hidden);
}

export async function fetchFile(id) {
  const file = await request("download", id);
  if (!file) throw new Error("This file is no longer offered. Ask for it again.");
  return file;
}
