// A short game with every part that bears on time and secrets. At night a secret thief takes and
// ends, while the others may knock. By day each seat takes and ends in turn.
const present = (state) => state.points.map((_, seat) => seat).filter((seat) => !state.out.includes(seat));
const isOver = (state) => state.round > 3 || present(state).length < 2;
const mover = (state) => (state.night ? state.thief : state.turn);
const toMove = (state) => (isOver(state) || state.hiding || state.out.includes(mover(state)) ? [] : [mover(state)]);

function dawn(state) {
  // The first night costs a third seat its place.
  if (state.round === 1 && present(state).length > 2) state.out.push((state.thief + 1) % 3);
  Object.assign(state, { night: false, hiding: false, taken: 0, turn: present(state)[0] });
}

function endTurn(state) {
  const next = present(state).find((seat) => seat > state.turn);
  Object.assign(state, next === undefined ? { night: true, round: state.round + 1 } : { turn: next }, { taken: 0 });
}

// The check of secrets knows the night by this line.
const tellTime = (state, say) => say(state.night && !isOver(state) ? "It is night." : "It is day.");

export default {
  name: "vigil",
  seats: [2, 3],
  setup({ seats, random, say }) {
    const [thief, points] = [random.int(seats), Array(seats).fill(0)];
    const state = { thief, points, round: 1, night: true, hiding: false, turn: 0, taken: 0, out: [], left: [] };
    say("You are the thief.", { to: [thief] });
    tellTime(state, say);
    return state;
  },
  phase(state) {
    if (isOver(state)) return null;
    return state.night ? { name: `night ${state.round}`, seconds: 2, secret: true } : { name: `day ${state.round}` };
  },
  toMove,
  mayMove: (state) => (isOver(state) ? [] : present(state).filter((seat) => seat !== mover(state))),
  moves(state, seat) {
    if (seat !== mover(state)) return ["knock"];
    return state.taken === 0 ? ["take"] : [...(state.taken < 3 ? ["take"] : []), "end", ...(state.night ? ["hide"] : [])];
  },
  undoable: (state, seat, move) => move === "take",
  play(state, seat, move, random, say) {
    if (state.night) say("Something stirs.");
    say(`You ${move}.`, { to: [seat] });
    if (move === "take") [state.taken, state.points[seat]] = [state.taken + 1, state.points[seat] + 1];
    if (move === "hide") state.hiding = true;
    if (move === "end") (state.night ? dawn : endTurn)(state);
    tellTime(state, say);
  },
  timeout: dawn,
  leave(state, seat) {
    state.left.push(seat);
    state.out.push(seat);
    if (!state.night && state.turn === seat) endTurn(state);
  },
  eliminated: (state) => state.out.filter((seat) => !state.left.includes(seat)),
  teams: ({ thief, points }) => [[thief], points.map((_, seat) => seat).filter((seat) => seat !== thief)],
  scores: (state) => state.points,
  view: ({ round, night, thief }, seat) => ({ round, night, isThief: seat === thief }),
  upgrade(state) {
    state.upgrades = (state.upgrades ?? 0) + 1;
  },
};
