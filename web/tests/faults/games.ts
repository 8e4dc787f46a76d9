import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import type { BlueLagoonState, Cell, Match } from "tidelog";
import { count, keys, picture, press, see, shape, status } from "../support/actions";
import { tabTo, texts, titled } from "../support/actions";
import { annAndBo, duel, finished, gameIdOf, link, move, seat } from "../support/players";
import { signUp, visitAs } from "../support/players";
import { look, visit } from "../support/stage";

const offer = (page: Page, words: string) => see(page.locator("#offer"), words);

test("each side sees what the other did with a rematch, and there is a new one after it", async () => {
  const { page, bo, gameId } = await finished("connect-four", ["1"]);
  const other = await visitAs(bo, link(gameId));
  await press(page, "Rematch");
  await offer(page, "Waiting for Bo to accept the rematch.");
  await titled(other, "Ann offers a rematch.");
  await look(other, "rematch");
  await press(other, "Decline");
  await offer(page, "Bo declined the rematch.");
  await offer(other, "You declined the rematch.");
  await press(other, "Rematch");
  await offer(page, "Bo offers a rematch.");
  await press(other, "Withdraw");
  await offer(page, "Bo withdrew the rematch.");

  const seen = [gameId];
  for (const [asker, asked] of [
    [page, other],
    [other, page],
  ] as const) {
    await press(asker, "Rematch");
    await press(asked, "Accept");
    for (const each of [page, other]) await status(each, /Your move|to move/);
    assert.equal(gameIdOf(other), gameIdOf(page));
    assert.ok(!seen.includes(gameIdOf(page)));
    seen.push(gameIdOf(page));
    await bo.games.resign({ gameId: gameIdOf(page) });
    // Back at the first game, whose own rematch has ended.
    if (seen.length === 2) for (const each of [page, other]) await each.goto(link(gameId));
  }
});

test("a friend's link shows all settings and the rules before joining", async () => {
  const clock = { initial: 300, increment: 2, perMove: 60 };
  const ann = await signUp("Ann");
  const { id } = await ann.create("quayside", { clock, options: { rounds: 6 }, firstSeat: 0 });
  const page = await visit(link(id));
  await see(page, "There is a seat for you.");
  assert.deepEqual((await texts(page, ".waiting .facts li")).sort(), [
    "5 minutes each, 2 seconds more for each move, 1 minute a move",
    "Ann goes first",
    "Not rated",
    "Raids: yes",
    "Rounds: 6",
    "Running out of time loses",
  ]);
  await see(page, "Own the most points when the market closes");
  await look(page, "invited");
  await page.locator(".waiting").getByLabel("Your name").fill("Bo");
  await press(page, "Join");
  await status(page, "Ann to move");
});

test("Crazy Eights has cards to click, and says how to play", async () => {
  const ann = await signUp("Ann");
  const match = await ann.create("crazy-eights", {
    seats: ["me", "random"],
    seed: 9,
    firstSeat: 0,
  });
  const page = await visitAs(ann, link(match.id));
  await shape(page).first().waitFor();
  assert.match((await page.locator(".picture svg").textContent())!, /[♣♦♥♠]/);
  await count(page, ".moves button", 0);
  await page.getByText("How to play").click();
  await see(page, "Be the first with no cards.");
  await look(page, "crazy-eights");

  const watcher = await visit(page.url());
  assert.doesNotMatch(await picture(watcher), /Your hand/);
  await count(watcher, "[data-move]", 0);
  // The seed makes it a short game, with two eights and a card to take.
  for await (const { moves, sequence } of match.myTurns()) {
    await page.locator(`article[data-sequence="${sequence}"]`).waitFor();
    await shape(page, moves[0] as string).click();
  }
  await see(page.locator(".story"), "Ann plays the 8 of clubs, and names clubs.");
  await status(page, /You (won|lost)/);
});

test("Connect Four is played on its board, by clicks and keys, and says which colour is mine", async () => {
  const { page, bo, gameId } = await duel("connect-four");
  const answer = async () => {
    await status(page, "Bo to move");
    await move(bo, gameId, "7");
    await shape(page, "7").waitFor();
  };
  await see(page.locator(".picture"), "You play red");
  await count(page, ".moves button", 0);
  await shape(page, "1").click();
  await answer();
  await page.getByRole("link", { name: "Lobby" }).focus();
  await tabTo(page.locator(".frame"));
  for (let column = 2; column <= 3; column++) {
    await keys(page, "ArrowRight", "Enter");
    await answer();
  }
  assert.match(await picture(page), /X X X \. \. \. O/);
  await look(page, "connect-four");
  await shape(page, "4").click();
  await status(page, "You won");
  assert.match(await picture(page), /X X X X/);
  await look(page, "connect-four-won");
  await page.getByRole("slider").fill("0");
  await see(page, "Step 1 of");
  assert.doesNotMatch(await picture(page), /[XO] /);
});

test("a position waits for its picture, and if that is late the game goes on by buttons", async () => {
  const { page, ann, bo, gameId } = await duel("connect-four", {}, { fakeClock: true });
  await shape(page, "1").click();
  await status(page, "Bo to move");
  await picture(page);
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 60_000);
  // No picture is answered from here on.
  await page.route("**/RenderGame", () => {});
  await Promise.all([page.waitForRequest("**/RenderGame"), move(bo, gameId, "2")]);
  assert.deepEqual(await texts(page, "#status"), ["Bo to move"]);

  await page.clock.runFor(2000);
  await count(page, ".frame.stale", 1);
  const watch = await ann.watch(gameId);
  await page.getByRole("group", { name: "Moves" }).getByText("3").click();
  await watch.until(({ seatsToMove }) => seatsToMove[0] === 1);
  await status(page, "Bo to move");
  await page.unrouteAll();
  await page.clock.resume();
  assert.match(await picture(page), /X O X \./);
  await count(page, ".moves button", 0);
});

const row = (row: number, length: number, from = 0) =>
  Array.from({ length }, (_, at) => ({ row, column: from + at }));

/** Each has an island, and Ann's has more room and one item. Nobody goes near the mainland. */
function evenLagoon() {
  const [mainland, anns, bos] = [
    [...row(0, 12), ...row(1, 13), ...row(2, 6)],
    row(8, 4),
    row(8, 1, 10),
  ];
  const stoneCircles = [anns[0]!, ...mainland];
  const items = stoneCircles.map((cell, at) => ({ cell, item: at < 24 ? 1 + (at % 4) : 5 }));
  const islands = [mainland, anns, bos].map((cells) => ({ cells, points: 6 }));
  return { map: { rows: 13, islands, stoneCircles }, deals: [{ items }, { items }] };
}

/** Settles the water round the seat's island, and Ann's item. Villages come last. */
async function settle(match: Match): Promise<void> {
  const { state, seat } = match.getSnapshot();
  const { settlerTargets, villageTargets } = state.value as BlueLagoonState;
  const isKeptFree = ({ row, column }: Cell) => row === 8 && [1, 2, 3, 10].includes(column);
  const distance = ({ row, column }: Cell) => Math.hypot(row - 8, column - (seat ? 10 : 1));
  const [cell] = settlerTargets
    .filter((it) => it.row > 4 && it.column > 5 === !!seat && !isKeptFree(it))
    .sort((a, b) => distance(a) - distance(b));
  const { row, column } = cell ?? villageTargets[0]!;
  await match.move(`${cell ? "settler" : "village"} ${row},${column}`);
}

test("Blue Lagoon has rulers, and explains a skipped turn and a tie", async () => {
  const [ann, bo] = await annAndBo();
  const gameId = await seat(ann, bo, "blue-lagoon", { options: evenLagoon() });
  const matches = [await ann.watch(gameId), await bo.watch(gameId)];
  const playOn = async (moves: number) => {
    for (let last = matches[0]!.getSnapshot(); moves-- && !last.over;) {
      const mover = matches[last.seatsToMove[0]!]!;
      await mover.until(({ sequence }) => sequence >= last.sequence);
      await settle(mover);
      last = mover.getSnapshot();
      await matches[0]!.until(({ sequence }) => sequence >= last.sequence);
    }
  };
  // All 60 settlers, a village each, and Ann's second.
  await playOn(63);
  const page = await visitAs(bo, link(gameId));
  await see(page.locator(".skipped"), /You are skipped: no settler is left, and a village needs/);
  const middle = async (selector: string) => {
    const { x, y, width, height } = (await page.locator(selector).boundingBox())!;
    return { x: x + width / 2, y: y + height / 2 };
  };
  const cell = await middle('[data-cell="8,3"] .ground');
  assert.ok(Math.abs((await middle('.rulers .rows :text-is("8")')).y - cell.y) < 3);
  assert.ok(Math.abs((await middle('.rulers .columns :text-is("3")')).x - cell.x) < 3);
  await look(page, "lagoon-skipped");

  await page.goto("about:blank"); // Drawing each move would only cost time.
  await playOn(Infinity);
  await page.goto(link(gameId));
  await status(page, "You lost");
  await see(page, "Level on 22 points, so more items in phase 2 decide: Ann 1, Bo 0.");
  await look(page, "lagoon-tie");
});
