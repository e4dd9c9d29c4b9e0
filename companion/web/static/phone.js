// Shows the laptop's views, and turns taps into replies. It knows no rule, and shows nothing as booked by itself.

import { announce } from "./announce.js";
import { catchBack, keepBackReady } from "./back.js";
import { setClock } from "./clock.js";
import { handOver, handOverNew, sendPicked } from "./files.js";
import { fitTelevision, followCursor } from "./fit.js";
import { connect, lookAwayFrom, send } from "./link.js";
import { bookmark, noteDraft, noteReply, noteView, restoreDraft, retrace } from "./memory.js";
import { press, showSum, typedIn } from "./pad.js";
import { patch } from "./patch.js";

const DOUBLE_TAP_MS = 400;
const REACTION_MS = 1200;
const MISHAP_MS = 6000;
const page = document.body;
const byId = (id) => document.getElementById(id);
const allParts = () => [...document.querySelectorAll("[data-part]")];
const isInView = (part) => getComputedStyle(part).display !== "none";
const openQuestion = () => document.querySelector(".ask:not(.waits) #prompt")?.textContent;

let shown = { life: "", count: 0, question: "" };
let questionAtPress = null;
let replies = Promise.resolve();
let waiting = 0;
let shieldTimer = 0;
let holdTimer = 0;
let mishapTimer = 0;
const last = { asked: null, hidden: "" };

function show(view) {
  if (view.version !== page.dataset.version) return location.reload();
  if (view.life === shown.life && view.count <= shown.count) return false;
  const hadFocus = document.activeElement !== page;
  const field = document.querySelector("[name=text]");
  const asked = openQuestion();
  const isFirst = !shown.life;
  const isAnswer = waiting > 0;
  noteDraft();
  shown = view;
  const wasInView = new Map(allParts().map((part) => [part, isInView(part)])); // afterwards, asking would restyle the page
  patch(byId("view"), view.html);
  setClock();
  fillParts((part) => wasInView.get(part) ?? isInView(part));
  if (asked && !waiting && asked !== openQuestion()) holdAnswers();
  if (field?.value && !field.isConnected && !waiting) sayMishap(`“${field.value}” is not entered: the question has changed.`);
  restore();
  if (isFirst) returnToQuestion();
  else noteView();
  if (!isFirst && !field?.isConnected) restoreField();
  handOverNew(sayMishap);
  requestAnimationFrame(() => setTimeout(announce, 0, { life: view.life, hadFocus, isAnswer })); // it is painted first
  return true;
}

// A pane that is out of view is not sent. When it comes into view it is asked for, and shows what it last had till then.
function fillParts(isWanted = isInView) {
  if (!shown.life) return;
  const wanted = allParts().filter(isWanted);
  const sent = wanted.filter((part) => part.dataset.part in shown.parts);
  for (const part of sent) patch(part, shown.parts[part.dataset.part]);
  const hidden = allParts().filter((part) => part.id !== "menu" && !wanted.includes(part)).map((part) => part.dataset.part);
  const told = `${shown.life} ${hidden}`;
  if (told !== last.hidden || sent.length < wanted.length) lookAwayFrom(hidden);
  last.hidden = told;
}

function returnToQuestion() {
  const give = (reply) => deliver(shown.question, reply);
  answer(() => retrace(give).then(noteView).then(restoreField));
}

function restoreField() {
  if (!restoreDraft()) return;
  showSum(document.querySelector("[name=text]"));
  if (document.querySelector(".pad.spare")) page.classList.add("shows-pad");
}

// Once no reply is on its way, a slider stands where the view has it, wherever it was dragged to.
function resetSliders() {
  if (!waiting) for (const slider of document.querySelectorAll("[type=range]")) slider.value = slider.defaultValue;
}

// Puts back what is the person's own, and no part of a view.
function restore() {
  for (const tab of document.querySelectorAll("[data-tab]")) {
    tab.setAttribute("aria-pressed", tab.dataset.tab === page.dataset.shows);
  }
  const asked = document.querySelector(".answers");
  if (asked !== last.asked) page.classList.remove("shows-pad");
  last.asked = asked;
  const field = document.querySelector("[name=text]");
  if (field) showSum(field);
  resetSliders();
  fitTelevision();
  requestAnimationFrame(followCursor);
  keepBackReady();
}

function sayTrouble(trouble) {
  byId("trouble").textContent = trouble;
  if (!trouble) fillParts(); // a pane may have come into view meanwhile
  page.classList.toggle("cut-off", Boolean(trouble));
  keepBackReady();
}

function sayMishap(mishap) {
  byId("mishap").textContent = mishap;
  clearTimeout(mishapTimer);
  mishapTimer = setTimeout(() => (byId("mishap").textContent = ""), MISHAP_MS);
}

// Gives "" or what went wrong.
async function deliver(question, reply) {
  if (reply.files) return sendPicked(question, reply);
  const before = bookmark();
  const mishap = await send(question, reply);
  if (!mishap && question !== shown.question) noteReply(before, reply);
  return mishap;
}

// Replies go one at a time. `make` gives the question and the reply once it is this one's turn, if any.
function answer(make, pressed, then) {
  waiting += 1;
  page.dataset.busy = "";
  pressed?.classList.add("pending");
  replies = replies
    .then(make)
    .then((made) => (made ? deliver(...made) : ""))
    .then((mishap) => {
      sayMishap(mishap);
      if (!mishap) then?.();
    })
    .finally(() => {
      pressed?.classList.remove("pending");
      waiting -= 1;
      if (!waiting) delete page.dataset.busy;
      resetSliders();
    });
}

// The next question can be there before the second half of a double tap, which must not answer it.
function shield(event) {
  if (!event.detail) return; // it came from a keyboard
  const cover = byId("shield");
  Object.assign(cover.style, { left: `${event.clientX}px`, top: `${event.clientY}px` });
  cover.hidden = false;
  clearTimeout(shieldTimer);
  shieldTimer = setTimeout(() => (cover.hidden = true), DOUBLE_TAP_MS);
}

// Another device has answered the question that was here. A finger that is on its way to it must not answer the next.
function holdAnswers() {
  page.classList.add("just-changed");
  clearTimeout(holdTimer);
  holdTimer = setTimeout(() => page.classList.remove("just-changed"), REACTION_MS);
}

function submit(form, pressed, question) {
  const field = form.elements.text;
  const text = typedIn(field);
  if (!text.trim() && !form.dataset.ifEmpty) return field.focus();
  const reply = text.trim() ? { text } : JSON.parse(form.dataset.ifEmpty);
  const asked = () => ("search" in form.dataset ? shown.question : question);
  answer(() => [asked(), reply], pressed, () => {
    if (!("search" in form.dataset) && !("refused" in form.dataset)) field.value = "";
    showSum(field);
  });
}

// A figure or a name that is typed, and is booked first when another cell or page is picked.
function keptForm() {
  const form = document.querySelector("form[data-kept]");
  return form && typedIn(form.elements.text).trim() ? form : null;
}

// What only changes this page's own view.
function look({ tab, opens }) {
  if (tab) {
    page.dataset.shows = tab;
    fillParts();
    restore();
  } else if (opens === "pad") {
    page.classList.toggle("shows-pad");
  } else {
    patch(byId("menu"), shown.parts.menu);
    byId("menu").showModal();
  }
  keepBackReady();
}

// While a figure is on its way, its pad takes nothing: what was typed would be for a question that nobody has seen.
function isLocked(form) {
  return waiting > 0 && !("search" in form.dataset);
}

function pressInForm(button, event, question) {
  event.preventDefault();
  if (isLocked(button.form)) return;
  if (button.type !== "submit") return press(button);
  shield(event);
  submit(button.form, button, question);
}

// Each tap on a stepper counts, from the figure that the tap before it has left.
function pressReply(button, event, question) {
  const repeats = "repeats" in button.dataset;
  const pressed = button.dataset.reply;
  const reply = () => JSON.parse(repeats ? button.dataset.reply : pressed);
  if (!repeats) shield(event);
  if (keptForm() && !waiting && !button.matches("#undo, #leave, #bar *, [data-drops-figure]")) {
    submit(keptForm(), button, question);
    answer(() => !document.querySelector(".in-form:not(.has-card), [data-refused]") && [shown.question, reply()], button);
  } else {
    answer(() => [repeats ? shown.question : question, reply()], button);
  }
}

function tap(button, event) {
  const question = (event.detail && questionAtPress) || shown.question;
  if (button.dataset.tab || button.dataset.opens) look(button.dataset);
  else if (button.dataset.file) handOver(button.dataset.file, sayMishap);
  else if (button.form) pressInForm(button, event, question);
  else if (button.dataset.reply) pressReply(button, event, question);
}

// A page that has lost the laptop can take no step, and must not hold on to the person.
function canGoBack() {
  return Boolean(document.querySelector("#menu[open], .shows-pad, body:not(.cut-off) :is(#back, #leave)"));
}

// Each of several quick presses is for the question that the press before it has led to.
function goBack() {
  if (byId("menu")?.open) byId("menu").close();
  else if (page.classList.contains("shows-pad")) page.classList.remove("shows-pad");
  else answer(() => canGoBack() && [shown.question, { back: true }]);
}

// An answer belongs to the question that was there when the finger came down.
page.addEventListener("pointerdown", () => (questionAtPress = shown.question));

page.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (event.target.id === "menu" || event.target.closest("#menu :is(button, a)")) byId("menu").close();
  if (button) tap(button, event);
});

page.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!isLocked(event.target)) submit(event.target, null, shown.question);
});

page.addEventListener("input", ({ target }) => {
  if (target.type === "file") return answer(() => [shown.question, target], target.parentElement);
  if (target.type === "range") return answer(() => [shown.question, { write: [Number(target.dataset.row), 0, target.value] }]);
  showSum(target);
  if ("search" in target.form.dataset) answer(() => [shown.question, { search: target.value }]);
});

page.addEventListener("close", keepBackReady, true);

window.addEventListener("resize", () => {
  fillParts();
  fitTelevision();
});

page.addEventListener("touchstart", () => {}, { passive: true }); // iOS shows a button as pressed only then

catchBack(canGoBack, goBack);
connect(show, sayTrouble);
