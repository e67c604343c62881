const { n, moves } = data;
const squares = makeSquares(n, n, "div");
// The steps after which the board is full.
const solutions = moves.flatMap(([action, row], i) => (action === "place" && row === n - 1 ? [i + 1] : []));
let step = 0;
let timer = null;

function queensAfter(steps) {
  const queens = [];
  for (const [action, , column] of moves.slice(0, steps)) {
    if (action === "place") queens.push(column);
    else queens.pop();
  }
  return queens;
}

function describe(queens, attacked) {
  if (step === 0) return announce("An empty board. Press Step or Play.");
  const [action, row, column] = moves[step - 1];
  if (queens.length === n) {
    return announce(`Solution ${solutions.indexOf(step) + 1}: columns ${queens.join(", ")}.`, "good");
  }
  if (step === moves.length) return announce(`The search is over: ${plural(solutions.length, "solution")}.`);
  if (action === "remove") return announce(`Take back the queen in row ${row}, column ${column}.`);
  const placed = `Place a queen in row ${row}, column ${column}.`;
  const stuck = squares[row + 1].every((_, c) => attacked(row + 1, c));
  return stuck ? announce(`${placed} Row ${row + 1} has no safe square.`, "bad") : announce(placed);
}

function show(wanted) {
  step = Math.max(0, Math.min(moves.length, wanted));
  const queens = queensAfter(step);
  const [action, row, column] = moves[step - 1] ?? [];
  const attacked = (r, c) => queens.some((q, above) => q === c || Math.abs(q - c) === r - above);
  squares.forEach((line, r) => line.forEach((square, c) => {
    const [queen, moved] = [queens[r] === c, r === row && c === column];
    paint(square, queen || moved ? data.glyphs.Q : "", {
      queen,
      placed: moved && action === "place",
      removed: moved && action === "remove",
      solved: queen && queens.length === n,
      covered: r >= queens.length && attacked(r, c),
    });
  }));
  describe(queens, attacked);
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
