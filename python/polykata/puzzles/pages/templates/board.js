const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

// The cells are those of the largest board, so a piece is kept while the board is too small for it.
const state = stateBeforeLeaving() ?? {
  piece: data.piece,
  rows: Math.max(1, data.rows.length),
  columns: Math.max(1, ...data.rows.map((row) => row.length)),
  cells: range(data.most).map((r) => range(data.most).map((c) => Boolean(data.rows[r]?.[c]))),
};
const { cells } = state;
let squares;
let tabStop; // the one square that the Tab key reaches

// Back and Forward return to the board as it was left. Reloading starts from the file again.
function stateBeforeLeaving() {
  const [visit] = performance.getEntriesByType("navigation");
  return visit?.type === "back_forward" ? history.state : null;
}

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

function describe(onBoard, pairs) {
  const count = plural(onBoard, state.piece);
  let text = pairs ? `Invalid: ${count}, ${plural(pairs, "attacking pair")}.` : `Valid: ${count}, no attacks.`;
  const outside = cells.flat().filter(Boolean).length - onBoard;
  if (outside) text += ` Enlarge the board to bring back ${plural(outside, state.piece)}.`;
  announce(text, pairs ? "bad" : "good");
}

function draw() {
  const piece = data.pieces[state.piece];
  const reached = new Set();
  const lines = [];
  const pieces = squares.flat().map(placeOf).filter(([r, c]) => cells[r][c]);
  for (const [row, column] of pieces) {
    for (const [r, c] of reach(row, column, piece)) {
      reached.add(squares[r][c]);
      const comesLater = r > row || (r === row && c > column);
      if (cells[r][c] && comesLater) lines.push(line(row, column, r, c));
    }
  }
  squares.forEach((row, r) => row.forEach((square, c) => {
    const [full, hit] = [cells[r][c], reached.has(square)];
    paint(square, full ? data.glyphs[piece.letter] : "", { attacked: hit && full, covered: hit && !full });
    const contents = `${full ? state.piece : "empty"}${hit ? ", under attack" : ""}`;
    square.setAttribute("aria-label", `row ${r}, column ${c}: ${contents}`);
  }));
  byId("lines").replaceChildren(...lines);
  describe(pieces.length, lines.length);
  history.replaceState(state, "");
}

function placeOf(square) {
  return [Number(square.dataset.row), Number(square.dataset.column)];
}

function moveTabStop(square) {
  if (tabStop) tabStop.tabIndex = -1;
  tabStop = square;
  tabStop.tabIndex = 0;
}

function layOut() {
  squares = makeSquares(state.rows, state.columns, "button");
  for (const square of squares.flat()) {
    square.tabIndex = -1;
    square.onfocus = () => moveTabStop(square);
    square.onclick = () => toggle(...placeOf(square));
  }
  moveTabStop(squares[0][0]);
}

function toggle(row, column) {
  cells[row][column] = !cells[row][column];
  draw();
}

byId("squares").onkeydown = (event) => {
  if (!ARROWS[event.key] || event.altKey || event.metaKey) return;
  const [down, right] = ARROWS[event.key];
  const [row, column] = placeOf(event.target);
  squares[row + down]?.[column + right]?.focus();
  event.preventDefault();
};
for (const side of ["rows", "columns"]) {
  const field = byId(side);
  field.value = state[side];
  // The board follows each keystroke. If it waited for a click, it would move from under that click.
  field.oninput = () => {
    if (!field.validity.valid) return;
    state[side] = field.valueAsNumber;
    layOut();
    draw();
  };
  field.onblur = () => (field.value = state[side]);
}
byId("piece").value = state.piece;
byId("piece").onchange = () => {
  state.piece = byId("piece").value;
  draw();
};
byId("clear").onclick = () => {
  cells.forEach((row) => row.fill(false));
  draw();
};

layOut();
draw();
