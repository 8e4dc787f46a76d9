// Lighthouses: a co-operative card game in which you see every hand but your own. It shows
// `cooperative` and `winners`. A card is its colour and floor, as in "R3". What its holder has been
// told of it is written the same way, as in "R?".
const COLOURS = { R: "red", Y: "yellow", G: "green", B: "blue" };
const PAINTS = { R: "#c93c2e", Y: "#a87400", G: "#2c8452", B: "#2a6cc0", "?": "#5d6b7c" };
const PACK = Object.keys(COLOURS).flatMap((colour) => [..."1112233445"].map((floor) => colour + floor));
const [HAND, FLAGS, CRACKS, GOAL, ALL_FLOORS] = [4, 8, 3, 15, 20];

const inWords = (card) => `the ${COLOURS[card[0]]} ${card[1]}`;
const built = ({ towers }) => Object.values(towers).reduce((sum, floors) => sum + floors);
const hasWon = (game) => game.cracks < CRACKS && built(game) >= GOAL;
const clueOf = (mark) => COLOURS[mark] ?? mark;

// It works on a view too. The moves are as in "build 1", "discard 4", "tell 2 red" and "tell 0 5".
function legalMoves({ hands, flags }, seat) {
  const moves = hands[seat].flatMap((_, at) => [`build ${at + 1}`, `discard ${at + 1}`]);
  hands.forEach((hand, other) => {
    if (other === seat || flags === 0) return;
    for (const mark of new Set(hand.flatMap(({ card }) => [...card]))) moves.push(`tell ${other} ${clueOf(mark)}`);
  });
  return moves;
}

function tell(state, seat, other, clue, say) {
  const places = [];
  state.hands[other].forEach((held, at) => {
    if (![...held.card].map(clueOf).includes(clue)) return;
    held.told = [...held.card].map((mark, half) => (clueOf(mark) === clue ? mark : held.told[half])).join("");
    places.push(at + 1);
  });
  state.flags--;
  const cards = places.length > 1 ? `cards ${places.join(", ")} are` : `card ${places[0]} is`;
  say(`{${seat}} tells {${other}} that ${cards} ${clue.length > 1 ? clue : `floor ${clue}`}.`);
}

function use(state, seat, action, place, say) {
  const [{ card }] = state.hands[seat].splice(place - 1, 1);
  if (action === "discard") {
    state.discards.push(card);
    state.flags = Math.min(state.flags + 1, FLAGS);
    say(`{${seat}} discards ${inWords(card)}.`);
  } else if (state.towers[card[0]] + 1 === Number(card[1])) {
    state.towers[card[0]]++;
    say(`{${seat}} builds ${inWords(card)}.`);
  } else {
    state.discards.push(card);
    say(`{${seat}} tries ${inWords(card)}, which does not fit. That is crack ${++state.cracks} of ${CRACKS}.`);
  }
  if (state.deck.length > 0) state.hands[seat].push({ card: state.deck.pop(), told: "??" });
}

function endTurn(state, say) {
  const playing = state.hands.length - state.left.length;
  if (state.cracks === CRACKS || built(state) === ALL_FLOORS || state.lastTurns >= playing) {
    state.turn = null;
    say(`Floors built: ${built(state)} of ${GOAL}. ${hasWon(state) ? "The fleet comes home!" : "The coast stays dark."}`);
    return;
  }
  do state.turn = (state.turn + 1) % state.hands.length;
  while (state.left.includes(state.turn));
}

const status = (view) =>
  `Floors ${built(view)} of ${GOAL} · Flags ${view.flags} · Cracks ${view.cracks} of ${CRACKS} · Deck ${view.deck}`;

/**
 * @typedef {{ towers: Record<string, number>, discards: string[], flags: number, cracks: number,
 *   turn: number | null, lastTurns: number, left: number[] }} Table
 * @typedef {Table & { hands: { card: string, told: string }[][], deck: string[] }} State
 * @typedef {Table & { hands: { card: string | null, told: string }[][], deck: number }} View
 * @type {import("./tidelog").Game<State, string, View>}
 */
export default {
  name: "lighthouses",
  title: "Lighthouses",
  about: [
    "Together, build four lighthouses, one of each colour, from floor 1 up to floor 5. You see every hand but " +
      "your own, and may not talk about the cards. Each colour has three 1s, one 5, and two of each other floor.",
    "On your turn, do one thing. Build a card: if it is not the next floor of its colour, it is lost and makes a " +
      "crack. Or spend a flag to tell someone which of their cards have one colour, or one floor. Or discard a " +
      `card, which brings back one of the ${FLAGS} flags. A card that you use is replaced from the deck.`,
    `Once the deck is empty, everyone has one more turn. You all win if ${GOAL} floors stand by then. ` +
      `With ${CRACKS} cracks you all lose at once.`,
    'Type "build 1" or "discard 1" for your first card, and "tell 2 red" or "tell 2 5" for a clue to seat 2.',
  ].join("\n\n"),
  seats: [2, 5],
  cooperative: true,

  setup({ seats, first, random }) {
    const deck = random.shuffle([...PACK]);
    const hands = Array.from({ length: seats }, () => deck.splice(-HAND).map((card) => ({ card, told: "??" })));
    const towers = { R: 0, Y: 0, G: 0, B: 0 };
    return { hands, deck, towers, discards: [], flags: FLAGS, cracks: 0, turn: first, lastTurns: 0, left: [] };
  },

  toMove: ({ turn }) => (turn === null ? [] : [turn]),
  moves: legalMoves,

  play(state, seat, move, random, say) {
    const [action, number, clue] = move.split(" ");
    if (state.deck.length === 0) state.lastTurns++;
    if (action === "tell") tell(state, seat, Number(number), clue, say);
    else use(state, seat, action, Number(number), say);
    endTurn(state, say);
  },

  // Bots go for the score, but the score alone wins nothing.
  scores: (state) => state.hands.map(() => built(state)),
  winners: (state) => (hasWon(state) ? [...state.hands.keys()].filter((seat) => !state.left.includes(seat)) : []),

  leave(state, seat, random, say) {
    state.left.push(seat);
    state.deck.push(...state.hands[seat].splice(0).map(({ card }) => card));
    random.shuffle(state.deck);
    state.lastTurns = 0;
    say(`The cards of {${seat}} are shuffled into the deck.`);
    if (state.turn === seat) endTurn(state, say);
  },

  // A spectator sees no hand, or a player could watch to learn their own.
  view: ({ hands, deck, ...table }, seat) => ({
    ...table,
    deck: deck.length,
    hands: hands.map((hand, other) =>
      hand.map(({ card, told }) => ({ card: seat === null || seat === other ? null : card, told })),
    ),
  }),

  // Deals this seat a hand that fits what it was told, from the cards that it cannot see.
  guess(view, seat, random) {
    const unseen = [...PACK];
    const floors = Object.entries(view.towers).flatMap(([colour, height]) =>
      Array.from({ length: height }, (_, below) => colour + (below + 1)),
    );
    for (const card of [...floors, ...view.discards, ...view.hands.flat().map(({ card }) => card)]) {
      if (card) unseen.splice(unseen.indexOf(card), 1);
    }
    // An early card may take the only one that fits a later card. Then deal again.
    for (;;) {
      const deck = random.shuffle([...unseen]);
      const take = (told) => {
        const at = deck.findIndex((card) => [0, 1].every((half) => told[half] === "?" || told[half] === card[half]));
        return at < 0 ? "" : deck.splice(at, 1)[0];
      };
      const hands = view.hands.map((hand) => hand.map(({ card, told }) => ({ card: card ?? take(told), told })));
      if (hands[seat].every(({ card }) => card)) return { ...view, hands, deck: random.shuffle(deck) };
    }
  },

  draw(view) {
    const held = ({ card, told }) => (card ? `${card} (told ${told})` : told);
    return [
      status(view),
      `Built: ${Object.entries(COLOURS).map(([colour, name]) => `${name} ${view.towers[colour]}`).join(", ")}`,
      `Discards: ${view.discards.toSorted().join(" ") || "none"}`,
      ...view.hands.map((hand, seat) => `${seat} {${seat}}: ${hand.map(held).join("  ") || "has left"}`),
    ].join("\n");
  },

  svg(view, seat) {
    const moves = seat !== null && seat === view.turn ? legalMoves(view, seat) : [];
    const text = (x, y, size, words, fill = "white") =>
      `<text x="${x}" y="${y}" font-size="${size}" fill="${fill}" text-anchor="middle">${words}</text>`;
    const box = (x, y, width, height, fill) =>
      `<rect x="${x}" y="${y}" width="${width}" height="${height}" rx="4" fill="${fill}"/>`;
    const tower = (colour, at) => {
      const [x, height] = [63 + 98 * at, view.towers[colour]];
      const floor = (n) => box(x - 27 + 3 * n, 156 - 19 * n, 54 - 6 * n, 17, n > height ? "#24395a" : PAINTS[colour]);
      const lost = view.discards.filter((card) => card[0] === colour).map((card) => card[1]);
      return `${[1, 2, 3, 4, 5].map(floor).join("")}${box(x - 34, 156, 68, 20, PAINTS[colour])}
        <circle cx="${x}" cy="50" r="9" fill="${height === 5 ? "#ffe27a" : "#24395a"}"/>
        ${text(x, 171, 13, `${COLOURS[colour]} ${height}`)}
        ${lost.length > 0 ? text(x, 191, 10, `lost ${lost.sort().join(" ")}`, "#b4c0dc") : ""}`;
    };
    const button = (x, y, move, words) =>
      moves.includes(move)
        ? `<g data-move="${move}">${box(x, y, 45, 28, "#f4f1e6")}${text(x + 22.5, y + 18, 11, words, "#16283c")}</g>`
        : "";
    const row = (hand, other) => {
      const y = 224 + 112 * other;
      const face = ({ card, told }, at) => {
        const [x, [colour, floor]] = [17 + 98 * at, card ?? told];
        const clues = [...told].filter((mark) => mark !== "?").map(clueOf);
        const buttons = card
          ? [colour, floor].map(clueOf).map((clue) => [`tell ${other} ${clue}`, clue])
          : ["build", "discard"].map((action) => [`${action} ${at + 1}`, action]);
        return `${box(x, y, 92, 54, PAINTS[colour])}
          ${text(x + 46, y + 28, 19, `${COLOURS[colour] ?? ""} ${floor}`.trim())}
          ${clues.length > 0 ? text(x + 46, y + 46, 11, `told ${clues.join(" ")}`) : ""}
          ${buttons.map(([move, words], half) => button(x + 47 * half, y + 57, move, words)).join("")}`;
      };
      const name = `{${other}}${view.left.includes(other) ? " has left" : other === seat ? " (you)" : ""}`;
      return text(210, y - 8, 14, name, other === view.turn ? "#ffe27a" : "white") + hand.map(face).join("");
    };
    const height = 212 + 112 * view.hands.length;
    return `<svg viewBox="0 0 420 ${height}" width="420" height="${height}" font-family="sans-serif">
      <rect width="420" height="${height}" rx="12" fill="#13233f"/>${text(210, 26, 15, status(view))}
      ${Object.keys(COLOURS).map(tower).join("")}${view.hands.map(row).join("")}</svg>`;
  },
};
