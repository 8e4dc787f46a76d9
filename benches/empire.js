// A large game: its state is 206 KiB. The option `tiles` makes it smaller.
export default {
  name: "empire",
  seats: [2, 8],
  open: true,
  setup: ({ seats, options }) => ({
    n: 0,
    seats,
    tiles: Array.from({ length: options.tiles ?? 5000 }, (_, i) => ({ land: i % 7, owner: null, army: 0, food: i % 4 })),
  }),
  toMove: (s) => [s.n % s.seats],
  moves: () => ["go"],
  play(s, seat) {
    s.tiles[s.n++ % s.tiles.length].owner = seat;
  },
  scores: (s) => Array(s.seats).fill(0),
};
