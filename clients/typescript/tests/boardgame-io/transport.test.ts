// boardgame.io's own client, through TidelogTransport to the real server.

import assert from "node:assert/strict";
import { after, afterEach, before, describe, mock, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { newFolder } from "../support/server.js";
import { serve, type Server } from "../testing/server.js";
import { GAMES, library, script, VERSIONS } from "./bundles.js";

// boardgame.io's client logs each undo as an error, since it has no past states.
mock.method(console, "error", () => {});

for (const version of VERSIONS) {
  describe(`boardgame.io ${version}`, { timeout: 300_000 }, () => {
    let server: Server;
    let bgio;
    const clients = [];
    before(async () => {
      const folder = newFolder();
      await Promise.all(GAMES.map((game) => script(version, game, folder)));
      bgio = await library(version, folder);
      server = await serve(folder);
    });
    afterEach(() => clients.splice(0).forEach((client) => client.stop()));
    after(() => server.stop());

    function open(game: string, props: object, options = {}) {
      const errors: Error[] = [];
      const onError = (error: Error) => errors.push(error);
      const multiplayer = bgio.TidelogTransport({
        server: server.url,
        storage: null,
        onError,
        ...options,
      });
      const client = bgio.Client({ game: bgio[game](), multiplayer, debug: false, ...props });
      clients.push(client);
      client.start();
      const until = async (isSo) => {
        while (!client.getState() || !isSo(client.getState())) await setTimeout(5);
        return client.getState();
      };
      const error = async () => {
        while (errors.length === 0) await setTimeout(5);
        return errors.shift().message;
      };
      /** The client's own guess at an action has no entry in the log. */
      const at = (id: number) => until(({ log }) => (log.at(-1)?._stateID ?? -1) === id - 1);
      return Object.assign(client, { until, error, errors, at });
    }

    /** Boards for a game that exists, each with a player's token. */
    async function table(game: string, name = game) {
      const tokens = [await server.signUp("Bo"), await server.signUp("Cy")];
      const request = { settings: { custom: { name } }, seats: [{ caller: true }, {}] };
      const matchID = (await server.call("CreateGame", request, tokens[0])).game.id;
      const boards = tokens.map((credentials, seat) =>
        open(game, { matchID, playerID: `${seat}`, credentials }),
      );
      await Promise.all(boards.map((board) => board.at(0)));
      return { matchID, tokens, boards };
    }

    test("each board has its own secrets, and simultaneous moves both count", async () => {
      const { matchID, boards } = await table("auction");
      const spectator = open("auction", { matchID });
      boards[0].moves.bid(1);
      boards[1].moves.bid(2);
      const args = ({ log }) =>
        [0, 1].map(
          (seat) => log.find((it) => it.action.payload.playerID === `${seat}`).action.payload.args,
        );
      const states = await Promise.all([...boards, spectator].map((board) => board.at(2)));
      assert.deepEqual(
        states.map(({ G }) => G.players),
        [{ 0: { coins: 5, bid: null } }, { 1: { coins: 3, bid: null } }, {}],
      );
      assert.deepEqual(states.map(args), [
        [[1], null],
        [null, [2]],
        [null, null],
      ]);
      assert.deepEqual(spectator.matchData, [
        { id: 0, name: "Bo" },
        { id: 1, name: "Cy" },
      ]);
      assert.equal(spectator.getInitialState().ctx.phase, "bidding");
      assert.ok(states.every(({ G, isConnected }) => isConnected && !("secret" in G)));
    });

    test("actions in a row keep their order, and can be undone and redone", async () => {
      const [own, other] = (await table("harvest")).boards;
      const fields = async (id) => Object.keys((await own.at(id)).G.fields);
      own.moves.sow("wheat");
      own.moves.sow("oats");
      assert.deepEqual(Object.keys(own.getState().G.fields), ["wheat", "oats"]);
      assert.deepEqual(await fields(2), ["wheat", "oats"]);
      own.undo();
      assert.deepEqual(await fields(3), ["wheat"]);
      own.undo();
      assert.deepEqual(await fields(4), []);
      own.redo();
      assert.deepEqual(await fields(5), ["wheat"]);
      own.redo();
      assert.deepEqual(await fields(6), ["wheat", "oats"]);
      own.plugins.cheers();
      own.events.endTurn();
      const { plugins, G } = await other.until((state) => state.isActive);
      assert.deepEqual([plugins.cheers.data.count, Object.keys(G.fields)], [1, ["wheat", "oats"]]);
      assert.deepEqual(own.errors, []);
    });

    test("a double click counts once, and a refused move is taken off the board", async () => {
      const [own] = (await table("harvest")).boards;
      own.moves.sow("wheat");
      own.moves.sow("oats");
      await own.at(2);
      own.moves.reap();
      own.moves.reap();
      assert.match(await own.error(), /before the last action had an answer/);
      assert.deepEqual((await own.at(3)).G.fields, { oats: 4 });

      const [first] = (await table("noughts", "noughts-crosses")).boards;
      first.moves.mark(0);
      first.moves.mark(1);
      assert.equal(first.getState().G.cells[1], "0");
      assert.match(await first.error(), /turn/);
      assert.deepEqual((await first.at(1)).G.cells.slice(0, 2), ["0", null]);
    });

    test("a resignation is a gameover", async () => {
      const { matchID, tokens, boards } = await table("harvest");
      await server.call("Resign", { gameId: matchID }, tokens[0]);
      const { ctx, isActive } = await boards[0].until((state) => state.ctx.gameover);
      assert.deepEqual(ctx.gameover, { winner: "1", winners: ["1"], reason: "resignation" });
      assert.equal(isActive, false);
    });

    test("a seat that is another's, or no seat, is reported", async () => {
      const { matchID } = await table("auction");
      const intruder = open("auction", { matchID, playerID: "0" });
      assert.match(await intruder.error(), /seat|started|playing/);
      assert.equal(intruder.getState(), null);
      assert.match(await open("auction", { matchID, playerID: "red" }).error(), /not "red"/);
      assert.match(await open("auction", { playerID: "2" }).error(), /numPlayers/);
    });

    test("one player in both seats sees each seat's view in turn", async () => {
      const credentials = await server.signUp("Di");
      const request = {
        settings: { custom: { name: "auction" } },
        seats: Array(2).fill({ caller: true }),
      };
      const matchID = (await server.call("CreateGame", request, credentials)).game.id;
      const board = open("auction", { matchID, playerID: "1", credentials });
      assert.deepEqual(Object.keys((await board.at(0)).G.players), ["1"]);
      board.updatePlayerID("0");
      await board.until(({ G }) => "0" in G.players);
      board.moves.bid(3);
      assert.deepEqual((await board.at(1)).G.players, { 0: { coins: 5, bid: 3 } });
    });

    test("players who enter a room at once meet in one game", async () => {
      const props = (seat) => ({ matchID: "kitchen", playerID: `${seat}`, numPlayers: 4 });
      const boards = [0, 1, 2, 3].map((seat) =>
        open("auction", props(seat), { setupData: { coins: 9 } }),
      );
      for (const [seat, board] of boards.entries()) {
        assert.equal((await board.at(0)).G.players[seat].coins, 9);
        assert.deepEqual(board.errors, []);
      }
    });
  });
}
