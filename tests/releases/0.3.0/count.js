const count = {
  name: 'count', seats: [2, 4], open: true,
  setup: ({ seats, first }) => ({ seats, sum: 0, turn: first, points: Array(seats).fill(0) }),
  toMove: (state) => (state.sum < 10 ? [state.turn] : []),
  moves: () => [1, 2],
  play(state, seat, move) { state.sum += move; state.points[seat] += move; state.turn = (seat + 1) % state.seats; },
  scores: (state) => state.points,
};
export default { ...count,
seats: [2, 16], title: 'Version 2',
        teams: ({ points }) => [0, 1].map((team) => [...points.keys()].filter((seat) => seat % 2 === team)),
        phase: ({ sum }) => (sum === 0 ? { name: 'opening', seconds: 2 } : null),
        timeout(state) { state.sum = 1; },
        play(state, seat, move, random, say) {
            count.play(state, seat, move);
            if (move === 1) state.turn = seat;
            say(`The sum is ${state.sum}.`);
        },
        undoable: (state, seat, move) => move === 1,
        upgrade(state) { state.version = 2; }
};