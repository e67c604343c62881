const { n, moves } = data;
const squares = makeSquares(n, n, "div");
// The steps after which the board is full.
const solutions = moves.flatMap(([action, row], i) => (action === "place" && row === n - 1 ? [i + 1] : []));
let step = 0;
let timer = null;

// Each row's queen, and the columns that each row has given up since the queen above it was placed.
// A queen that the last step takes back is still here, so that the board shows why she has to go.
function positionAfter(steps) {
  const queens = [];
  const tried = range(n + 1).map(() => []);
  moves.slice(0, steps).forEach(([action, row, column], i) => {
    if (action === "place") {
      queens.push(column);
    } else if (i < steps - 1) {
      tried[row].push(queens.pop());
      tried[row + 1] = [];
    }
  });
  return { queens, tried };
}

function isAttacked(queens, row, column) {
  return queens.slice(0, row).some((q, above) => q === column || Math.abs(q - column) === row - above);
}

// Why the search cannot go on in the row below the last queen, or "" if it can.
function deadEnd({ queens, tried }) {
  const row = queens.length;
  if (row === n) return "";
  const safe = range(n).filter((column) => !isAttacked(queens, row, column));
  if (safe.length === 0) return `Row ${row} has no safe square.`;
  return safe.length === tried[row].length ? `Every safe square of row ${row} has been tried.` : "";
}

function describe(queens, reason) {
  if (step === 0) return announce("An empty board. Press Step or Play.");
  const [action, row, column] = moves[step - 1];
  const where = `in row ${row}, column ${column}.`;
  if (action === "remove") {
    const text = `${reason || "That solution is counted."} Take back the queen ${where}`;
    const end = ` The search is over: ${plural(solutions.length, "solution")}.`;
    return announce(step === moves.length ? text + end : text);
  }
  if (queens.length === n) {
    return announce(`Solution ${solutions.indexOf(step) + 1}: columns ${queens.join(", ")}.`, "good");
  }
  if (reason) return announce(`Place a queen ${where} ${reason}`, "bad");
  return announce(`Place a queen ${where}`);
}

function show(wanted) {
  step = Math.max(0, Math.min(moves.length, wanted));
  const position = positionAfter(step);
  const { queens, tried } = position;
  const [action, row] = moves[step - 1] ?? [];
  const reason = deadEnd(position);
  squares.forEach((line, r) => line.forEach((square, c) => {
    const occupied = queens[r] === c;
    const removed = occupied && r === row && action === "remove";
    paint(square, occupied ? data.glyphs.Q : "", {
      queen: occupied && !removed,
      placed: occupied && r === row && action === "place",
      removed,
      solved: occupied && queens.length === n && action === "place",
      covered: isAttacked(queens, r, c),
      tried: tried[r].includes(c),
      "dead-end": reason && r === queens.length,
    });
  }));
  describe(queens, reason);
  byId("step").value = step;
  byId("counter").textContent = `Step ${step} of ${moves.length}`;
  byId("restart").disabled = byId("back").disabled = step === 0;
  byId("forward").disabled = byId("play").disabled = step === moves.length;
  byId("solution").disabled = !solutions.some((later) => later > step);
}

function pause() {
  clearTimeout(timer);
  timer = null;
  byId("play").textContent = "Play";
}

function play() {
  show(step + 1);
  if (step === moves.length || solutions.includes(step)) return pause();
  byId("play").textContent = "Pause";
  timer = setTimeout(play, Number(byId("speed").value));
}

function jump(wanted) {
  pause();
  show(wanted);
}

byId("restart").onclick = () => jump(0);
byId("back").onclick = () => jump(step - 1);
byId("forward").onclick = () => jump(step + 1);
byId("solution").onclick = () => jump(solutions.find((later) => later > step));
byId("play").onclick = () => (timer === null ? play() : pause());
byId("step").oninput = (event) => jump(Number(event.target.value));
document.onkeydown = ({ key, target }) => {
  const change = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (change && !target.matches("input, select")) jump(step + change);
};

show(0);
