// A game with no list of moves, whose rules can fail and whose picture has styles and a script.
/* global Refusal */
export default {
  name: "graffiti",
  title: "<i>Graffiti</i>",
  seats: [2, 2],
  open: true,
  setup: ({ first }) => ({ words: [], turn: first }),
  toMove: (state) => (state.words.length < 4 ? [state.turn] : []),
  play(state, seat, word) {
    if (word === "crash") throw new Error("a fault in the rules");
    if (state.words.includes(word)) throw new Refusal("that is on the wall already");
    state.words.push(word);
    state.turn = 1 - seat;
  },
  scores: () => [0, 0],
  draw: ({ words }) => `On the wall: ${words.join(" ")}`,
  svg: () => `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 10" onload="localStorage.clear()">
    <script>localStorage.clear()</script><style>rect { fill: teal } body, h1 { display: none }</style>
    <rect width="40" height="10" style="stroke: red"/></svg>`,
};
