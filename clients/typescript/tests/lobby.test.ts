// Join codes, early starts, ladders and blocks.

import assert from "node:assert/strict";
import { test } from "node:test";
import { BotLevel, Game_Status, settings } from "tidelog";
import { PATIENT, stage } from "./support/stage.js";

const OPERATOR = "the-operator-of-the-test-server";
const { server, player } = stage(["--operator-token", OPERATOR]);

test("a code gives a seat, and the id only lets people watch", PATIENT, async () => {
  const [ada, ben] = [await player("Ada"), await player("Ben")];
  const match = await ada.create("crazy-eights", {
    seats: ["me", "open", "open"],
    joinByCode: true,
  });
  const { joinCode } = match.getSnapshot();
  await assert.rejects(ben.join(match.id), { name: "Refused" });
  assert.equal((await ben.watch(match.id)).getSnapshot().joinCode, "");
  await assert.rejects(ben.join("0000-0000-0000"), { reason: "GAME_NOT_FOUND" });
  const joined = await ben.join(` ${joinCode.toLowerCase()} `);
  assert.deepEqual([joined.id, joined.getSnapshot().seat], [match.id, 1]);
  assert.equal((await match.until((it) => it.seats[1]!.name === "Ben")).joinCode, joinCode);

  await assert.rejects(match.start("clever" as never), /a bot is .* not "clever"/);
  await match.start("random");
  const { status, seats, joinCode: after } = match.getSnapshot();
  assert.deepEqual(
    [status, seats[2]!.occupant.value, after],
    [Game_Status.PLAYING, BotLevel.RANDOM, ""],
  );
});

test("a start with fewer seats numbers them anew, also with `eventsOnly`", PATIENT, async () => {
  const [ada, ben] = [await player("Ada"), await player("Ben")];
  for (const eventsOnly of [false, true]) {
    const first = await ada.create("notes", { seats: ["open", "me", "open", "open"], eventsOnly });
    const second = await ben.watch(first.id, { eventsOnly });
    await ben.games.joinGame({ gameId: first.id, seat: 3 });
    await second.until((it) => it.seat === 3);
    await first.start();
    const { seat, seats } = await second.until((it) => it.myTurn);
    assert.deepEqual([first.getSnapshot().seat, seat, seats.length], [0, 1, 2]);
    await second.move("from my new seat");
  }
});

test("a ladder gives the game and its seats", PATIENT, async () => {
  const operator = await player(undefined, server, { token: OPERATOR });
  const rules = settings("notes", { rated: true, clock: { initial: 3600 } });
  const ladder = { name: "trio", title: "Trio", settings: rules, seatCount: 3 };
  await operator.ladders.createLadder({ ladder });
  const [ada, ben] = [await player("Ada"), await player("Ben")];
  assert.equal((await ada.ladders.listLadders()).ladders[0]!.name, "trio");
  const [first, second] = [await ada.find({ ladder: "trio" }), await ben.find({ ladder: "trio" })];
  const game = second.getSnapshot();
  assert.deepEqual([game.id, game.settings!.ladder, game.seats.length], [first.id, "trio", 3]);
  await assert.rejects(ada.find({ ladder: "trio" }, { firstSeat: 0 }), { reason: "INVALID_FIELD" });
  await assert.rejects(ada.find({ ladder: "trio" }, { options: { each: 1 } }), /its own options/);
});

test("a seeker waits only while watching", PATIENT, async () => {
  const seek = async (room: string) =>
    (await player("Ada")).find("connect-four", { whileWatching: true, labels: { room } });
  const [staying, going] = [await seek("one"), await seek("two")];
  going.close();
  await (await (await player()).watch(going.id)).until((game) => game.over);
  assert.equal((await seek("one")).id, staying.id);
});

test("a blocked player is not matched, until that is lifted", PATIENT, async () => {
  const [ada, pest] = [await player("Ada"), await player("Pest")];
  const meet = async (room: string) => {
    const { id } = await ada.find("notes", { labels: { room } });
    return id === (await pest.find("notes", { labels: { room } })).id;
  };
  await ada.block(pest.player!.id);
  assert.deepEqual(ada.getSnapshot().player!.blockedPlayerIds, [pest.player!.id]);
  assert.equal(await meet("one"), false);
  await ada.unblock(pest.player!.id);
  assert.deepEqual(ada.player!.blockedPlayerIds, []);
  assert.equal(await meet("two"), true);
});
