// Keeps what a reload or a look at another page would lose. `conversation/bookmark.py` describes the frame's `data-bookmark`.
//
// A draft is the text in a place's open question's field. It goes back into that same question only.
// The trail is for a phone whose program restarts with the page. It holds the replies that have saved nothing since the
// game last changed, each with its question, to be given again.

const KEY = `unsaved ${location.pathname}`;
const MOST_STEPS = 200;
const UNREPEATABLE = ["undo", "redo", "who_starts", "which_genres"]; // what they do depends on more than the saved game
const memory = { drafts: {}, trail: { state: "", steps: [] }, ...stored() };
let isRetracing = false;

const field = () => document.querySelector("form:not([data-search]) [name=text]");
export const bookmark = () => JSON.parse(document.getElementById("frame")?.dataset.bookmark ?? "{}");

// A private window may have no storage.
function stored() {
  try {
    return JSON.parse(sessionStorage.getItem(KEY));
  } catch {
    return null;
  }
}

function store() {
  noteDraft();
  try {
    sessionStorage.setItem(KEY, JSON.stringify(memory));
  } catch {
    // Nothing that was booked depends on it.
  }
}

export function noteDraft() {
  const { place, asked } = bookmark();
  if (asked && !isRetracing) memory.drafts[place] = { asked, text: field()?.value ?? "" };
}

// Returns whether there was a draft to put back.
export function restoreDraft() {
  const { place, asked } = bookmark();
  const draft = memory.drafts[place];
  if (isRetracing || !field() || !draft?.text || draft.asked !== asked) return false;
  field().value = draft.text;
  return true;
}

// Starts a new trail if the game has changed.
export function noteView() {
  const { state, way } = bookmark();
  if (state && state !== memory.trail.state) memory.trail = { state, steps: way };
}

// `before` is the bookmark of the view that got the reply.
export function noteReply(before, reply) {
  if (reply.text && !isRetracing) delete memory.drafts[before.place];
  if (!before.state || before.state !== bookmark().state || UNREPEATABLE.includes(reply.pick)) return;
  const { steps } = memory.trail;
  memory.trail.steps = steps.length < MOST_STEPS ? [...steps, [before.asked, reply]] : [];
}

// Gives the trail's replies again by `give`, for as long as the game and each question are as they were.
export async function retrace(give) {
  const { state, steps } = memory.trail;
  if (!state || state !== bookmark().state) return;
  memory.trail.steps = [];
  isRetracing = true;
  for (const [asked, reply] of steps) {
    const now = bookmark();
    if (now.state !== state || !now.asked.startsWith(asked) || (await give(reply))) break;
  }
  isRetracing = false;
}

window.addEventListener("pagehide", store);
document.addEventListener("visibilitychange", store);
