// Crazy Eights: follow the suit or the rank, and be the first with no cards. An eight goes on
// anything and names the suit to follow, as in "8H:S". Whoever cannot play takes a card.
const SUITS = { C: "♣", D: "♦", H: "♥", S: "♠" };
const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const PACK = Object.keys(SUITS).flatMap((suit) => RANKS.map((rank) => rank + suit));

const rankOf = (card) => card.slice(0, -1);
const suitOf = (card) => card.slice(-1);
const inOrder = (cards) => PACK.filter((card) => cards.includes(card));

// An empty hand is a seat that has left, unless it has just won.
function endTurn(state, seat) {
  do seat = (seat + 1) % state.hands.length;
  while (state.hands[seat].length === 0);
  state.turn = seat;
}

/**
 * @typedef {{ discards: string[], suit: string, turn: number | null, passes: number }} Table
 * @typedef {Table & { hands: string[][], stock: string[] }} State
 * @typedef {Table & { hand: string[], counts: number[], stock: number }} View
 * @type {import("./tidelog").Game<State, string, View>}
 */
export default {
  name: "crazy-eights",
  title: "Crazy Eights",
  seats: [2, 5],

  setup({ seats, first, random }) {
    const stock = random.shuffle([...PACK]);
    const hands = Array.from({ length: seats }, () => stock.splice(-5));
    const discards = stock.splice(-1);
    return { hands, stock, discards, suit: suitOf(discards[0]), turn: first, passes: 0 };
  },

  toMove: ({ turn }) => (turn === null ? [] : [turn]),

  moves({ hands, stock, discards, suit }, seat) {
    const rank = rankOf(discards[discards.length - 1]);
    const moves = [];
    for (const card of hands[seat]) {
      if (rankOf(card) === "8") moves.push(...Object.keys(SUITS).map((named) => `${card}:${named}`));
      else if (suitOf(card) === suit || rankOf(card) === rank) moves.push(card);
    }
    return moves.length > 0 ? moves.sort() : [stock.length > 0 ? "take" : "pass"];
  },

  // Other seats do not see the move itself, so all that is public about it is announced.
  play(state, seat, move) {
    const hand = state.hands[seat];
    state.passes = move === "pass" ? state.passes + 1 : 0;
    if (move === "take") {
      hand.push(...state.stock.splice(-1));
    } else if (move !== "pass") {
      const [card, named] = move.split(":");
      state.discards.push(...hand.splice(hand.indexOf(card), 1));
      state.suit = named ?? suitOf(card);
    }
    if (hand.length === 0 || state.passes >= state.hands.length) state.turn = null;
    else endTurn(state, seat);
    return move;
  },

  // If nobody can play any more, the fewest cards win.
  scores: ({ hands }) => hands.map((hand) => -hand.length),

  leave(state, seat) {
    state.stock.unshift(...state.hands[seat].splice(0));
    state.passes = 0;
    if (state.turn === seat) endTurn(state, seat);
  },

  view: ({ hands, stock, discards, suit, turn, passes }, seat) => ({
    hand: seat === null ? [] : inOrder(hands[seat]),
    counts: hands.map((hand) => hand.length),
    stock: stock.length,
    discards,
    suit,
    turn,
    passes,
  }),

  // Deals the cards that this seat has not seen, so that bots can think ahead.
  guess({ hand, counts, discards, suit, turn, passes }, seat, random) {
    const seen = new Set([...hand, ...discards]);
    const stock = random.shuffle(PACK.filter((card) => !seen.has(card)));
    const hands = counts.map((count, other) => (other === seat ? hand : stock.splice(0, count)));
    return { hands, stock, discards, suit, turn, passes };
  },

  draw: ({ hand, counts, stock, discards, suit }, seat) =>
    [
      `On the pile: ${discards[discards.length - 1]}. Follow ${suit} ${SUITS[suit]}. In the stock: ${stock}.`,
      `Cards by seat: ${counts.join(", ")}`,
      ...(seat === null ? [] : [`Your hand: ${hand.join(" ")}`]),
    ].join("\n"),

  svg({ hand, counts, stock, discards, suit }) {
    const text = (x, y, size, words, fill = "white") =>
      `<text x="${x}" y="${y}" font-size="${size}" fill="${fill}">${words}</text>`;
    const face = (card, x, y) => {
      const ink = "DH".includes(suitOf(card)) ? "#c0261b" : "#1d2b36";
      return `<rect x="${x}" y="${y}" width="54" height="76" rx="6" fill="white"/>
        ${text(x + 7, y + 24, 20, rankOf(card), ink)}${text(x + 16, y + 62, 32, SUITS[suitOf(card)], ink)}`;
    };
    const height = 132 + 84 * Math.ceil(hand.length / 7);
    return `<svg viewBox="0 0 456 ${height}" width="456" height="${height}" font-family="sans-serif">
      <rect width="456" height="${height}" rx="12" fill="#14604a"/>
      ${face(discards[discards.length - 1], 20, 20)}
      ${text(96, 40, 20, `Follow ${SUITS[suit]} (${suit})`)}
      ${text(96, 68, 16, `In the stock: ${stock}`)}
      ${text(96, 92, 16, `Cards by seat: ${counts.join(", ")}`)}
      ${hand.map((card, at) => face(card, 20 + 60 * (at % 7), 120 + 84 * Math.floor(at / 7))).join("")}
    </svg>`;
  },
};
