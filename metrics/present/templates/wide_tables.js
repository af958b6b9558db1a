// Paper cannot scroll, so a table that is too wide goes on below itself, with its first column repeated.
for (const box of document.querySelectorAll(".figures")) {
  const whole = box.querySelector("table"), columns = whole.rows[0].cells.length - 1;
  const part = (from, to) => {
    const table = whole.cloneNode(true);
    for (const row of table.rows) row.replaceChildren(row.cells[0], ...[...row.cells].slice(1 + from, 1 + to));
    return table;
  };
  for (let count = 2; count <= columns && box.scrollWidth > box.clientWidth; count++) {
    const edge = place => Math.ceil(place * columns / count);
    box.replaceChildren(...Array.from({length: count}, (_, place) => part(edge(place), edge(place + 1))));
  }
}
