// Uses chance in every part that has it, and whatever else could differ between Node and the server.

const { random: kept } = Math;

export default {
  name: "storms",
  seats: [1, 5],
  options: { days: { type: "integer", minimum: 1, maximum: 9, default: 4 } },
  setup({ seats, first, options, random, say }) {
    const holds = Array.from({ length: seats }, () => ({ wool: random.int(9), salt: 0, fish: 1 }));
    holds.forEach((hold, seat) => say(`{${seat}} has ${hold.wool} wool.`, { to: [seat] }));
    const deck = random.shuffle(Array.from({ length: 40 }, (_, card) => card));
    return { holds, deck, turn: first, day: 0, days: options.days, gone: [], isStorm: false };
  },
  phase: ({ isStorm, day, days }) =>
    day === days ? null : isStorm ? { name: "storm", seconds: 0.001 } : { name: `day ${day}` },
  toMove: (state) => (state.isStorm || state.day === state.days ? [] : [state.turn]),
  moves: (state, seat) => [...Object.keys(state.holds[seat]).map((load) => ({ load })), "sail"],
  undoable: () => true,
  play(state, seat, move, random, say) {
    if (move.load) return ++state.holds[seat][move.load];
    // Most draws below 3 billion take a second word from the generator.
    state.wind = [random.int(3e9), random.int(3e9), Math.random(), kept()];
    state.sailed = `${new Date(2020, 1, 1 + state.day, 3)} ${Date.parse("2020-01-01T05:00")}`;
    state.isStorm = true;
    say(`{${seat}} sails.`);
  },
  timeout(state, seats, random) {
    state.holds[state.turn].fish += random.int(1000);
    Object.assign(state, { isStorm: false, day: state.day + 1 });
    passOn(state);
  },
  leave(state, seat, random) {
    state.gone.push(seat);
    random.shuffle(state.deck);
    if (state.turn === seat) passOn(state);
  },
  teams: ({ holds }) => [0, 1].map((side) => [...holds.keys()].filter((it) => it % 2 === side)),
  scores: ({ holds }) => holds.map((hold) => hold.fish),
  view: ({ holds, wind, sailed, deck }, seat) => ({
    hold: holds[seat],
    wind,
    sailed,
    top: deck[0],
  }),
};

function passOn(state) {
  do state.turn = (state.turn + 1) % state.holds.length;
  while (state.gone.includes(state.turn));
}
