// Rows of charts and words, as metrics/present/panes.py writes them. Only what differs is drawn again.
import { Slot } from "./chart.js";
import { panes, update } from "./live.js";

const made = new WeakMap();

const child = (parent, className) => parent.appendChild(Object.assign(document.createElement("div"), { className }));

function fit(list, length, make) {
  while (list.length > length) list.pop().remove();
  while (list.length < length) list.push(make());
}

class Row {
  slots = [];

  constructor(pane) {
    this.pane = pane;
    this.root = child(pane.root, "pane-row");
    [this.charts, this.words] = [child(this.root, "pane-charts"), child(this.root, "pane-words")];
    this.sizes = new ResizeObserver(([{ contentRect }]) => (this.height = contentRect.height));
    this.sizes.observe(this.root);
  }

  show({ charts, html }, parts) {
    if (html !== this.html) this.words.innerHTML = this.html = html; // from templates, which escape every value
    fit(this.slots, charts.length, () => new Slot(child(this.charts, "pane-slot"), this.pane));
    charts.forEach((chart, place) => this.slots[place].set(chart, parts));
  }

  remove() {
    fit(this.slots, 0);
    this.sizes.disconnect();
    this.root.remove();
  }
}

class Pane {
  rows = [];
  isBlank = true;

  constructor(parent) {
    this.root = child(parent, "pane");
  }

  // Show what the latest run says.
  rest() {
    this.root.classList.remove("is-stale");
    if (this.resting === this.data) return;
    if (this.data.heard === this.heard) for (const row of this.rows) row.root.style.minHeight = ""; // no slider did it
    this.heard = this.data.heard;
    for (const slot of this.show(this.data.rows, this.data.parts)) slot.draw();
    this.resting = this.data;
  }

  // A row may grow under the hand, but not shrink, or all below it would bob. A chart out of view can wait.
  move({ panes, parts }) {
    for (const row of this.rows) if (row.html) row.root.style.minHeight = `${row.height}px`;
    for (const slot of this.show(panes[this.data.name], parts)) if (slot.isInView) slot.draw();
    this.resting = null;
  }

  show(rows, parts) {
    this.isBlank = false;
    fit(this.rows, rows.length, () => new Row(this));
    rows.forEach((row, place) => this.rows[place].show(row, parts));
    return this.rows.flatMap((row) => row.slots);
  }
}

export default ({ parentElement, data, setStateValue }) => {
  const pane = made.get(parentElement) ?? new Pane(parentElement);
  made.set(parentElement, Object.assign(pane, { data, pick: (picked) => setStateValue("picked", picked) }));
  pane.resting = null; // the theme may have changed
  if (data.name) panes.add(pane);
  data.name ? update(data) : pane.rest();
  return () => {
    fit(pane.rows, 0);
    if (panes.delete(pane)) update();
  };
};
