// Hands the files that a picker is given to its carrier, which goes on sending them when the page changes.
(() => {
  if (window.isCarrying) return;
  window.isCarrying = true;

  const carrierFor = ({ target }) => {
    const purpose = target.closest?.('[class*="st-key-picker-"]')?.className.match(/st-key-picker-(\w+)/)[1];
    return purpose && document.querySelector(`[class*="st-key-carrier-${purpose}"] input`);
  };
  const handOver = (type, toCarrier) => {
    const listener = (event) => {
      const carrier = carrierFor(event);
      if (!carrier) return;
      event.stopPropagation();
      event.preventDefault();
      document.querySelector(".left-behind")?.remove();
      toCarrier(event, carrier);
    };
    addEventListener(type, listener, true);
  };

  handOver("change", ({ target }, carrier) => {
    const copy = new DataTransfer(); // emptying the picker would empty its own list
    for (const file of target.files) copy.items.add(file);
    target.value = "";
    carrier.files = copy.files;
    carrier.dispatchEvent(new Event("change", { bubbles: true }));
  });
  handOver("drop", ({ target, dataTransfer }, carrier) => {
    carrier.dispatchEvent(new DragEvent("drop", { bubbles: true, dataTransfer }));
    target.dispatchEvent(new DragEvent("dragleave", { bubbles: true, dataTransfer }));
  });

  addEventListener("beforeunload", (event) => {
    if (document.querySelector(".st-key-carriers .stFileChip:not([aria-invalid])")) event.preventDefault();
  });

  // A carrier is emptied once some files have arrived, and would take with it the news that others did not.
  const reportFailures = (changes) => {
    const emptied = changes.flatMap((change) => [...change.removedNodes]);
    const failed = emptied.flatMap((node) => [...(node.querySelectorAll?.('.stFileUploader [aria-invalid]') ?? [])]);
    if (!failed.length) return;
    const note = Object.assign(document.createElement("button"), { className: "left-behind", role: "alert" });
    const names = failed.map((chip) => chip.querySelector(".stFileChipName").title).join(", ");
    note.textContent = `Not loaded: ${names}. ${failed[0].querySelector('[role="alert"]').textContent} ✕`;
    note.onclick = () => note.remove();
    document.body.append(note);
  };
  const watcher = new MutationObserver(reportFailures);
  const watch = () => watcher.observe(document.querySelector(".st-key-carriers"), { childList: true, subtree: true });
  for (const type of ["change", "drop"]) addEventListener(type, watch, true);
})();
