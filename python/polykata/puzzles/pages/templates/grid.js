const byId = (id) => document.getElementById(id);

// Replace the board with empty squares, and give them as squares[row][column].
function makeSquares(rows, columns, tag) {
  const squares = Array.from({ length: rows }, (_, row) =>
    Array.from({ length: columns }, (_, column) => {
      const square = document.createElement(tag);
      square.className = (row + column) % 2 ? "square dark" : "square";
      Object.assign(square.dataset, { row, column });
      return square;
    }),
  );
  byId("board").style.setProperty("--rows", rows);
  byId("board").style.setProperty("--columns", columns);
  byId("lines").setAttribute("viewBox", `0 0 ${columns} ${rows}`);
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
