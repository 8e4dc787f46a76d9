// Quayside: a small deck-builder. It shows many actions in one turn, undo up to the last draw, a
// timed reaction out of turn, and options. The moves are as in "play penny", "buy inn" and "end".
const CARDS = {
  penny: { coins: 1, does: "1 coin" },
  guard: { cost: 2, coins: 1, does: "1 coin, or stop a raid" },
  crate: { cost: 3, coins: 2, does: "2 coins" },
  pilot: { cost: 4, draws: 2, does: "draw 2 cards" },
  raider: { cost: 4, coins: 2, raids: true, does: "2 coins, and a raid" },
  cargo: { cost: 6, coins: 3, does: "3 coins" },
  hut: { cost: 2, points: 1, does: "1 point" },
  inn: { cost: 5, points: 3, does: "3 points" },
  hall: { cost: 8, points: 6, does: "6 points" },
};
const FIRST_DECK = [...Array(7).fill("penny"), ...Array(3).fill("hut")];
const HAND = 5;

const forSale = (supply) => Object.keys(CARDS).filter((card) => card in supply);
const points = (cards) => cards.reduce((sum, card) => sum + (CARDS[card].points ?? 0), 0);
const mover = ({ turn, raided }) => raided ?? turn;
const aCard = (card) => `${card === "inn" ? "an" : "a"} ${card}`;

// It works on a view too.
function legalMoves({ players, supply, coins, raided }, seat) {
  const held = [...new Set(players[seat].hand)].sort();
  if (raided !== null) return held.map((card) => (card === "guard" ? "show guard" : `drop ${card}`));
  return [
    ...held.filter((card) => !CARDS[card].points).map((card) => `play ${card}`),
    ...forSale(supply).filter((card) => supply[card] > 0 && CARDS[card].cost <= coins).map((card) => `buy ${card}`),
    "end",
  ];
}

function drawCards(player, count, random) {
  for (; count > 0; count--) {
    if (player.deck.length === 0) player.deck = random.shuffle(player.discards.splice(0));
    player.hand.push(...player.deck.splice(-1));
  }
}

function nextSeat({ players, left }, seat) {
  do seat = (seat + 1) % players.length;
  while (left.includes(seat));
  return seat;
}

function playCard(state, seat, card, random, say) {
  const [player, { coins = 0, draws = 0, raids }] = [state.players[seat], CARDS[card]];
  state.table.push(...player.hand.splice(player.hand.indexOf(card), 1));
  state.coins += coins;
  drawCards(player, draws, random);
  say(`{${seat}} plays ${aCard(card)}.`);
  const next = nextSeat(state, seat);
  // They are asked even if they have no guard, so that the wait tells nothing.
  if (raids && state.players[next].hand.length > 0) {
    state.raided = next;
    say(`{${next}} is raided.`);
  }
}

function answerRaid(state, card, say) {
  const { hand, discards } = state.players[state.raided];
  if (card !== "guard") discards.push(...hand.splice(hand.indexOf(card), 1));
  say(`{${state.raided}} ${card === "guard" ? "shows" : "drops"} ${aCard(card)}.`);
  state.raided = null;
}

function passTurn(state) {
  const [seats, next] = [state.players.length, nextSeat(state, state.turn)];
  const place = (seat) => (seat - state.first + seats) % seats;
  const endsRound = place(next) <= place(state.turn);
  const isOver = endsRound && (state.round === state.rounds || state.supply.hall === 0);
  if (endsRound && !isOver) state.round++;
  Object.assign(state, { turn: isOver ? null : next, raided: null, table: [], coins: 0 });
}

function status({ turn, raided, round, rounds, coins }) {
  if (turn === null) return "The market has closed";
  if (raided !== null) return `Raid! {${raided}} shows a guard or drops a card`;
  return `Round ${round} of ${rounds} · ${coins} to spend · {${turn}}`;
}

function standing({ players, turn, table, left }, seat) {
  const { hand, unseen, discards } = players[seat];
  const cards = [...(hand ?? []), ...unseen, ...discards, ...(seat === turn ? table : [])];
  return `${left.includes(seat) ? "Has left" : `${points(cards)} points, ${cards.length} cards`} · {${seat}}`;
}

/**
 * @typedef {{ supply: Record<string, number>, table: string[], coins: number, turn: number | null,
 *   raided: number | null, first: number, round: number, rounds: number, left: number[] }} Market
 * @typedef {Market & { players: { hand: string[], deck: string[], discards: string[] }[] }} State
 * @typedef {Market & { players: { hand: string[] | null, holds: number, unseen: string[], discards: string[] }[] }} View
 * @type {import("./tidelog").Game<State, string, View>}
 */
export default {
  name: "quayside",
  title: "Quayside",
  about: [
    "Own the most points when the market closes: after the last round, or the round in which the halls sell out.",
    "You start with 7 pennies and 3 huts. On your turn your hand is face up. Play any of its cards for coins, and " +
      "buy as many cards as you can pay for. You can undo back to your last pilot or raider. When you end your " +
      "turn, discard everything and draw 5 cards. Your discards, with what you bought, become your next deck.",
    "A raider gives the next player 20 seconds to show a guard or drop a card. After that, chance picks the card.",
    Object.entries(CARDS).map(([card, { does }]) => `${card}: ${does}`).join("\n"),
  ].join("\n\n"),
  seats: [2, 4],
  options: {
    rounds: { type: "integer", minimum: 4, maximum: 30, default: 12, title: "Rounds" },
    raids: { type: "boolean", default: true, title: "Raids", description: "Sell raiders and guards" },
  },

  setup({ seats, first, options, random }) {
    const players = Array.from({ length: seats }, () => {
      const deck = random.shuffle([...FIRST_DECK]);
      return { hand: deck.splice(-HAND), deck, discards: [] };
    });
    const sold = ["crate", "pilot", "cargo", "hut", "inn", "hall", ...(options.raids ? ["raider", "guard"] : [])];
    const supply = Object.fromEntries(sold.map((card) => [card, (card === "hall" ? 2 : 4) * seats]));
    const rounds = Number(options.rounds);
    return { players, supply, table: [], coins: 0, turn: first, raided: null, first, round: 1, rounds, left: [] };
  },

  // The name stays the same from one action to the next, so they make one turn on the clock.
  phase({ turn, raided, round }) {
    if (turn === null) return null;
    return raided === null ? { name: `round ${round}` } : { name: "raid", seconds: 20 };
  },
  toMove: (state) => (state.turn === null ? [] : [mover(state)]),
  moves: legalMoves,

  // The hand is face up, so only a draw or the answer to a raid shows anything new.
  undoable(state, seat, move) {
    const [action, card] = move.split(" ");
    return action === "buy" || (action === "play" && !CARDS[card].draws && !CARDS[card].raids);
  },

  play(state, seat, move, random, say) {
    const [[action, card], player] = [move.split(" "), state.players[seat]];
    if (state.raided !== null) {
      answerRaid(state, card, say);
    } else if (action === "play") {
      playCard(state, seat, card, random, say);
    } else if (action === "buy") {
      state.supply[card]--;
      state.coins -= CARDS[card].cost;
      player.discards.push(card);
      say(`{${seat}} buys ${aCard(card)}.`);
    } else {
      player.discards.push(...state.table, ...player.hand.splice(0));
      drawCards(player, HAND, random);
      say(`{${seat}} ends their turn.`);
      passTurn(state);
    }
  },

  timeout(state, [seat], random, say) {
    const { hand } = state.players[seat];
    answerRaid(state, hand[random.int(hand.length)], say);
  },

  // No card with points is ever on the table.
  scores: ({ players }) => players.map(({ hand, deck, discards }) => points(hand) + points(deck) + points(discards)),

  leave(state, seat, random, say) {
    state.left.push(seat);
    state.players[seat] = { hand: [], deck: [], discards: [] };
    say(`The cards of {${seat}} are put away.`);
    if (state.raided === seat) state.raided = null;
    if (state.turn === seat) passTurn(state);
  },

  // Everyone knows which cards a seat owns, but not their order. Sorting hides it.
  view: ({ players, ...market }, seat) => ({
    ...market,
    players: players.map(({ hand, deck, discards }, other) => {
      const isShown = other === seat || other === market.turn;
      const unseen = [...deck, ...(isShown ? [] : hand)].sort();
      return { hand: isShown ? hand.toSorted() : null, holds: hand.length, unseen, discards };
    }),
  }),

  guess: ({ players, ...market }, seat, random) => ({
    ...market,
    players: players.map(({ hand, holds, unseen, discards }) => {
      const deck = random.shuffle([...unseen]);
      return { hand: hand ?? deck.splice(0, holds), deck, discards };
    }),
  }),

  draw(view, seat) {
    const offer = (card) =>
      `  ${card.padEnd(6)} costs ${CARDS[card].cost}: ${CARDS[card].does} (${view.supply[card]} left)`;
    const holding = ({ hand }, other) => standing(view, other) + (hand?.length ? `: ${hand.join(" ")}` : "");
    return [
      status(view),
      ...forSale(view.supply).map(offer),
      `Played: ${view.table.join(" ") || "nothing"}`,
      ...view.players.map(holding),
      ...(seat !== null && seat === mover(view) ? [`Your moves: ${legalMoves(view, seat).join(", ")}`] : []),
    ].join("\n");
  },

  svg(view, seat) {
    const moves = seat !== null && seat === mover(view) ? legalMoves(view, seat) : [];
    const text = (x, y, size, words, fill = "#33261a") =>
      `<text x="${x}" y="${y}" font-size="${size}" fill="${fill}">${words}</text>`;
    let [shapes, y] = ["", 44];
    // Adds a row of cards, each with its count. `actions` are what a click may do with one.
    const shelf = (title, cards, countOf, actions) => {
      shapes += text(14, y + 18, 14, title);
      cards.forEach((card, at) => {
        const { cost, does, points, draws, raids } = CARDS[card];
        const move = actions.map((action) => `${action} ${card}`).find((move) => moves.includes(move));
        const band = points ? "#2c7a4f" : raids ? "#b23a2c" : draws || card === "guard" ? "#2a629f" : "#946800";
        shapes += `<g ${move ? `data-move="${move}"` : ""}
          transform="translate(${14 + 110 * (at % 4)} ${y + 26 + 72 * Math.floor(at / 4)})">
          <rect width="104" height="66" rx="6" fill="${move ? "white" : "#e9dfca"}" stroke="${move ? band : "none"}" stroke-width="2"/>
          <rect width="104" height="24" rx="6" fill="${band}"/>${text(7, 17, 14, card, "white")}
          ${text(76, 17, 12, `×${countOf(card)}`, "white")}${text(6, 40, 10, does)}
          ${actions.includes("buy") ? text(6, 58, 13, `costs ${cost}`) : ""}</g>`;
      });
      y += 26 + 72 * Math.ceil(cards.length / 4);
    };
    const pile = (title, cards, actions) =>
      shelf(title, [...new Set(cards)], (card) => cards.filter((it) => it === card).length, actions);

    shelf("For sale", forSale(view.supply), (card) => view.supply[card], ["buy"]);
    view.players.forEach(({ hand }, other) => {
      if (other === seat) pile("Your hand", hand ?? [], ["play", "drop", "show"]);
      else if (hand) pile(`The hand of {${other}}`, hand, []);
    });
    if (view.table.length > 0) pile("Played", view.table, []);
    if (moves.includes("end")) {
      shapes += `<g data-move="end"><rect x="344" y="${y + 6}" width="104" height="40" rx="8" fill="#1f3d4d"/>
        ${text(366, y + 31, 15, "End turn", "white")}</g>`;
    }
    shapes += view.players.map((_, other) => text(14, y + 20 + 20 * other, 14, standing(view, other))).join("");
    const height = y + 18 + 20 * view.players.length;
    return `<svg viewBox="0 0 462 ${height}" width="462" height="${height}" font-family="sans-serif">
      <rect width="462" height="${height}" rx="12" fill="#f6efdf"/><rect width="462" height="42" rx="12" fill="#1f3d4d"/>
      ${text(14, 27, 17, status(view), "white")}${shapes}</svg>`;
  },
};
