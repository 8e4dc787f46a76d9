// All seats write notes at once, so no turn order can hide a move that is played twice.
export default {
  name: "notes",
  seats: [1, 4],
  open: true,
  options: {
    each: { type: "integer", default: 12 },
    seconds: { type: "integer", default: 0 },
  },
  setup: ({ seats, options }) => ({ notes: Array.from({ length: seats }, () => []), ...options }),
  toMove: ({ notes, each }) => notes.flatMap((own, seat) => (own.length < each ? [seat] : [])),
  phase: ({ seconds }) => (seconds ? { name: "writing", seconds } : { name: "writing" }),
  timeout(state) {
    state.each = state.seconds = 0;
  },
  undoable: () => true,
  play: ({ notes }, seat, note) => ({ count: notes[seat].push(note) }),
  scores: ({ notes }) => notes.map((own) => own.length),
};
