let cells = data.rows;
let squares;

// The squares that a piece attacks. A sliding piece stops at the first piece in its way.
function* reach(row, column, { steps, slides }) {
  for (const [down, right] of steps.flatMap(([d, r]) => [[d, r], [-d, -r]])) {
    for (let r = row + down, c = column + right; squares[r]?.[c]; r += down, c += right) {
      yield [r, c];
      if (!slides || cells[r][c]) break;
    }
  }
}

function line(...ends) {
  const element = document.createElementNS(byId("lines").namespaceURI, "line");
  ["y1", "x1", "y2", "x2"].forEach((name, i) => element.setAttribute(name, ends[i] + 0.5));
  return element;
}

function draw() {
  const name = byId("piece").value;
  const piece = data.pieces[name];
  const reached = new Set();
  const lines = [];
  const pieces = cells.flatMap((row, r) => row.flatMap((cell, c) => (cell ? [[r, c]] : [])));
  for (const [row, column] of pieces) {
    for (const [r, c] of reach(row, column, piece)) {
      reached.add(squares[r][c]);
      if (cells[r][c] && (r - row || c - column) > 0) lines.push(line(row, column, r, c));
    }
  }
  squares.forEach((row, r) => row.forEach((square, c) => {
    const [full, hit] = [cells[r][c], reached.has(square)];
    paint(square, full ? data.glyphs[piece.letter] : "", { attacked: hit && full, covered: hit && !full });
    const contents = `${full ? name : "empty"}${hit ? ", under attack" : ""}`;
    square.setAttribute("aria-label", `row ${r}, column ${c}: ${contents}`);
  }));
  byId("lines").replaceChildren(...lines);
  const count = plural(pieces.length, name);
  if (lines.length) announce(`Invalid: ${count}, ${plural(lines.length, "attacking pair")}.`, "bad");
  else announce(`Valid: ${count}, no attacks.`, "good");
}

function resize(rows, columns) {
  const within = (side) => Math.min(data.most, Math.max(1, Math.round(side) || 1));
  [rows, columns] = [within(rows), within(columns)];
  byId("rows").value = rows;
  byId("columns").value = columns;
  squares = makeSquares(rows, columns, "button");
  cells = squares.map((row, r) => row.map((_, c) => cells[r]?.[c] ?? 0));
  draw();
}

byId("squares").onclick = ({ target: { dataset: { row, column } } }) => {
  if (row === undefined) return;
  cells[row][column] ^= 1;
  draw();
};
byId("squares").onkeydown = (event) => {
  const step = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
  if (!step) return;
  const { row, column } = event.target.dataset;
  squares[Number(row) + step[0]]?.[Number(column) + step[1]]?.focus();
  event.preventDefault();
};
byId("rows").onchange = byId("columns").onchange = () => resize(byId("rows").value, byId("columns").value);
byId("piece").onchange = draw;
byId("clear").onclick = () => {
  cells.forEach((row) => row.fill(0));
  draw();
};

byId("piece").value = data.piece;
resize(cells.length, Math.max(0, ...cells.map((row) => row.length)));
