// The bundled games in the real server's interpreter.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { start } from "tidelog/testing";
import { BINARY, newFolder } from "../support/server.js";
import { serve, type Server } from "../testing/server.js";
import { GAMES, script, VERSIONS } from "./bundles.js";

for (const version of VERSIONS) {
  describe(`boardgame.io ${version}`, () => {
    const folder = newFolder();
    const fileOf = (game: string) => join(folder, `${game}.mjs`);
    let server: Server;
    before(async () => {
      await Promise.all(GAMES.map((game) => script(version, game, folder)));
      server = await serve(folder);
    });
    after(() => server.stop());

    async function create(name: string, seats: object[], options = {}) {
      const settings = { custom: { name, options }, firstSeat: 0 };
      const gameId = (await server.call("CreateGame", { settings, seats, seed: "5" })).game.id;
      const call = (method: string, request = {}) => server.call(method, { gameId, ...request });
      const get = async (viewpoint?) => (await call("GetGame", { viewpoint })).game;
      const play = (seat, value) => call("MakeMove", { seat, move: { custom: { value } } });
      return { call, get, play };
    }
    const ME = { caller: true };

    for (const file of GAMES) {
      test(`${file} is the game that it is in Node`, async () => {
        const rules = (await import(pathToFileURL(fileOf(file)).href)).default;
        const seats = rules.seats[1];
        const local = start(rules, { seats, seed: 5 });
        const { get, play } = await create(rules.name, Array(seats).fill(ME));
        while (!local.isOver) {
          const [seat] = local.toMove;
          const { move } = rules.moves ? local.playRandom() : local.play(seat, { move: "buy" });
          await play(seat, move);
          assert.deepEqual((await get({ seat })).custom.view, local.view(seat));
        }
        const { winners, ranks } = (await get()).outcome;
        assert.deepEqual({ winners, ranks }, local.outcome);
      });

      test(`${file} passes tidelog check`, () =>
        promisify(execFile)(BINARY, ["check", "--games", "3", fileOf(file)]));
    }

    test("a move can be typed, refused, undone, or left out of enumerate", async () => {
      const { call, get, play } = await create("harvest", [ME, ME]);
      await call("MakeMove", { move: { text: ' sow("oats") ' } });
      await assert.rejects(call("MakeMove", { move: { text: "sow(oats)" } }), /write a move as/);
      await assert.rejects(play(0, { move: "sow", args: ["oats"] }), /not among your legal moves/);
      await play(0, { move: "fence", args: [] });
      assert.equal((await get()).custom.view.G.fences, 1);
      await call("UndoMove");
      await call("UndoMove");
      assert.deepEqual((await get()).custom.view.G, { fields: {}, barns: [0, 0], fences: 0 });
    });

    test("validateSetupData refuses a game at its creation", () =>
      assert.rejects(create("auction", [ME, ME], { coins: 0 }), /everyone needs a coin/));

    test("bots play whole games, with secrets or by search", async () => {
      const bot = (level: string) => ({ bot: `BOT_LEVEL_${level}` });
      for (const [name, level] of [
        ["auction", "RANDOM"],
        ["noughts-crosses", "CASUAL"],
      ]) {
        const { get } = await create(name, [bot(level), bot("RANDOM")]);
        while (!(await get()).outcome) await setTimeout(20);
        assert.equal((await get()).outcome.reason, "REASON_COMPLETED");
      }
    });

    test("a bot takes a win", async () => {
      const { call, play } = await create("noughts-crosses", [ME, ME]);
      for (const [at, cell] of [0, 3, 1, 4].entries())
        await play(at % 2, { move: "mark", args: [cell] });
      assert.equal((await call("SuggestMove", { level: "BOT_LEVEL_CASUAL" })).text, "mark(2)");
    });
  });
}
