// Keeps the panes with the sliders. While the hand is ahead of the script's runs, frames come from the server:
// one request at a time, each for the latest values.
export const sliders = new Set();
export const panes = new Set();

let line;
let releases = 0;
let isAsking = false;
let isWanted = false;
let known = {};

const isBehind = (one) => [...sliders].some((slider) => slider.isMoved || slider.release > one.data.heard);
const isAhead = () => [...panes].some(isBehind);

export const nextRelease = () => ++releases;

// After anything has come from a run, or left the page.
export function update(data) {
  if (data) {
    if (data.line !== line) for (const slider of sliders) slider.release = 0; // a new session has heard nothing
    line = data.line;
    releases = Math.max(releases, data.heard);
  }
  for (const slider of sliders) if (!slider.isMoved && slider.release <= slider.data.heard) slider.rest();
  for (const pane of panes) if (!isBehind(pane) || pane.isBlank) pane.rest();
  follow();
}

export async function follow() {
  const isMoving = isAhead();
  for (const waiting of document.querySelectorAll(".st-key-after-release")) waiting.toggleAttribute("inert", isMoving);
  isWanted = isMoving;
  if (isAsking) return;
  isAsking = true;
  try {
    let coming = isWanted && ask();
    while (coming) {
      const frame = await coming;
      await new Promise(requestAnimationFrame);
      coming = isWanted && ask(); // the server works on the next while this one is drawn
      for (const pane of panes) pane.root.classList.toggle("is-stale", !frame && isBehind(pane));
      for (const pane of panes) if (frame?.panes[pane.data.name] && isBehind(pane)) pane.move(frame);
    }
  } finally {
    isAsking = false;
  }
}

// Without an answer the panes are dimmed, and wait for the release, which goes by Streamlit's own connection.
async function ask() {
  isWanted = false;
  const values = Object.fromEntries([...sliders].map((slider) => [slider.data.key, slider.value]));
  const body = JSON.stringify({ values, known: Object.keys(known) });
  const request = { method: "POST", headers: { "Predlens-Line": line }, body };
  const frame = await fetch(new URL("../frame", import.meta.url), request)
    .then((response) => (response.ok ? response.json() : null))
    .catch(() => null);
  if (!frame) return null;
  const digests = Object.values(frame.panes).flatMap((rows) => rows.flatMap((row) => row.charts.flatMap((chart) => chart.parts)));
  known = Object.fromEntries(digests.map((digest) => [digest, frame.parts[digest] ?? known[digest]]));
  return { panes: frame.panes, parts: known };
}
