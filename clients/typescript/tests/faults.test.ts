// Whole games through kills of the server, and connections that are cut or go silent.

import assert from "node:assert/strict";
import { test } from "node:test";
import { type Client, type Event, Game_Status, type Match, settings, type Step } from "tidelog";
import { type Fault, seeded } from "./support/proxy.js";
import { logOf, PATIENT, reaches, stage } from "./support/stage.js";

const { server, proxy, player } = stage(["--no-quotas"]);
const NOTES = 24;
const outline = ({ sequence, seat, kind }: Event) => [sequence, seat, kind.case];

/** Checks that the game holds each note once, and that both players heard the whole log. */
async function playNotes(players: Client[], beforeMove = () => {}, eventsOnly = false) {
  const heard: Event[][] = [[], []];
  const watching = (seat: number) => ({
    after: 0,
    eventsOnly,
    onEvent: ({ event }: Step) => heard[seat]!.push(event),
  });
  const rules = { options: { each: NOTES }, clock: { initial: 86_400 } };
  const first = await players[0]!.create("notes", { ...rules, ...watching(0) });
  const matches = [first, await players[1]!.join(first.id, watching(1))];
  const written: string[][] = [[], []];
  const write = async (match: Match, seat: number) => {
    for await (const { sequence } of match.myTurns()) {
      beforeMove();
      const note = `note ${written[seat]!.length} of seat ${seat}`;
      written[seat]!.push(note);
      await match.move(note);
      assert.ok(match.getSnapshot().sequence > sequence);
    }
  };
  await Promise.all(matches.map(write));

  const log = await logOf(players[0]!, first.id);
  assert.equal(log.at(-1)!.kind.case, "finished");
  for (const [seat, match] of matches.entries()) {
    assert.equal(written[seat]!.length, NOTES);
    assert.deepEqual((match.getSnapshot().view as { notes: unknown }).notes, written);
    assert.deepEqual(heard[seat]!.map(outline), log.map(outline));
  }
  const { games } = await players[0]!.games.listGames({ creatorId: players[0]!.player!.id });
  assert.equal(games.length, 1);
  return log;
}

async function playThrough(seed: number, kinds: Fault["kind"][], eventsOnly: boolean) {
  const random = seeded(seed);
  const proxies = [await proxy(), await proxy()];
  // Few enough bytes that every fault strikes, from the sign-up on.
  const most = (eventsOnly ? 6000 : 30_000) / kinds.length;
  for (const it of proxies) it.faults = kinds.map((kind) => ({ kind, afterBytes: random(most) }));
  await playNotes(await Promise.all(proxies.map((it) => player("Ada", it))), undefined, eventsOnly);
  for (const it of proxies) assert.deepEqual(it.faults, [], `seed ${seed}`);
}

const seeds = (count: number) => [...Array(count).keys()].map((n) => n + 1);

test("whole games go on through connections that are cut at any byte", PATIENT, async () => {
  const cuts = Array<"cut">(8).fill("cut");
  await Promise.all(seeds(12).map((seed) => playThrough(seed, cuts, seed % 3 === 0)));
});

test("whole games go on through connections that go silent at any byte", PATIENT, async () => {
  await Promise.all(seeds(12).map((seed) => playThrough(100 + seed, ["silence"], seed % 3 === 0)));
});

test("whole games go on through kills and stops of the server", PATIENT, async () => {
  const [random, front] = [seeded(7), await proxy()];
  let [moves, next, restarts, restarting] = [0, 10, 0, Promise.resolve()];
  const beforeMove = () => {
    if (++moves < next || restarts === 5) return;
    next = moves + 10 + random(20);
    const signal = ++restarts === 3 ? "SIGTERM" : "SIGKILL";
    restarting = restarting.then(async () => {
      await server.kill(signal);
      await server.start();
    });
  };
  const pair = () => Promise.all([player("Ada", front), player("Ben", front)]);
  await Promise.all(seeds(4).map(async () => playNotes(await pair(), beforeMove)));
  await restarting;
  assert.equal(restarts, 5);
});

test("a move whose answer was lost in a crash is not played again", PATIENT, async () => {
  const [lossy, sound] = [await proxy(), await proxy()];
  const match = await (await player("Ada", lossy)).create("notes", { seats: ["me"] });
  const seen = await (await player(undefined, sound)).watch(match.id);
  await match.move("one");
  lossy.isDown = true;
  lossy.loseReplies();
  const moved = match.move("two");
  await seen.until(({ view }) => JSON.stringify(view).includes("two"));
  await server.kill();
  await server.start();
  lossy.isDown = false;
  await moved;
  await match.move("three");
  assert.deepEqual(match.getSnapshot().view, {
    notes: [["one", "two", "three"]],
    each: 12,
    seconds: 0,
  });
});

test("silence is noticed within 10 s, with a watch or none", PATIENT, async (t) => {
  t.mock.timers.enable({ apis: ["setInterval"] });
  const front = await proxy();
  const [idle, busy] = [await player("Ada", front), await player("Ben", front)];
  const match = await busy.create("connect-four");
  front.silence();
  t.mock.timers.tick(9999);
  assert.deepEqual([idle.connected, busy.connected], [false, false]);
  assert.equal(match.getSnapshot().connected, false);
  assert.match(idle.getSnapshot().error!.message, /does not answer/);
  await match.until((game) => game.connected);
  await reaches(idle, (it) => it.connected);
  for (const client of [idle, busy]) client.close();
});

test("a quiet connection that works is kept", PATIENT, async (t) => {
  t.mock.timers.enable({ apis: ["setInterval"] });
  const front = await proxy();
  const client = await player("Ada", front);
  for (let round = 0; round < 3; round++) {
    // The client is done with an answer before the next call's reply can come.
    const answered = front.nextReply();
    t.mock.timers.tick(5000);
    assert.ok(client.connected);
    await answered;
    await client.players.getPlayer();
  }
  client.close();
});

test("the clock runs while the server is down, and is right again after", PATIENT, async (t) => {
  const ada = await player("Ada", await proxy());
  const clock = { initial: 3600 };
  const match = await ada.create("connect-four", { seats: ["me", "me"], firstSeat: 0, clock });
  await server.kill();
  await match.until((game) => !game.connected);

  let now = performance.now();
  t.mock.method(performance, "now", () => now);
  t.mock.method(Date, "now", () => 0);
  const before = match.timeLeft(0)!;
  now += 1_800_000;
  assert.equal(Math.round(before - match.timeLeft(0)!), 1_800_000);
  assert.equal(match.timeLeft(1), 3_600_000);

  t.mock.reset();
  await server.start();
  // A restart of under 100 ms adds no event by itself.
  await match.move(1);
  await match.move(2);
  assert.ok(match.timeLeft(0)! > 3_000_000 && match.timeLeft(0)! < 3_600_000);
});

test("the inbox and a tournament catch up on what they missed", PATIENT, async () => {
  const front = await proxy();
  const [ada, ben] = [await player("Ada", front), await player("Ben")];
  const invite = () => ben.create("connect-four", { seats: ["me", { invite: ada.player!.id }] });
  const gone = await invite();
  const { tournament } = await ben.tournaments.createTournament({
    name: "Spring",
    format: 1,
    settings: settings("connect-four", { clock: { initial: 3600 } }),
  });
  const tournamentId = tournament!.id;
  await ada.tournaments.joinTournament({ tournamentId });
  const [inbox, spring] = [await ada.inbox(), await ada.tournament(tournamentId)];
  const lists = new Set<number>();
  inbox.subscribe(({ games }) => lists.add(games.length));

  front.isDown = true;
  front.cut();
  await inbox.until((it) => !it.connected);
  await gone.leave();
  await invite();
  await ben.tournaments.joinTournament({ tournamentId });
  await ben.tournaments.startTournament({ tournamentId });
  await (await ben.inbox()).until(({ games }) => games.some((it) => it.tournamentId));
  front.isDown = false;

  const { games } = await inbox.until(({ games }) => games.length === 2);
  assert.deepEqual(games.map((it) => it.status).sort(), [Game_Status.WAITING, Game_Status.PLAYING]);
  assert.deepEqual([...lists], [1, 2], "no list shows before it is whole");
  const { pairings } = await spring.until((it) => Boolean(it.pairings[0]?.gameId));
  await (await ada.watch(pairings[0]!.gameId)).resign();
  await inbox.until(({ games }) => games.length === 1);
  for await (const { connected } of spring) assert.ok(connected);
  assert.equal(spring.getSnapshot().standings[0]!.name, "Ben");
});

test("a replay that is cut goes on where it was", PATIENT, async () => {
  const front = await proxy();
  const ada = await player("Ada", front);
  const match = await ada.create("battleship", { seats: ["random", "random"], eventsOnly: true });
  const { sequence } = await match.until((game) => game.over);
  front.faults = [1, 2, 3].map(() => ({ kind: "cut", afterBytes: 1200 }));
  const log = await logOf(ada, match.id);
  assert.deepEqual(front.faults, []);
  assert.deepEqual(
    log.map((event) => event.sequence),
    seeds(sequence),
  );
});
