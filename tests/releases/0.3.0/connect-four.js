// Connect Four: drop discs into seven columns, and get four in a row.
const [COLUMNS, ROWS] = [7, 6];
const [RED, YELLOW] = ["#c8401a", "#f2b705"];
const range = (length) => [...Array(length).keys()];
const NUMBERS = range(COLUMNS).map((x) => x + 1);

// How many of the seat's discs follow (x, y) in one direction.
function run(columns, seat, x, y, dx, dy) {
  let count = 0;
  while (columns[(x += dx)]?.[(y += dy)] === seat) count++;
  return count;
}

/** @type {import("./tidelog").Game<{ columns: number[][], discs: number, turn: number, winner: number | null }, number>} */
export default {
  name: "connect-four",
  title: "Connect Four",
  about: "Take turns to drop a disc into a column. Four in a row wins: across, down or on a diagonal.",
  seats: [2, 2],
  open: true,

  // A column lists the seats of its discs, from the bottom up.
  setup: ({ first }) => ({ columns: NUMBERS.map(() => []), discs: 0, turn: first, winner: null }),
  toMove: (state) => (state.winner === null && state.discs < COLUMNS * ROWS ? [state.turn] : []),
  moves: (state) => NUMBERS.filter((number) => state.columns[number - 1].length < ROWS),
  scores: (state) => [0, 1].map((seat) => (state.winner === seat ? 1 : 0)),

  play(state, seat, number, random, say) {
    const x = number - 1;
    const y = state.columns[x].push(seat) - 1;
    const wins = (dx, dy) =>
      run(state.columns, seat, x, y, dx, dy) + run(state.columns, seat, x, y, -dx, -dy) >= 3;
    if (wins(1, 0) || wins(0, 1) || wins(1, 1) || wins(1, -1)) state.winner = seat;
    say(`{${seat}} drops a disc into column ${number}${state.winner === null ? "" : ", and has four in a row"}.`);
    state.discs++;
    state.turn = 1 - seat;
  },

  draw({ columns }) {
    const row = (y) => columns.map((column) => "XO"[column[ROWS - 1 - y]] ?? ".").join(" ");
    return [...range(ROWS).map(row), NUMBERS.join(" ")].join("\n");
  },

  svg({ columns }, seat) {
    const disc = (x, y) => `<circle cy="${335 - 60 * y}" r="25" fill="${[RED, YELLOW][columns[x][y]] ?? "white"}"/>`;
    // The rectangle makes the whole column clickable, and not only its discs.
    const column = (x) => `<g ${columns[x].length < ROWS ? `data-move="${x + 1}"` : ""}
      transform="translate(${35 + 60 * x})"><rect x="-30" y="5" width="60" height="390" fill="#14508f"/>
      ${range(ROWS).map((y) => disc(x, y)).join("")}<text y="388">${x + 1}</text></g>`;
    // A spectator has no seat, and reads the names that {0} and {1} stand for.
    return `<svg viewBox="0 0 430 435" width="430" height="435" font-family="sans-serif" font-size="20" fill="white"
      text-anchor="middle"><rect width="430" height="435" rx="12" fill="#14508f"/>${range(COLUMNS).map(column).join("")}
      <text x="215" y="421">${["You play red", "You play yellow", "Red: {0}. Yellow: {1}"][seat ?? 2]}</text></svg>`;
  },
};
