// Brings the page up to a new view in place, so that a pressed button, the focus, typed text and the scroll all stay.

const written = new WeakMap();

// Attributes that the person sets by using the page, and that the laptop knows nothing of.
const OWN = new Set(["open"]);

function keyOf(node) {
  return node.nodeType === Node.ELEMENT_NODE ? node.id || node.getAttribute("data-key") || "" : "";
}

function kindOf(node) {
  return `${node.nodeName} ${keyOf(node)}`;
}

function patchAttributes(old, wanted) {
  for (const name of old.getAttributeNames()) {
    if (!wanted.hasAttribute(name) && !OWN.has(name)) old.removeAttribute(name);
  }
  for (const name of wanted.getAttributeNames()) {
    const value = wanted.getAttribute(name);
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

function patchNode(old, wanted) {
  if (old.isEqualNode(wanted)) return;
  if (old.nodeType === Node.ELEMENT_NODE) {
    patchAttributes(old, wanted);
    if (!wanted.hasAttribute("data-part")) patchChildren(old, wanted);
  } else {
    old.nodeValue = wanted.nodeValue;
  }
}

// Mostly the children are the same ones, in the same order.
function patchChildren(parent, wantedParent) {
  let [old, wanted] = [parent.firstChild, wantedParent.firstChild];
  while (old && wanted && kindOf(old) === kindOf(wanted)) {
    patchNode(old, wanted);
    old = old.nextSibling;
    wanted = wanted.nextSibling;
  }
  if (old || wanted) rearrange(parent, fromHereOn(old), fromHereOn(wanted));
}

function fromHereOn(first) {
  const nodes = [];
  for (let node = first; node; node = node.nextSibling) nodes.push(node);
  return nodes;
}

function rearrange(parent, olds, wanteds) {
  const spare = new Map();
  for (const node of olds) {
    const kind = kindOf(node);
    if (!spare.has(kind)) spare.set(kind, []);
    spare.get(kind).push(node);
  }
  const pairs = wanteds.map((wanted) => [spare.get(kindOf(wanted))?.shift(), wanted]);
  for (const left of spare.values()) left.forEach((node) => node.remove());

  // An element loses its focus and its scroll when it is moved, so only text moves around it.
  let next = olds.find((node) => node.parentNode) ?? null;
  for (const [old, wanted] of pairs) {
    while (old?.nodeType === Node.ELEMENT_NODE && next !== old && next.nodeType === Node.TEXT_NODE) {
      const text = next;
      next = next.nextSibling;
      text.remove();
    }
    if (old && old === next) next = next.nextSibling;
    else parent.insertBefore(old ?? wanted, next);
    if (old) patchNode(old, wanted);
  }
}

export function patch(element, html) {
  if (written.get(element) === html) return;
  const wanted = document.createElement("template");
  wanted.innerHTML = html;
  patchChildren(element, wanted.content);
  written.set(element, html);
}
