// Classic Battleship as a custom game, with the fleets placed at random as the peers place them.
// A move is a cell, from 0 to 99, and a grid is a string with a letter for each cell.
const SIZE = 10;
const SHIPS = { C: 5, B: 4, R: 3, S: 3, D: 2 };
const FLEET_CELLS = Object.values(SHIPS).reduce((sum, length) => sum + length);
const EMPTY = ".".repeat(SIZE * SIZE);

const marked = (grid, cell, letter) => grid.slice(0, cell) + letter + grid.slice(cell + 1);

function placeShip(grid, [letter, length], random) {
  for (;;) {
    const [along, across] = random.int(2) ? [1, SIZE] : [SIZE, 1];
    const bow = random.int(SIZE - length + 1) * along + random.int(SIZE) * across;
    const cells = Array.from({ length }, (_, at) => bow + at * along);
    if (cells.every((cell) => grid[cell] === ".")) {
      return cells.reduce((placed, cell) => marked(placed, cell, letter), grid);
    }
  }
}

const placeFleet = (random) =>
  Object.entries(SHIPS).reduce((grid, ship) => placeShip(grid, ship, random), EMPTY);

/**
 * `afloat` has the cells of each seat's ships that are not hit yet, and `shots` each seat's own shots.
 * @typedef {{ shots: string[], hits: number[], turn: number }} Table
 * @typedef {Table & { afloat: string[] }} State
 * @typedef {Table & { afloat: string | null }} View
 * @type {import("../examples/games/tidelog").Game<State, number, View>}
 */
export default {
  name: "scripted-battleship",
  seats: [2, 2],

  setup: ({ first, random }) => ({
    afloat: [placeFleet(random), placeFleet(random)],
    shots: [EMPTY, EMPTY],
    hits: [0, 0],
    turn: first,
  }),

  toMove: ({ hits, turn }) => (hits.includes(FLEET_CELLS) ? [] : [turn]),

  moves({ shots }, seat) {
    const [grid, cells] = [shots[seat], /** @type {number[]} */ ([])];
    for (let cell = grid.indexOf("."); cell >= 0; cell = grid.indexOf(".", cell + 1)) cells.push(cell);
    return cells;
  },

  play(state, seat, cell) {
    const other = 1 - seat;
    const ship = state.afloat[other][cell];
    const hit = ship !== ".";
    state.afloat[other] = marked(state.afloat[other], cell, ".");
    state.shots[seat] = marked(state.shots[seat], cell, hit ? "x" : "o");
    if (hit) state.hits[seat]++;
    state.turn = other;
    return { cell, hit, sunk: hit && !state.afloat[other].includes(ship) };
  },

  scores: ({ hits }) => hits,

  view: ({ afloat, shots, hits, turn }, seat) => ({
    afloat: seat === null ? null : afloat[seat],
    shots,
    hits,
    turn,
  }),
};
