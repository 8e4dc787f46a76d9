// Classic Battleship as a custom game, with the fleets placed at random as the peers place them.
// A move is a cell, from 0 to 99.
const SIZE = 10;
const SHIPS = [5, 4, 3, 3, 2];
const FLEET_CELLS = SHIPS.reduce((sum, length) => sum + length);
const CELLS = Array.from({ length: SIZE * SIZE }, (_, cell) => cell);

function placeFleet(random) {
  const fleet = [];
  while (fleet.length < SHIPS.length) {
    const length = SHIPS[fleet.length];
    const [along, across] = random.int(2) ? [1, SIZE] : [SIZE, 1];
    const bow = random.int(SIZE - length + 1) * along + random.int(SIZE) * across;
    const ship = Array.from({ length }, (_, i) => bow + i * along);
    if (!fleet.flat().some((cell) => ship.includes(cell))) fleet.push(ship);
  }
  return fleet;
}

/**
 * @typedef {{ fired: number[][], hits: number[][], turn: number }} Table
 * @typedef {Table & { fleets: number[][][] }} State
 * @typedef {Table & { fleet: number[][] | null }} View
 * @type {import("../examples/games/tidelog").Game<State, number, View>}
 */
export default {
  name: "scripted-battleship",
  seats: [2, 2],

  setup: ({ first, random }) => ({
    fleets: [placeFleet(random), placeFleet(random)],
    fired: [[], []],
    hits: [[], []],
    turn: first,
  }),

  toMove: ({ hits, turn }) => (hits.some((cells) => cells.length === FLEET_CELLS) ? [] : [turn]),

  moves({ fired }, seat) {
    const tried = new Set(fired[seat]);
    return CELLS.filter((cell) => !tried.has(cell));
  },

  play(state, seat, cell) {
    const ship = state.fleets[1 - seat].find((cells) => cells.includes(cell));
    state.fired[seat].push(cell);
    if (ship) state.hits[seat].push(cell);
    state.turn = 1 - seat;
    return { cell, hit: !!ship, sunk: !!ship?.every((it) => state.hits[seat].includes(it)) };
  },

  scores: ({ hits }) => hits.map((cells) => cells.length),

  view: ({ fleets, fired, hits, turn }, seat) => ({
    fleet: seat === null ? null : fleets[seat],
    fired,
    hits,
    turn,
  }),
};
