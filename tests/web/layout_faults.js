// Puts pages that were drawn in Python on the screen, and finds what a person could not read or reach on them.

import { fitTelevision } from "./fit.js";

const SMALLEST_TEXT = 14;
const SMALLEST_TARGET = 44;
const SLACK = 1;
const CONTROLS = "button, a, input, summary";
const WORD = /[\p{sc=Latin}\p{N}]{2,}/gu;

const styleOf = (element) => getComputedStyle(element);
const named = (node) => `${(node.parentElement ?? node).className} “${node.textContent.trim().replace(/\s+/g, " ").slice(0, 30)}”`;
const scrolls = (overflow) => overflow === "auto" || overflow === "scroll";
const isForScreenReaders = (element) => styleOf(element).clipPath === "inset(50%)";
const isShown = (element) => element.checkVisibility({ visibilityProperty: true }) && !isForScreenReaders(element);

let knownBoxes = new Map();

// Returns the boxes that can be seen around an element or that clip it, from the inside out.
function boxesAround(element) {
  if (!element) return [];
  if (!knownBoxes.has(element)) {
    const { overflowX, overflowY, borderLeftWidth, backgroundColor, display, position } = styleOf(element);
    const isSeen = borderLeftWidth !== "0px" || backgroundColor !== "rgba(0, 0, 0, 0)" || element.matches("button, td");
    const boxes = element.matches("dialog") ? [] : [...boxesAround(element.parentElement)];
    if ((isSeen || overflowX !== "visible" || position === "sticky") && display !== "inline" && display !== "contents") {
      const { left, right, top, bottom } = element.getBoundingClientRect();
      const [across, down] = [scrolls(overflowX) && element.matches(":has(> table)"), scrolls(overflowY)];
      boxes.unshift({ element, left, right, top: top - element.scrollTop, bottom, across, down, isLayer: down || position === "sticky" });
    }
    knownBoxes.set(element, boxes);
  }
  return knownBoxes.get(element);
}

export function show({ html, parts, tab, opens }) {
  document.body.dataset.shows = tab;
  document.body.classList.toggle("shows-pad", opens === "pad");
  document.body.classList.add("may-be-cleared");
  document.querySelector("dialog[open]")?.close();
  const [view, opened] = [document.getElementById("view"), document.getElementById(opens)];
  view.innerHTML = opened?.content ? opened.innerHTML : html;
  for (const each of document.querySelectorAll("#notices, #install")) each.hidden = opens !== "notices";
  document.documentElement.classList.toggle("has-notices", opens === "notices");
  for (const each of document.querySelectorAll(".saving")) each.hidden = false;
  for (const part of document.querySelectorAll("[data-part]")) part.innerHTML = parts[part.dataset.part] ?? "";
  for (const each of document.querySelectorAll("[data-tab]")) each.ariaPressed = each.dataset.tab === tab;
  if (opens) document.querySelectorAll("details").forEach((each) => Object.assign(each, { name: "", open: true }));
  document.getElementById(opens)?.showModal?.();
  fitTelevision();
}

const range = new Range(); // the browser would keep each new one up to date

function rectsOf(node, start, end) {
  range.setStart(node, start);
  range.setEnd(node, end);
  return [...range.getClientRects()].filter((rect) => rect.width > 0);
}

// Each line is cut down to the height of its letters, since a font's own box reaches into the lines around it.
function textsIn(scope) {
  const texts = [];
  const walker = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const parent = node.parentElement;
    if (!node.data.trim() || !isShown(parent)) continue;
    const size = parseFloat(styleOf(parent).fontSize) * Math.abs(parent.getScreenCTM?.().d ?? 1);
    const lines = rectsOf(node, node.data.search(/\S/), node.data.trimEnd().length).map(({ left, right, top, bottom }) => {
      const middle = (top + bottom) / 2;
      return { left, right, top: middle - size * 0.35, bottom: middle + size * 0.35 };
    });
    const scroller = boxesAround(parent).find((box) => box.isLayer);
    if (lines.length) texts.push({ node, parent, size, lines, scroller });
  }
  return texts;
}

// A long name that takes most of the screen's width may have to be broken.
function* brokenWords({ node, lines }) {
  if (lines.length < 2) return;
  for (const { 0: word, index } of node.data.matchAll(WORD)) {
    const pieces = rectsOf(node, index, index + word.length);
    const width = pieces.reduce((sum, piece) => sum + piece.width, 0);
    const cannotFit = word.length > 14 && width > innerWidth * 0.5;
    if (pieces.some((piece) => piece.top > pieces[0].top + SLACK) && !cannotFit) yield word;
  }
}

// Returns the first box that the lines stick out of. What scrolls can be reached, but only a table may scroll sideways.
function clipperOf(element, lines) {
  let [scrollsAcross, scrollsDown] = [false, false];
  for (const box of boxesAround(element)) {
    scrollsAcross ||= box.across;
    scrollsDown ||= box.down;
    const isOut = (line) =>
      (!scrollsAcross && (line.left < box.left - SLACK || line.right > box.right + SLACK)) ||
      (!scrollsDown && line.bottom > box.bottom + SLACK) ||
      line.top < box.top - SLACK;
    if (lines.some(isOut)) return box.element;
  }
  return null;
}

const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > SLACK && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLACK;

function* textFaults(scope, safe) {
  const texts = textsIn(scope);
  for (const [index, text] of texts.entries()) {
    if (text.size < SMALLEST_TEXT - 0.05) yield `small text: ${named(text.node)} has ${text.size.toFixed(1)} px`;
    for (const word of brokenWords(text)) yield `broken word: ${word} in ${named(text.node)}`;
    const clipper = clipperOf(text.parent, text.lines);
    if (clipper) yield `clipped: ${named(text.node)} by ${clipper.tagName} ${clipper.className}`;
    else if (!text.parent.closest("table") && text.lines.some((line) => line.left < safe.left || line.right > safe.right)) yield `under the notch: ${named(text.node)}`;
    for (const other of texts.slice(0, index)) {
      const isOver = other.scroller === text.scroller && other.lines.some((a) => text.lines.some((b) => overlap(a, b)));
      if (isOver) yield `covered: ${named(other.node)} by ${named(text.node)}`;
    }
  }
}

function* scrollFaults(mustFit) {
  const boxes = new Set([...knownBoxes.values()].flat());
  for (const { element: each } of [...boxes].filter((box) => box.down)) {
    const name = each.id || each.className || each.tagName;
    const hidden = each.scrollHeight - each.clientHeight;
    if (each.scrollWidth > each.clientWidth + SLACK && (mustFit || !each.matches(":has(> table)"))) yield `too wide: ${name}`;
    if (hidden > SLACK && mustFit) yield `scrolls: ${name}, by ${hidden} px`;
    const least = each.querySelector(CONTROLS) ? 2 * SMALLEST_TARGET : parseFloat(styleOf(each).fontSize);
    if (hidden > SLACK && each.clientHeight < least - SLACK) yield `squeezed: ${name}, to ${each.clientHeight} px`;
  }
}

function* controlFaults(scope, safe) {
  for (const control of [...scope.querySelectorAll(CONTROLS)].filter(isShown)) {
    const name = `${control.id || control.className} ${named(control)}`;
    control.scrollIntoView({ block: "center", inline: "nearest" });
    const box = control.getBoundingClientRect();
    const middle = [box.x + box.width / 2, box.y + box.height / 2];
    if (Math.min(box.width, box.height) < SMALLEST_TARGET - 0.1) yield `small target: ${name}`;
    if (box.left < safe.left - SLACK || box.right > safe.right + SLACK || middle[1] + SMALLEST_TARGET / 2 > safe.bottom + SLACK) yield `out of reach: ${name}`;
    else if (!control.contains(document.elementFromPoint(...middle))) yield `covered: ${name}`;
    if (control.matches("input") && parseFloat(styleOf(control).fontSize) < 16) yield `iOS would zoom: ${name}`;
  }
}

function* sheetFaults() {
  const [frame, sheet] = ["frame", "sheet"].map((id) => document.getElementById(id));
  if (!sheet || scrolls(styleOf(frame).overflowY)) return;
  if (Math.abs(sheet.getBoundingClientRect().bottom - frame.getBoundingClientRect().bottom) > SLACK) yield "not under the thumb: the question";
}

export function faults({ width, height, notch, bar }, mustFit) {
  const scope = document.querySelector("dialog[open]") ?? document.body;
  knownBoxes = new Map();
  const safe = { left: notch, right: width - notch, bottom: height - bar };
  const found = [...sheetFaults(), ...textFaults(scope, safe), ...scrollFaults(mustFit), ...controlFaults(scope, safe)];
  return [...new Set(innerWidth === width ? found : ["too wide: the window", ...found])];
}

// Most parts of a page are the same as on the page before, so those in `checked` are left out.
export async function barriers(checked) {
  const { axe } = window;
  const isGrave = ({ impact }) => impact === "serious" || impact === "critical";
  const rules = Object.fromEntries(axe._audit.rules.filter((rule) => !isGrave(rule)).map(({ id }) => [id, { enabled: false }]));
  const keyOf = (part) => `${document.getElementById("frame")?.classList[0]} ${part.scrollHeight > part.clientHeight} ${part.innerText} ${part.outerHTML}`;
  const parts = [...document.querySelectorAll("#frame > :not(main, #sheet), #frame main > *, #sheet > *, #bar")];
  const exclude = parts.filter((part) => checked.has(keyOf(part)));
  parts.forEach((part) => checked.add(keyOf(part)));
  const { violations } = await axe.run({ exclude }, { rules, resultTypes: ["violations"], preload: false, selectors: false });
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html.slice(0, 120)} ${failureSummary}`));
}
