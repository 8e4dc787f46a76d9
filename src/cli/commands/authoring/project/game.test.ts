import assert from "node:assert/strict";
import { test } from "node:test";
import { Refusal, start } from "tidelog/testing";
import rules from "./game.js";

test("whoever takes the last stone wins", () => {
  const game = start(rules, { state: { seats: 2, stones: 4, turn: 0 } });
  game.play(0, 2);
  assert.deepEqual(game.moves(1), [1, 2]);
  game.play(1, 2);
  assert.deepEqual(game.outcome?.winners, [1]);
});

test("nobody takes four stones, or moves out of turn", () => {
  const game = start(rules, { seats: 3, seed: 7 });
  assert.throws(() => game.play(0, 4), Refusal);
  assert.throws(() => game.play(1, 1), Refusal);
});
