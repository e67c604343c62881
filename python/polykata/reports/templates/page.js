"use strict";
// A long board opens at its first marked square.
for (const board of document.querySelectorAll("[data-focus]")) {
  const [x, y] = board.dataset.focus.split(" ").map(Number);
  board.scrollTo(
    x * board.scrollWidth - board.clientWidth / 2,
    y * board.scrollHeight - board.clientHeight / 2,
  );
}

// Long code opens at its first line at fault.
function showFaults(within) {
  for (const code of within.querySelectorAll(".code")) {
    const line = code.querySelector(".at-fault");
    if (line) code.scrollTop = line.offsetTop - code.clientHeight / 2;
  }
}
showFaults(document);

// Paper has every section, also in a browser whose style sheets cannot open one.
addEventListener("beforeprint", () => {
  const closed = document.querySelectorAll("details:not([open])");
  const setOpen = (open) => closed.forEach((section) => (section.open = open));
  setOpen(true);
  addEventListener("afterprint", () => setOpen(false), { once: true });
});

// Each heading sorts its column, one way and then the other. Rows held for review stay on top.
for (const button of document.querySelectorAll(".sortable button")) {
  button.addEventListener("click", () => {
    const heading = button.parentElement;
    const body = heading.closest("table").tBodies[0];
    const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    const { compare } = new Intl.Collator(undefined, { numeric: true });
    const entries = [...body.rows].map((row) => {
      const cell = row.cells[heading.cellIndex];
      const held = row.classList.contains("held");
      return { row, held, text: cell.textContent, number: cell.dataset.number };
    });
    entries.sort(
      (a, b) => b.held - a.held || sign * (a.number ? a.number - b.number : compare(a.text, b.text)),
    );
    body.replaceChildren();
    for (const { row } of entries) body.append(row);
    for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  });
}
