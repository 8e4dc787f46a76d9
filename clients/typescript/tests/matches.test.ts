import assert from "node:assert/strict";
import { test } from "node:test";
import { Game_Status, Outcome_Reason, Refused, Settings_Visibility, type Step } from "tidelog";
import { PATIENT, reaches, stage } from "./support/stage.js";

const { player } = stage();
const hotSeat = { seats: ["me", "me"] as "me"[], firstSeat: 0 };

test("two seekers meet, and play to the end", PATIENT, async () => {
  const [ada, ben] = [await player("Ada"), await player("Ben")];
  const matches = [await ada.find("connect-four"), await ben.find("connect-four")];
  const turns = await Promise.all(
    matches.map(async (match, seat) => {
      let turns = 0;
      for await (const game of match.myTurns()) {
        assert.deepEqual(game.moves, [1, 2, 3, 4, 5, 6, 7]);
        await match.move(seat + 1);
        turns++;
      }
      return turns;
    }),
  );
  const game = matches[0]!.getSnapshot();
  assert.deepEqual([game.over, game.myTurn, game.mySeats], [true, false, [0]]);
  assert.deepEqual(game.outcome!.winners, [turns.indexOf(4)]);
  assert.deepEqual(turns.toSorted(), [3, 4]);
});

test("a listener that moves whenever it may makes each move once", PATIENT, async () => {
  const match = await (await player("Ada")).create("crazy-eights", { seats: ["me", "random"] });
  const moves: Promise<void>[] = [];
  match.subscribe((game) => game.myTurn && moves.push(match.move(game.moves[0]!)));
  const { outcome, revealed } = await match.until((game) => game.over);
  await Promise.all(moves);
  assert.equal(outcome!.reason, Outcome_Reason.COMPLETED);
  assert.equal((revealed as { hands: unknown[] }).hands.length, 2);
});

test("a built-in game takes text, a message and a hint", PATIENT, async () => {
  const match = await (await player("Ada")).create("battleship", hotSeat);
  await match.move("auto");
  await match.moveText("auto");
  const fire = { case: "fire" as const, value: { targets: [{ row: 1, column: 6 }] } };
  await match.move({ kind: { case: "battleship", value: { action: fire } } });
  assert.match(match.getSnapshot().text, /^Ada.* fires at /);
  await match.move(await match.hint());
  const { state } = match.getSnapshot();
  assert.ok(state.case === "battleship");
  assert.deepEqual(
    state.value.sides.map((side) => side.shots.length),
    [1, 1],
  );
  await assert.rejects(match.move(4), /a move in a built-in game is text/);
});

test("custom moves, states and announcements are plain JSON", PATIENT, async () => {
  const steps: Step[] = [];
  const ada = await player("Ada");
  const match = await ada.create("notes", { seats: ["me"], onEvent: (step) => steps.push(step) });
  const notes = [0, -1.5, "", "é😀", false, [], { kind: [{ a: null }], "": {} }];
  for (const note of notes) await match.move(note);
  assert.deepEqual(match.getSnapshot().view, { notes: [notes], each: 12, seconds: 0 });
  assert.deepEqual(
    steps.map(({ move, announcement }) => [move, announcement]),
    notes.map((note, index) => [note, { count: index + 1 }]),
  );
  await match.undo();
  assert.deepEqual(match.getSnapshot().view, steps[notes.length - 2]!.game!.view);
  await assert.rejects(match.move(undefined as never), /a move must be JSON/);
});

test("a refusal has its reason, and the match goes on", PATIENT, async () => {
  const ada = await player("Ada");
  const match = await ada.create("connect-four", hotSeat);
  const { sequence } = match.getSnapshot();
  await assert.rejects(
    match.move(8),
    (it) => it instanceof Refused && it.reason === "ILLEGAL_MOVE",
  );
  await assert.rejects(match.move(1, { seat: 1 }), { reason: "NOT_YOUR_TURN" });
  await match.move(1);
  await match.moveText("2");
  await assert.rejects(match.move(1, { seen: sequence }), {
    reason: "STALE_SEQUENCE",
    metadata: { sequence: String(sequence + 2) },
  });
  await assert.rejects(ada.watch("lost"), { name: "Refused", reason: "GAME_NOT_FOUND" });
  await assert.rejects(ada.tournament("lost"), { reason: "TOURNAMENT_NOT_FOUND" });
  await assert.rejects(ada.games.replayGame({ gameId: "lost" }).next(), Refused);
  await assert.rejects(ada.create("chess"), { reason: "UNKNOWN_RULES" });
  assert.ok(match.getSnapshot().myTurn);
});

test("a move is judged by the position that `myTurns` gave", PATIENT, async () => {
  const ada = await player("Ada");
  const match = await ada.create("connect-four", hotSeat);
  const otherDevice = await ada.watch(match.id);
  for await (const { sequence } of match.myTurns()) {
    await otherDevice.move(1);
    await match.until((game) => game.sequence > sequence);
    await assert.rejects(match.move(2), { reason: "STALE_SEQUENCE" });
    break;
  }
});

test("a move that ends the socket is refused, and holds up no other", PATIENT, async () => {
  const ada = await player("Ada");
  const solo = () => ada.create("notes", { seats: ["me"] });
  const [match, other] = [await solo(), await solo()];
  for (const huge of ["x".repeat(2 ** 20 + 1), Array(20_000).fill(0)]) {
    await Promise.all([
      assert.rejects(match.move(huge), { reason: "LIMIT_REACHED" }),
      other.move("fine"),
    ]);
  }
  assert.deepEqual((other.getSnapshot().view as { notes: unknown }).notes, [["fine", "fine"]]);
});

test("settings are honoured or refused", PATIENT, async () => {
  const ada = await player("Ada");
  const clock = { initial: 60.5, increment: 2, onTimeout: "auto-move" as const };
  const options = { boardSize: 12 };
  const match = await ada.create("salvo", { ...hotSeat, visibility: "private", clock, options });
  const { visibility, rules, clock: stored } = match.getSnapshot().settings!;
  assert.equal(visibility, Settings_Visibility.PRIVATE);
  assert.ok(rules.case === "battleship");
  assert.deepEqual([rules.value.variant, rules.value.boardSize], [2, 12]);
  assert.deepEqual([stored!.initial!.nanos, stored!.onTimeout], [500_000_000, 2]);

  const refuses = (options: object, why: RegExp) =>
    assert.rejects(ada.create("blue-lagoon", options), why);
  await refuses({ visibilty: "private" }, /"visibilty" is unknown/);
  await refuses({ visibility: "secret" }, /SECRET/);
  await refuses({ clock: { minutes: 5 } }, /"minutes" is unknown/);
  await refuses({ seats: ["me", "clever"] }, /a seat is .* not "clever"/);
});

test("a pause stops the clocks, and a draw is agreed", PATIENT, async () => {
  const [ada, ben] = [await player("Ada"), await player("Ben")];
  const rules = { clock: { perMove: 3600 }, options: { seconds: 1800 } };
  const first = await ada.create("notes", rules);
  const second = await ben.join(first.id);
  assert.ok(second.phaseTimeLeft()! > 1_500_000 && second.phaseTimeLeft()! <= 1_800_000);
  const agree = async (kind: "pause" | "draw", seconds?: number) => {
    await first.propose(kind, { seconds });
    await second.until((game) => game.proposal !== undefined);
    await second.answer(true);
  };
  await agree("pause", 86_400);
  assert.ok(second.timeLeft(0)! <= 3_600_000);
  assert.equal(second.timeLeft(0), second.timeLeft(0));
  await agree("draw");
  assert.equal(second.getSnapshot().outcome!.reason, Outcome_Reason.DRAW_AGREED);
});

test("history comes as events, and the snapshot never goes back", PATIENT, async () => {
  const match = await (await player("Ada")).create("connect-four", hotSeat);
  for (const column of [1, 2, 3]) await match.move(column);
  await match.resign();
  const { sequence } = match.getSnapshot();
  const heard: number[] = [];
  const onEvent = ({ game }: Step) => heard.push(game!.sequence);
  const late = await (await player()).watch(match.id, { after: sequence - 3, onEvent });
  for await (const game of late) {
    assert.deepEqual([game.sequence, game.status], [sequence, Game_Status.FINISHED]);
  }
  assert.deepEqual(heard, [sequence - 2, sequence - 1, sequence]);
});

test("a watch that ends early says why", PATIENT, async () => {
  const ada = await player("Ada");
  const parent = await ada.create("connect-four", hotSeat);
  const { game } = await ada.games.forkGame({ gameId: parent.id });
  const fork = await ada.watch(game!.id);
  await ada.games.deleteGame({ gameId: fork.id });
  const { error } = await reaches(fork, (game) => game.error);
  assert.equal((error as Refused).reason, "GAME_NOT_FOUND");

  const ending = assert.rejects(
    parent.until((game) => game.over),
    /the client is closed/,
  );
  const moving = assert.rejects(parent.move(1), /the client is closed/);
  ada.close();
  await Promise.all([ending, moving, assert.rejects(ada.inbox()), assert.rejects(ada.watch("x"))]);
});

test("closing at the end does not fail the call that ended the game", PATIENT, async () => {
  for (const act of ["move", "resign"]) {
    const ada = await player("Ada");
    const match = await ada.create("notes", { ...hotSeat, options: { each: 1 } });
    await match.move("first");
    match.subscribe((game) => game.over && ada.close());
    await (act === "move" ? match.move("last") : match.resign());
    assert.deepEqual([match.getSnapshot().over, ada.connected], [true, false]);
  }
});

test("messages past the rate wait for their turn", PATIENT, async () => {
  const chat = (await (await player("Ada")).create("connect-four")).chat();
  const texts = Array.from({ length: 12 }, (_, number) => `message ${number}`);
  await Promise.all(texts.map((text) => chat.send(text)));
  const { messages } = await chat.until((it) => it.messages.length === texts.length);
  assert.deepEqual(
    messages.map((it) => it.text),
    texts,
  );
});
