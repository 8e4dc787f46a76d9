// `tidelog/testing` and the real server give the same game from the same seed.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { start } from "tidelog/testing";
import { newFolder } from "../support/server.js";
import { serve, type Server } from "./server.js";

// The server is in UTC, wherever a test runs.
process.env.TZ = "Asia/Kathmandu";

const folder = newFolder();
const fileOf = (name: string) => join(folder, `${name}.mjs`);
let server: Server;

before(async () => {
  for (const name of ["connect-four", "crazy-eights", "lighthouses", "quayside", "wreckers"]) {
    const text = readFileSync(`../../examples/games/${name}.js`, "utf8");
    // No phase may time out because the machine is slow.
    writeFileSync(fileOf(name), text.replace(/seconds: [^,}]+/, "seconds: 86400"));
  }
  writeFileSync(fileOf("storms"), readFileSync("tests/testing/storms.js"));
  server = await serve(folder);
});
after(() => server.stop());

async function playBoth(name, { seats, seed, first = 0, options = {}, resignations = {} }) {
  const rules = (await import(pathToFileURL(fileOf(name)).href)).default;
  const local = start(rules, { seats, seed, first, options });
  const { game: created } = await server.call("CreateGame", {
    settings: { custom: { name, options }, firstSeat: first },
    seats: Array(seats).fill({ caller: true }),
    seed: String(seed),
  });
  const gameId = created.id;
  const get = async (viewpoint?) => (await server.call("GetGame", { gameId, viewpoint })).game;

  for (let step = 0; !local.isOver; step++) {
    const seat = (step % 3 === 0 ? local.mayMove[0] : undefined) ?? local.toMove.at(-1);
    if (seat === undefined) {
      local.timeOut();
      while ((await get()).custom.phase === "storm") await setTimeout(1);
      continue;
    }
    const viewer = step % (seats + 1);
    const seen = await get(viewer < seats ? { seat: viewer } : { spectator: true });
    assert.deepEqual(seen.custom.view, local.view(viewer < seats ? viewer : null), `step ${step}`);
    const { seatsToMove = [], seatsThatMayMove = [], custom } = await get();
    assert.deepEqual([seatsToMove, seatsThatMayMove], [local.toMove, local.mayMove]);
    assert.equal(custom.phase, local.phase?.name ?? "");
    const listed = custom.choices.find((it) => (it.seat ?? 0) === seat).moves ?? [];
    assert.deepEqual(
      listed.map((it) => it.value),
      local.moves(seat),
    );

    if (step in resignations) {
      local.resign(resignations[step]);
      await server.call("Resign", { gameId, seat: resignations[step] });
    } else if (custom.canUndo && step % 4 === 0) {
      local.undo(custom.seat);
      await server.call("UndoMove", { gameId, seat: custom.seat });
    } else if (listed.length > 0) {
      const { move, announcement, lines } = local.playRandom(seat);
      const request = { gameId, seat, move: { custom: { value: move } } };
      const told = (await server.call("MakeMove", request)).events[0].custom;
      assert.deepEqual(told.announcement ?? null, announcement);
      assert.deepEqual(told.lines?.map((line) => ({ to: [], ...line })) ?? [], lines);
    }
  }
  const { custom, outcome, scores } = await get();
  assert.deepEqual(custom.state ?? custom.view, local.state);
  assert.deepEqual(
    scores.map((it) => it.total ?? 0),
    local.scores,
  );
  assert.deepEqual({ winners: outcome.winners ?? [], ranks: outcome.ranks ?? [] }, local.outcome);
}

for (const [name, how] of [
  ["connect-four", { seats: 2, seed: 1, first: 1 }],
  ["connect-four", { seats: 2, seed: 2, resignations: { 3: 0 } }],
  ["crazy-eights", { seats: 4, seed: 2n ** 64n - 1n, resignations: { 5: 2 } }],
  ["lighthouses", { seats: 3, seed: 3 }],
  ["lighthouses", { seats: 3, seed: 4, resignations: { 4: 1 } }],
  ["quayside", { seats: 2, seed: 5, options: { rounds: 4 } }],
  ["wreckers", { seats: 7, seed: 6 }],
  ["storms", { seats: 1, seed: 0 }],
  ["storms", { seats: 1, seed: 7, resignations: { 2: 0 } }],
  ["storms", { seats: 3, seed: 8, resignations: { 1: 2, 6: 0 } }],
  ["storms", { seats: 5, seed: 9, first: 3, options: { days: 9 }, resignations: { 3: 1, 9: 4 } }],
] as const) {
  test(`${name} with seed ${how.seed} is the same game on the server`, () => playBoth(name, how));
}

test("playRandom makes the moves of the server's random bot", async () => {
  const rules = (await import(pathToFileURL(fileOf("crazy-eights")).href)).default;
  const local = start(rules, { seats: 2, seed: 11 });
  while (!local.isOver) local.playRandom();

  let { game } = await server.call("CreateGame", {
    settings: { custom: { name: "crazy-eights" }, firstSeat: 0 },
    seats: Array(2).fill({ bot: "BOT_LEVEL_RANDOM" }),
    seed: "11",
  });
  while (!game.outcome) {
    await setTimeout(10);
    ({ game } = await server.call("GetGame", { gameId: game.id }));
  }
  assert.deepEqual(game.custom.state, local.state);
});
