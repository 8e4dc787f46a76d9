import assert from "node:assert/strict";
import { test } from "node:test";
import { Refusal, RulesFault, start } from "tidelog/testing";
import storms from "./storms.js";

const guess = {
  name: "guess",
  seats: [2, 3],
  setup: ({ first, random }) => ({
    secrets: [random.int(9), random.int(9)],
    turn: first,
    won: null,
  }),
  toMove: (state) => (state.won === null ? [state.turn] : []),
  moves: () => [0, 1, 2, 3, 4, 5, 6, 7, 8],
  play(state, seat, move) {
    if (move === state.secrets[1 - seat]) state.won = seat;
    state.turn = 1 - seat;
    return { named: move };
  },
  scores: (state) => [0, 1].map((seat) => (state.won === seat ? 1 : 0)),
  view: (state, seat) => ({ mine: state.secrets[seat] ?? null }),
  draw: (view) => `Yours is ${view.mine}.`,
};

test("a game starts from a given state, and each seat has its view", () => {
  const state = { secrets: [3, 5], turn: 1, won: null };
  const game = start(guess, { state });
  assert.deepEqual(
    [0, 1, null].map((seat) => game.view(seat).mine),
    [3, 5, null],
  );
  assert.equal(game.draw(1), "Yours is 5.");
  assert.deepEqual([game.toMove, game.moves(0), game.outcome], [[1], [], undefined]);

  assert.deepEqual(game.play(1, 3).announcement, { named: 3 });
  assert.deepEqual(game.outcome, { winners: [1], ranks: [2, 1] });
  assert.equal(state.won, null);
  assert.throws(() => game.play(0, 5), /the game is over/);
});

test("a move that is refused, or fails, changes nothing", () => {
  const play = (state, seat, move) => {
    state.secrets = [];
    throw move === 1 ? new globalThis.Refusal("not that") : new SyntaxError("a slip");
  };
  const game = start({ ...guess, play });
  const before = game.state;
  assert.throws(() => game.play(0, 1), new Refusal("not that"));
  assert.throws(() => game.play(0, 2), SyntaxError);
  assert.throws(() => game.play(0, 9), { name: "Refusal", message: /9 is not among your legal/ });
  assert.throws(() => game.play(1, 1), { name: "Refusal", message: /not the turn of seat 1/ });
  assert.throws(() => game.undo(0), { name: "Refusal", message: /no move to undo/ });
  assert.throws(() => game.timeOut(), { name: "Refusal", message: /no `seconds`/ });
  assert.deepEqual([game.state, game.view(0).mine], [before, before.secrets[0]]);
  assert.equal(game.events.length, 1);
});

test("what the server would not take from the rules is a fault", () => {
  const refuse = (state, seat, move, random) => {
    throw new Refusal(`not ${random.int(1)}`);
  };
  for (const [parts, message] of [
    [{ play: (s) => void (s.seen = new Set()) }, /^`play` left a state .* state.seen is a Set/],
    [{ play: (s) => void (s.text = "x".repeat(1 << 18)) }, /larger than the limit of 262144/],
    [{ play: async () => {} }, /`play` must not be async/],
    [{ play: refuse }, /`play` refused after a draw of chance: not 0/],
    [{ play: (...given) => given[4]("Hi", { to: [2] }) }, /to a seat that is not there/],
    [{ toMove: () => 0 }, /`toMove` must return a list of seats from 0 to 1, not 0/],
    [{ scores: () => [0.5, 0] }, /`scores` must return a list of 2 whole numbers/],
    [{ teams: () => [[0], [0]] }, /`teams` must return lists of seats/],
    [{ phase: () => "night" }, /`phase` must return null, or/],
    [{ phase: () => ({ name: "night", seconds: 5 }) }, /needs `timeout`/],
    [{ eliminated: () => [0] }, /names only seats that have left or are eliminated/],
  ]) {
    assert.throws(
      () => start({ ...guess, ...parts }).play(0, 1),
      (error) => error instanceof RulesFault && message.test(error.message),
      String(message),
    );
  }
});

test("a mistake in starting is named", () => {
  for (const [rules, options, message] of [
    [{ default: guess }, {}, /needs a `name`/],
    [guess, { seats: 4 }, /guess takes 2 to 3 seats, not 4/],
    [guess, { first: 2 }, /a seat is from 0 to 1, not 2/],
    [guess, { seed: -1 }, /a seed is a whole number from 0/],
    [guess, { seed: 1.5 }, /a seed is a whole number from 0/],
    [guess, { players: 2 }, /not players/],
    [guess, { state: { secrets: new Map() } }, /state.secrets is a Map/],
    [storms, { options: { days: 10 } }, /"days" must be at most 9/],
    [storms, { options: { days: "2" } }, /"days" must be a whole number/],
    [storms, { options: { nights: 1 } }, /no option "nights"; this game has "days"/],
  ]) {
    assert.throws(() => start(rules, options), message);
  }
});

test("the rules have the server's globals, and the test keeps its own", (t) => {
  const log = t.mock.method(console, "log", () => {});
  const globals = () => [
    Date,
    Date.now,
    Date.prototype.getHours,
    Math.random,
    console,
    performance,
  ];
  const before = globals();
  const viewing = (view) => () => start({ ...guess, view }).view(0);

  assert.throws(
    viewing(() => Date.now()),
    /rules cannot read the time/,
  );
  assert.throws(
    viewing(() => new Date()),
    /rules cannot read the time/,
  );
  assert.throws(
    viewing(() => Math.random()),
    /cannot be replayed here/,
  );
  viewing(() => console.log("seen", { by: 0 }))();

  assert.deepEqual(log.mock.calls[0].arguments, ['seen {"by":0}']);
  globals().forEach((global, at) => assert.equal(global, before[at]));
  assert.ok(Date.now() > 0 && Math.random() < 1);
});
