const byId = (id) => document.getElementById(id);
const range = (count) => [...Array(count).keys()];

function numberLabel(number) {
  const label = document.createElement("span");
  label.textContent = number;
  return label;
}

// Replace the board with empty squares, and give them as squares[row][column].
function makeSquares(rows, columns, tag) {
  const squares = range(rows).map((row) =>
    range(columns).map((column) => {
      const square = document.createElement(tag);
      square.className = (row + column) % 2 ? "square dark" : "square";
      Object.assign(square.dataset, { row, column });
      return square;
    }),
  );
  byId("board").style.setProperty("--rows", rows);
  byId("board").style.setProperty("--columns", columns);
  byId("lines").setAttribute("viewBox", `0 0 ${columns} ${rows}`);
  byId("row-numbers").replaceChildren(...range(rows).map(numberLabel));
  byId("column-numbers").replaceChildren(...range(columns).map(numberLabel));
  byId("squares").replaceChildren(...squares.flat());
  return squares;
}

function paint(square, glyph, classes) {
  square.textContent = glyph;
  for (const [name, on] of Object.entries(classes)) square.classList.toggle(name, Boolean(on));
}

function announce(text, mood = "") {
  byId("status").textContent = text;
  byId("status").className = mood;
}

const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
