// Crazy Eights: hidden hands and a shuffled deck. A card is its rank and suit, as in "10H".
const SUITS = { C: "♣", D: "♦", H: "♥", S: "♠" };
const SUIT_NAMES = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
const RANK_NAMES = { A: "ace", J: "jack", Q: "queen", K: "king" };
const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const PACK = Object.keys(SUITS).flatMap((suit) => RANKS.map((rank) => rank + suit));

const rankOf = (card) => card.slice(0, -1);
const suitOf = (card) => card.slice(-1);
const inOrder = (cards) => PACK.filter((card) => cards.includes(card));
const inWords = (card) => `the ${RANK_NAMES[rankOf(card)] ?? rankOf(card)} of ${SUIT_NAMES[suitOf(card)]}`;

function legalMoves(hand, discards, suit, inStock) {
  const rank = rankOf(discards.at(-1));
  const moves = [];
  for (const card of hand) {
    if (rankOf(card) === "8") moves.push(...Object.keys(SUITS).map((named) => `${card}:${named}`));
    else if (suitOf(card) === suit || rankOf(card) === rank) moves.push(card);
  }
  return moves.length > 0 ? moves.sort() : [inStock > 0 ? "take" : "pass"];
}

// An empty hand is a seat that has left, unless it has just won.
function endTurn(state, seat) {
  do seat = (seat + 1) % state.hands.length;
  while (state.hands[seat].length === 0);
  state.turn = seat;
}

/**
 * @typedef {{ discards: string[], suit: string, turn: number | null, passes: number, left: number[] }} Table
 * @typedef {Table & { hands: string[][], stock: string[] }} State
 * @typedef {Table & { hand: string[], counts: number[], stock: number }} View
 * @type {import("./tidelog").Game<State, string, View>}
 */
export default {
  name: "crazy-eights",
  title: "Crazy Eights",
  about: [
    "Be the first with no cards. On your turn, play a card with the suit or the rank of the top of the pile.",
    "An eight goes on anything, and you name the suit to follow.",
    "If you cannot play, take a card, or pass once the stock is empty. If everyone passes, the fewest cards win.",
    "Type the ten of hearts as 10H, and the eight of hearts that names spades as 8H:S.",
  ].join("\n\n"),
  seats: [2, 5],

  setup({ seats, first, random }) {
    const stock = random.shuffle([...PACK]);
    const hands = Array.from({ length: seats }, () => stock.splice(-5));
    const discards = stock.splice(-1);
    return { hands, stock, discards, suit: suitOf(discards[0]), turn: first, passes: 0, left: [] };
  },

  toMove: ({ turn }) => (turn === null ? [] : [turn]),

  moves: ({ hands, stock, discards, suit }, seat) => legalMoves(hands[seat], discards, suit, stock.length),

  // Other seats do not see the move itself, so all that is public about it is announced.
  play(state, seat, move, random, say) {
    const hand = state.hands[seat];
    state.passes = move === "pass" ? state.passes + 1 : 0;
    if (move === "take") {
      hand.push(...state.stock.splice(-1));
      say(`{${seat}} takes a card.`);
      say(`It is ${inWords(hand.at(-1))}.`, { to: [seat] });
    } else if (move === "pass") {
      say(`{${seat}} passes.`);
    } else {
      const [card, named] = move.split(":");
      state.discards.push(...hand.splice(hand.indexOf(card), 1));
      state.suit = named ?? suitOf(card);
      say(`{${seat}} plays ${inWords(card)}${named ? `, and names ${SUIT_NAMES[named]}` : ""}.`);
    }
    if (hand.length === 0 || state.passes >= state.hands.length) state.turn = null;
    else endTurn(state, seat);
    return move;
  },

  // If nobody can play any more, the fewest cards win. Leaving counts as holding the whole pack.
  scores: ({ hands, left }) => hands.map((hand, seat) => -(left.includes(seat) ? PACK : hand).length),

  leave(state, seat, random, say) {
    say(`The cards of {${seat}} go under the stock.`);
    state.left.push(seat);
    state.stock.unshift(...state.hands[seat].splice(0));
    state.passes = 0;
    if (state.turn === seat) endTurn(state, seat);
  },

  // For running games of an earlier version, whose state had no `left`.
  upgrade(state) {
    state.left ??= [...state.hands.keys()].filter((seat) => state.hands[seat].length === 0);
  },

  view: ({ hands, stock, discards, suit, turn, passes, left }, seat) => ({
    hand: seat === null ? [] : inOrder(hands[seat]),
    counts: hands.map((hand) => hand.length),
    stock: stock.length,
    discards,
    suit,
    turn,
    passes,
    left,
  }),

  // Deals the cards that this seat has not seen, so that bots can think ahead.
  guess({ hand, counts, discards, suit, turn, passes, left }, seat, random) {
    const seen = new Set([...hand, ...discards]);
    const stock = random.shuffle(PACK.filter((card) => !seen.has(card)));
    const hands = counts.map((count, other) => (other === seat ? hand : stock.splice(0, count)));
    return { hands, stock, discards, suit, turn, passes, left };
  },

  draw: ({ hand, counts, stock, discards, suit }, seat) =>
    [
      `On the pile: ${inWords(discards.at(-1))}. Follow ${SUIT_NAMES[suit]}. In the stock: ${stock}.`,
      `Cards: ${counts.map((count, other) => `{${other}} ${count}`).join(", ")}`,
      ...(seat === null ? [] : [`Your hand: ${hand.map((card) => rankOf(card) + SUITS[suitOf(card)]).join(" ")}`]),
    ].join("\n"),

  svg({ hand, counts, stock, discards, suit, turn }, seat) {
    const moves = seat !== null && seat === turn ? legalMoves(hand, discards, suit, stock) : [];
    const clickable = (move, shapes) => (moves.includes(move) ? `<g data-move="${move}">${shapes}</g>` : shapes);
    const text = (x, y, size, words, fill = "white") =>
      `<text x="${x}" y="${y}" font-size="${size}" fill="${fill}">${words}</text>`;
    const box = (x, y, width, height, fill) =>
      `<rect x="${x}" y="${y}" width="${width}" height="${height}" rx="6" fill="${fill}"/>`;
    const ink = (suit) => ("DH".includes(suit) ? "#c0261b" : "#1d2b36");
    const face = (card, x, y, paper) =>
      box(x, y, 54, 76, paper) +
      text(x + 7, y + 24, 20, rankOf(card), ink(suitOf(card))) +
      text(x + 16, y + 62, 32, SUITS[suitOf(card)], ink(suitOf(card)));
    const top = Math.max(140, 44 + 20 * counts.length);
    const held = (card, at) => {
      const [x, y] = [20 + 60 * (at % 7), top + 84 * Math.floor(at / 7)];
      return clickable(card, face(card, x, y, moves.some((move) => move.startsWith(card)) ? "white" : "#b9cdc5"));
    };
    // An eight is played with a suit, so each eight gets a row of buttons.
    const rows = top + 84 * Math.ceil(hand.length / 7);
    const eights = moves.filter((move) => move.includes(":"));
    const button = (move, at) => {
      const [x, y] = [20 + 105 * (at % 4), rows + 48 * Math.floor(at / 4)];
      const words = `8${SUITS[move[1]]} for ${SUITS[move[3]]}`;
      return clickable(move, box(x, y, 99, 40, "white") + text(x + 14, y + 26, 18, words, ink(move[3])));
    };
    const count = (cards, other) =>
      text(170, 36 + 20 * other, 16, `${cards} · {${other}}`, other === turn ? "#ffd866" : "white");
    const back = box(84, 20, 54, 76, "#1d3f73") + text(93, 64, 16, stock > 0 ? "Take" : "Pass");
    const height = rows + 12 + 48 * (eights.length / 4);
    return `<svg viewBox="0 0 456 ${height}" width="456" height="${height}" font-family="sans-serif">
      <rect width="456" height="${height}" rx="12" fill="#14604a"/>
      ${face(discards.at(-1), 20, 20, "white")}${clickable(stock > 0 ? "take" : "pass", back)}
      ${text(20, 114, 14, `Follow ${SUIT_NAMES[suit]}`)}${text(20, 131, 14, `In the stock: ${stock}`)}
      ${counts.map(count).join("")}${hand.map(held).join("")}${eights.map(button).join("")}
    </svg>`;
  },
};
