// A chart in its place on a page: its theme, its tools, what is picked on it, and drawing it no more than is needed.
const MOST_KEPT = 24;
const kept = new Map(); // charts that have left the page, by what they show, the latest last

let loading;
const library = () =>
  (loading ??= new Promise((onload) => {
    const src = new URL("plotly.js", import.meta.url);
    const onerror = () => (loading = null); // the next chart tries again
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  }));

// The data of a page is named in its address, so nothing is kept of data that has been cleared or replaced.
const source = () => ["sample", "analysis"].map((name) => new URLSearchParams(location.search).get(name)).join();

function keep(plot) {
  if (plot.isTouched || plot.source !== source() || kept.has(plot.shows)) return Plotly.purge(plot);
  kept.set(plot.shows, plot);
  for (const [shows, old] of kept) if (kept.size > MOST_KEPT) kept.delete(shows) && Plotly.purge(old);
}

setInterval(() => {
  for (const [shows, old] of kept) if (old.source !== source()) kept.delete(shows) && Plotly.purge(old);
}, 1000);

function themeOf(element) {
  const style = getComputedStyle(element);
  return { text: style.color, paper: style.getPropertyValue("--st-background-color"), family: style.fontFamily };
}

function template({ text, paper, family }) {
  const [soft, faint] = [0.7, 0.1].map((opacity) => `rgba(${text.match(/\d+/g).slice(0, 3)},${opacity})`);
  const axis = (standoff) => ({
    title: { font: { size: 14 }, standoff },
    ...{ gridcolor: faint, zerolinecolor: faint, tickcolor: faint, automargin: true },
  });
  return {
    layout: {
      font: { color: soft, family, size: 12 },
      title: { font: { color: text, weight: 700 } },
      legend: { font: { color: text }, valign: "top", bgcolor: "rgba(0,0,0,0)" },
      hoverlabel: { bgcolor: paper, bordercolor: faint, font: { color: text, family, size: 12 } },
      ...{ paper_bgcolor: paper, plot_bgcolor: "rgba(0,0,0,0)", margin: { pad: 8 } },
      ...{ xaxis: { ...axis(20), showgrid: false, zeroline: false }, yaxis: axis(24) },
    },
  };
}

// Plotly reports a box as a shape, and each point with its whole trace.
const pickedIn = (event) => ({
  points: (event?.points ?? []).map(({ x, y, customdata }) => ({ x, y, customdata })),
  boxes: (event?.selections ?? []).map(({ xref, x0, x1, y0, y1 }) => ({ xref, x: [x0, x1], y: [y0, y1] })),
});

export class Slot {
  constructor(root, pane) {
    [this.root, this.pane] = [root, pane];
    this.frame = root.appendChild(Object.assign(document.createElement("div"), { className: "stPlotlyChart" }));
    this.frame.role = "figure";
    this.frame.addEventListener("toggle", ({ newState }) => newState === "closed" && (this.frame.popover = null));
    this.frame.addEventListener("pointerdown", () => this.plot && (this.plot.isTouched = true), true);
    const seen = (changes) => (this.isInView = changes.at(-1).isIntersecting) && this.draw();
    this.observers = [new ResizeObserver(() => this.draw()), new IntersectionObserver(seen)];
    for (const observer of this.observers) observer.observe(this.frame);
  }

  set(chart, parts) {
    [this.chart, this.parts] = [chart, parts];
    this.root.style.height = `${chart.height}px`;
    this.root.classList.toggle("is-wide", chart.isWide);
    this.frame.ariaLabel = chart.title;
  }

  draw() {
    if (!window.Plotly) return library().then(() => this.draw());
    const [width, height] = [this.frame.clientWidth, this.frame.clientHeight];
    if (!width) return;
    const [theme, { name, canPick }] = [themeOf(this.frame), this.pane.data];
    const shows = JSON.stringify([this.chart.parts, canPick]);
    const look = JSON.stringify([theme, width, height]);
    if (this.plot && this.plot.shows !== shows && !name) this.vacate(); // only a live chart turns into another
    const plot = (this.plot ??= this.frame.appendChild(kept.get(shows) ?? document.createElement("div")));
    if (kept.get(plot.shows) === plot) kept.delete(plot.shows);
    const isNew = !plot.shows;
    Object.assign(plot, { holder: this, source: source() });
    if (plot.shows === shows && plot.look === look) return;
    Object.assign(plot, { shows, look });

    const [own, ...traces] = this.chart.parts.map((digest) => JSON.parse(this.parts[digest]));
    const tools = canPick ? { dragmode: "pan", clickmode: own.dragmode === "select" ? "event" : "event+select" } : {};
    const layout = { ...tools, ...own, width, height, template: template(theme), uirevision: this.chart.title };
    Plotly.react(plot, traces, layout, configOf(canPick));
    if (isNew && canPick) listenTo(plot);
  }

  enlarge() {
    if (this.frame.popover) return this.frame.hidePopover();
    this.frame.popover = "auto";
    this.frame.showPopover();
  }

  vacate() {
    this.plot.remove();
    keep(this.plot);
    this.plot = null;
  }

  remove() {
    for (const observer of this.observers) observer.disconnect();
    if (this.plot) this.vacate();
    this.root.remove();
  }
}

function listenTo(plot) {
  const pick = (event) => {
    const picked = JSON.stringify(pickedIn(event));
    if (picked !== (plot.picked ?? JSON.stringify(pickedIn()))) plot.holder.pane.pick(JSON.parse((plot.picked = picked)));
  };
  plot.on("plotly_selected", (event) => event && pick(event));
  plot.on("plotly_deselect", () => pick());
  plot.on("plotly_doubleclick", () => pick());
}

const FULL_SCREEN = {
  name: "Fullscreen",
  title: "Fullscreen, or back",
  icon: { width: 16, height: 16, path: "M0 0h6v2H2v4H0zM10 0h6v6h-2V2h-4zM0 10h2v4h4v2H0zM14 10h2v6h-6v-2h4z" },
  click: (plot) => plot.holder.enlarge(),
};

// An image cannot use the page's font, and a legend that was measured in it would be cut short.
const CAMERA = {
  name: "toImage",
  title: "Download plot as a PNG",
  get icon() {
    return Plotly.Icons.camera;
  },
  click: ({ data, layout, holder, clientWidth: width, clientHeight: height }) => {
    const figure = { data, layout: { ...layout, font: { ...layout.font, family: "Arial, sans-serif" } } };
    Plotly.downloadImage(figure, { format: "png", filename: holder.chart.file, width, height, scale: 2 });
  },
};

function configOf(canPick) {
  return {
    displaylogo: false,
    showSendToCloud: false,
    modeBarButtons: [[CAMERA, "zoom2d", "pan2d", ...(canPick ? ["select2d"] : []), "resetScale2d", FULL_SCREEN]],
  };
}
