// Takes any JSON as a move and writes it down, so a move that is lost, doubled or changed shows.
export default {
  name: "diary",
  seats: [2, 2],
  open: true,
  options: { length: { type: "integer", default: 40 } },
  setup: ({ options }) => ({ length: options.length, entries: [] }),
  // Seat 0 moves twice in a row, and then seat 1 once.
  toMove: ({ length, entries }) => (entries.length < length ? [entries.length % 3 === 2 ? 1 : 0] : []),
  play(state, seat, move) {
    state.entries.push(move);
  },
  scores: () => [0, 0],
};
