// The adapter against boardgame.io's own clients and master, action by action.

import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { mock, test } from "node:test";
import { Refusal, start } from "tidelog/testing";
import { newFolder } from "../support/server.js";
import { library, VERSIONS } from "./bundles.js";

const folder = newFolder();
const libraries = await Promise.all(VERSIONS.map((version) => library(version, folder)));
rmSync(folder, { recursive: true });
// boardgame.io logs each action that it refuses.
mock.method(console, "error", () => {});
mock.method(console, "log", () => {});

const move = (name, ...args) => ({ move: name, args });
const event = (name, ...args) => ({ event: name, args });
const UNDO = { undo: true };
const EVENTS = [event("endTurn"), event("endStage"), event("endPhase"), event("endGame")];

const ALLOWED = Object.fromEntries(
  ["endTurn", "pass", "endStage", "setStage", "endPhase", "endGame", "setActivePlayers"].map(
    (name) => [name, true],
  ),
);

/** What the players try, whether it is legal or not. */
const ACTIONS = {
  noughts: [...Array(10).keys()].map((cell) => move("mark", cell)).concat(UNDO, ...EVENTS),
  auction: [0, 1, 2, 99]
    .map((coins) => move("bid", coins))
    .concat([
      move("keep", true),
      move("keep", false),
      event("endStage"),
      event("endGame"),
      event("endTurn"),
    ]),
  harvest: ["wheat", "oats", "barley", "rye"]
    .map((crop) => move("sow", crop))
    .concat(
      [move("reap"), move("reap"), move("fence"), move("wake"), UNDO, UNDO, UNDO],
      [event("endTurn"), event("pass"), event("endTurn", { next: "1" }), event("endStage")],
      [
        event("setActivePlayers", { others: "resting", revert: true }),
        event("setStage", "resting"),
      ],
      [{ plugin: "cheers", args: [] }],
    ),
};

const json = (value) => JSON.parse(JSON.stringify(value));

for (const [at, version] of VERSIONS.entries()) {
  const bgio = libraries[at];
  const open = (game, how = {}, options = {}) => start(bgio.fromBoardgameIO(game, options), how);

  function compare(name: string, seats: number, seed: number) {
    const make = () => ({ ...bgio[name](), seed, events: { ...ALLOWED, ...bgio[name]().events } });
    const ours = open(make(), { seats });
    const [game, multiplayer] = [make(), bgio.Local()];
    const viewers = [...Array(seats).keys(), null];
    const clients = viewers.map((seat) =>
      bgio.Client({
        game,
        multiplayer,
        numPlayers: seats,
        playerID: seat?.toString(),
        debug: false,
      }),
    );
    clients.forEach((client) => client.start());
    const theirs = (seat) => clients[seat ?? seats].getState();
    const progress = () => `${theirs(null)._stateID} ${theirs(null).plugins.cheers?.data.count}`;

    let number = seed;
    const pick = (n) => (number = (number * 48271) % 0x7fffffff) % n;
    const taken = [];
    for (let step = 0; !ours.isOver; step++) {
      assert.ok(step < 2000, "the game does not end");
      const seat = pick(4) > 0 ? ours.toMove[pick(ours.toMove.length)] : pick(seats);
      const action = ACTIONS[name][pick(ACTIONS[name].length)];
      const place = `${name} ${seed}, step ${step}: ${seat} ${JSON.stringify(action)}`;
      // Here neither a roll nor a plugin's action can be undone.
      if (action === UNDO && taken.some((it) => it.move === "reap" || it.plugin)) continue;

      const [client, before, turn] = [clients[seat], progress(), theirs(null).ctx.turn];
      const { undo, args, ...named } = structuredClone(action);
      const [kind] = Object.keys(named);
      if (undo) client.undo();
      else client[`${kind}s`][named[kind]]?.(...args);
      // Its client keeps its own guess at a move that its master has refused.
      client.transport.requestSync();

      const act = () => (undo ? ours.undo(seat) : ours.play(seat, action));
      if (progress() === before) assert.throws(act, Refusal, place);
      else {
        assert.doesNotThrow(act, place);
        taken.push(action);
      }
      if (theirs(null).ctx.turn !== turn) taken.length = 0;

      for (const viewer of viewers) {
        const { G, ctx, plugins } = ours.view(viewer);
        const state = json(theirs(viewer));
        // boardgame.io changes these counts in place, so its undo does not restore them.
        if (name === "harvest") [ctx, state.ctx].forEach((it) => delete it._activePlayersNumMoves);
        assert.deepEqual({ G, ctx }, { G: state.G, ctx: state.ctx }, place);
        assert.deepEqual(plugins.cheers, state.plugins.cheers, place);
      }
      const active = [...ours.toMove, ...ours.mayMove].sort();
      assert.deepEqual(
        active,
        viewers.filter((it) => theirs(it).isActive),
        place,
      );
    }
    clients.forEach((client) => client.stop());
  }

  for (const [name, seats] of [
    ["noughts", 2],
    ["auction", 3],
    ["harvest", 3],
  ] as const) {
    test(`${version}: ${name} takes and refuses what boardgame.io does, with the same views`, () => {
      for (let seed = 1; seed <= 6; seed++) compare(name, seats, seed);
    });
  }

  test(`${version}: no view or event holds the seed, a past state or a sealed bid`, () => {
    for (const seed of [undefined, "pepper"]) {
      const game = open({ ...bgio.auction(), seed }, { options: { coins: 9000 } });
      game.play(0, move("bid", 8765));
      assert.equal(game.view(0).G.players[0].bid, 8765);
      const seen = [
        game.view(1),
        game.view(null),
        game.events.map((it) => [it.announcement, it.lines]),
      ];
      assert.doesNotMatch(JSON.stringify(seen), /8765|pepper|seed|prng|_undo|_redo|deltalog|lots/);
    }
  });

  test(`${version}: the log has a move's arguments, unless they may be secret`, () => {
    const told = (game, chosen) => game.play(game.toMove[0], chosen).announcement.log[0].action;
    assert.deepEqual(told(open(bgio.noughts()), move("mark", 4)).payload.args, [4]);
    const auction = open(bgio.auction());
    [0, 1].forEach((seat) => auction.play(seat, move("bid", 0)));
    assert.deepEqual([auction.toMove, auction.mayMove], [[0], [1]]);
    assert.deepEqual(told(auction, move("keep", true)).payload.args, null);
  });

  test(`${version}: chance comes from the server's seed, and a roll stands`, () => {
    const lots = (seed) => open(bgio.auction(), { seed }).state.G.secret.lots;
    assert.deepEqual(lots(1), lots(1));
    assert.notDeepEqual(lots(1), lots(2));
    for (const seed of [undefined, 1]) {
      const game = open({ ...bgio.harvest(), seed });
      // It rolls before it finds that there is nothing to reap.
      assert.throws(() => game.play(0, move("reap")), Refusal);
      game.play(0, move("sow", "oats"));
      game.play(0, move("reap"));
      assert.throws(() => game.undo(0), Refusal);
    }
  });

  test(`${version}: in a game with secrets, only a move that says so can be undone`, () => {
    const moves = { draw: () => {}, shift: { move: () => {}, undoable: true } };
    const game = open({ name: "cards", setup: () => ({}), playerView: () => ({}), moves });
    game.play(0, move("shift"));
    game.undo(0);
    game.play(0, move("draw"));
    assert.throws(() => game.undo(0), Refusal);
  });

  test(`${version}: what no client of boardgame.io could send is refused`, () => {
    for (const rules of [bgio.harvest(), { ...bgio.harvest(), ai: undefined }]) {
      const game = open({ ...rules, events: { ...ALLOWED, endGame: false } });
      for (const sent of [
        ...[null, "fence", ["fence"], {}, { move: 1 }, { move: "fence", args: 1 }],
        ...[move("constructor"), move("__proto__"), move("wake"), event("toString")],
        ...[event("endGame", { winner: "0" }), { plugin: "random" }, { type: "RESET", state: {} }],
        ...[event("endTurn", { next: "7" }), event("setActivePlayers", ["7"])],
        { move: "fence", playerID: "1" },
        { move: "fence", event: "endTurn" },
      ]) {
        assert.throws(() => game.play(0, sent), Refusal, JSON.stringify(sent));
      }
      game.play(0, { move: "fence" });
    }
  });

  test(`${version}: unless the game allows more, an event only ends one's own turn or stage`, () => {
    const turn = { activePlayers: { all: "busy" }, stages: { busy: {}, idle: {} } };
    const game = open({ name: "plain", setup: () => ({}), moves: { wait: () => {} }, turn });
    for (const [seat, sent] of [
      [0, event("endGame", { winner: "0" })],
      [0, event("endTurn", { next: "0" })],
      [0, event("setActivePlayers", { currentPlayer: "busy" })],
      [0, event("setStage", "idle")],
      [0, event("pass")],
      [1, event("endTurn")],
    ]) {
      assert.throws(() => game.play(seat, sent), /only if the game has events/, sent.event);
    }
    game.play(1, event("endStage"));
    game.play(0, event("endTurn"));
    assert.equal(game.view(null).ctx.currentPlayer, "1");
  });

  test(`${version}: setupData comes from the options, and is validated`, () => {
    const coins = (...given) => open(bgio.auction(), ...given).view(0).G.players[0].coins;
    assert.equal(coins(), 5);
    assert.equal(coins({}, { setupData: { coins: 6 } }), 6);
    assert.equal(coins({ options: { coins: 7 } }, { setupData: { coins: 6 } }), 7);
    assert.equal(coins({ options: { setupData: { coins: 8 } } }), 8);
    assert.throws(() => coins({ options: { coins: 0 } }), new Refusal("everyone needs a coin"));
  });

  test(`${version}: each usual form of gameover gives its winners and ranks`, () => {
    for (const [gameover, winners, ranks] of [
      [{ winner: "1" }, [1], [2, 1, 2]],
      [{ winner: 0 }, [0], [1, 2, 2]],
      ["2", [2], [2, 2, 1]],
      [{ winner: ["0", "2"] }, [0, 2], [1, 3, 1]],
      [{ winners: ["1", "2"] }, [1, 2], [3, 1, 1]],
      [{ loser: "0" }, [1, 2], [3, 1, 1]],
      [{ scores: { 0: -1, 1: 7, 2: 3 } }, [1], [3, 1, 2]],
      [{ scores: [1.2, 1.4, 0] }, [1], [2, 1, 3]],
      [{ winner: "0", scores: [1, 9, 5] }, [0], [1, 2, 3]],
      [{ score: 12 }, [0, 1, 2], [1, 1, 1]],
      [{ draw: true, scores: [1, 2, 3] }, [], [1, 1, 1]],
      [{ winner: null }, [], [1, 1, 1]],
      [true, [], [1, 1, 1]],
    ]) {
      const game = open({ ...bgio.harvest(), events: ALLOWED }, { seats: 3 });
      game.play(0, event("endGame", gameover));
      assert.deepEqual(game.outcome, { winners, ranks }, JSON.stringify(gameover));
    }
  });

  test(`${version}: bots get the valid moves of enumerate, and people any move`, () => {
    const game = open(bgio.harvest());
    game.play(0, move("sow", "oats"));
    const listed = [move("sow", "wheat"), move("sow", "barley"), move("reap"), event("endTurn")];
    assert.deepEqual(game.moves(0), listed);
    game.play(0, move("fence"));
    assert.equal(game.view(null).G.fences, 1);
    assert.equal(open(bgio.harvest(), {}, { tryMoves: 4 }).moves(0).length, 5);
  });

  test(`${version}: an enumerate that reads a secret tells it to nobody`, () => {
    const enumerate = (G) => [move("bid", G.secret.lots[0])];
    const game = open({ ...bgio.auction(), ai: { enumerate } });
    assert.deepEqual(game.moves(0), []);
    game.play(0, move("bid", 1));
  });
}
