// What a visitor expects of links, Back and touch, where Streamlit differs. It runs once in each tab.
(() => {
  if (window.isBrowsingMended) return;
  window.isBrowsingMended = true;

  const part = (name) => document.querySelector(`[data-testid="${name}"]`);
  const redraw = () => dispatchEvent(new PopStateEvent("popstate"));
  const screenOf = (address) => {
    const url = new URL(address, location.href);
    return `${url.pathname} ${url.searchParams.get("lesson")}`;
  };

  // Streamlit adds an entry to the history whenever the server tidies the address. Only a new screen deserves one.
  const push = history.pushState.bind(history);
  history.pushState = (state, title, address) => {
    if (screenOf(address) === screenOf(location.href)) return history.replaceState(state, title, address);
    push(state, title, address);
    part("stMain")?.scrollTo(0, 0);
  };

  // A new tab knows only what its link says, so a link names the data just before it can be opened or copied.
  const completed = (event) => {
    const link = event.target.closest?.('a[data-testid$="Link"]');
    if (!link || link.target === "_blank") return null;
    const url = new URL(link.getAttribute("href") || "./", location.href); // a link to the first page is left empty
    for (const name of ["sample", "analysis"]) {
      const value = new URLSearchParams(location.search).get(name);
      if (value) url.searchParams.set(name, value);
      else url.searchParams.delete(name);
    }
    link.href = url;
    return link;
  };
  for (const type of ["pointerover", "pointerdown", "focusin"]) addEventListener(type, completed, true);

  // A link is followed as Back is, by its address alone. Streamlit would carry one screen's controls to the next,
  // overwrite the address that is being left, and take a lesson and the gallery for the same place.
  const follow = (event) => {
    const link = completed(event);
    if (!link) return;
    event.stopPropagation();
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    history.pushState({}, "", link.href);
    redraw();
    closeMenuOf(link);
  };
  addEventListener("click", follow, true);

  const closeMenuOf = (link) => {
    if (link.closest('[data-testid="stSidebar"]')) part("stSidebarCollapseButton").querySelector("button").click();
    if (link.role === "menuitem") link.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape", bubbles: true }));
  };

  // While a tab was away, its work may have gone, or been changed in another tab. Streamlit would show it as it was.
  const connection = "data-test-connection-state";
  const catchUp = () => !document.hidden && part("stApp").getAttribute(connection) === "CONNECTED" && redraw();
  new MutationObserver(catchUp).observe(part("stApp"), { attributeFilter: [connection] });
  document.addEventListener("visibilitychange", catchUp);

  // A tab that lets go of its work tells the others that show it, which may be in view beside it.
  const tabs = new BroadcastChannel("predlens");
  const analysis = () => new URLSearchParams(location.search).get("analysis");
  tabs.onmessage = ({ data }) => data === analysis() && catchUp();
  const replace = history.replaceState.bind(history);
  history.replaceState = (...entry) => {
    const earlier = analysis();
    replace(...entry);
    if (earlier && earlier !== analysis()) tabs.postMessage(earlier);
  };

  // Through a selection, since navigator.clipboard is missing on a shared server without TLS.
  addEventListener("click", (event) => {
    const button = event.target.closest?.("button[data-copies]");
    if (!button) return;
    const box = document.body.appendChild(document.createElement("textarea"));
    Object.assign(box, { value: decodeURIComponent(button.dataset.copies), readOnly: true, style: "position: fixed" });
    box.select();
    button.dataset.label ??= button.textContent;
    button.textContent = document.execCommand("copy") ? "Copied" : "The browser refused";
    box.remove();
    button.focus();
    setTimeout(() => (button.textContent = button.dataset.label), 2000);
  });

  // Plotly cancels any touch that it sees. Kept from it, a swipe scrolls, and a tap still arrives as a click.
  const keepFromChart = (event) => event.target.closest?.(".stPlotlyChart") && event.stopPropagation();
  addEventListener("touchstart", keepFromChart, { capture: true, passive: true });

  // A flashcard's second button goes once it is pressed, and would take the keyboard's focus with it.
  addEventListener("click", (event) => {
    event.target.closest?.("button")?.closest(".st-key-flashcard-buttons")?.querySelector("button").focus();
  });
})();
