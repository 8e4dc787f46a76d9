import assert from "node:assert/strict";
import { test } from "node:test";
import {
  confirm,
  count,
  keys,
  press,
  refused,
  see,
  shape,
  square,
  start,
  status,
  texts,
  titled,
} from "../support/actions";
import {
  annAndBo,
  battle,
  duel,
  link,
  move,
  seatForBattle,
  signUp,
  TEN_MINUTES,
  visitAs,
} from "../support/players";
import { look, ORIGIN, PHONE, visit } from "../support/stage";

test("a waiting game's link can be copied, and the game cancelled", async () => {
  const page = await visit();
  await start(page, "Ann", "Battleship", { "Seat 1": "A friend" });
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await press(page, "Copy link");
  await see(page, "Copied");
  const code = await page.locator(".code").innerText();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), `${page.url()}#${code}`);
  await look(page, "waiting");
  await press(page, "Cancel game");
  await status(page, "Called off");
  assert.equal(await page.getByRole("button", { name: "Rematch" }).count(), 0);
});

test("the tab's title shows the turn, and both sides see the result", async () => {
  const { page, bo, gameId } = await battle();
  const other = await visitAs(bo, link(gameId));
  assert.equal(await page.title(), "Your move · Battleship · tidelog");
  await square(page, "theirs", "A1").click();
  await status(page, "Bo to move");
  assert.equal(await page.title(), "Battleship · tidelog");

  await confirm(other, "Resign");
  await status(page, "You won");
  await status(other, "You lost");
  await see(other, "Ann won by resignation.");
  await see(page, "Step");
  await look(page, "won");
});

test("namesakes, bots and the player's own seat can be told apart", async () => {
  const [first, second] = await Promise.all([signUp("Casual bot"), signUp("Casual bot")]);
  const { id } = await first.create("blue-lagoon", {
    seats: ["me", "open", "casual"],
    firstSeat: 0,
    clock: TEN_MINUTES,
  });
  await second.join(id);
  const page = await visitAs(second, link(id));
  await status(page, "Casual bot (seat 0) to move");
  const tags = (seat: number) => page.locator(`.seats li.seat${seat} span`).allTextContents();
  const expected = [["seat 0"], ["you", "seat 1"], ["bot", "seat 2"]];
  const lasting = (await Promise.all([0, 1, 2].map(tags))).map((it) =>
    it.filter((tag) => tag !== "away"),
  );
  assert.deepEqual(lasting, expected);
  await look(page, "namesakes");
});

test("names stay text, and the longest do not shift a phone's board", async () => {
  const names = ['<img src=x onerror="document.body.remove()">', "W".repeat(64)];
  const [ann, bo] = await Promise.all([signUp(names[0]!), signUp(names[1]!)]);
  const gameId = await seatForBattle(ann, bo, { clock: TEN_MINUTES });
  const page = await visitAs(ann, link(gameId), { viewport: PHONE });
  await status(page, "Your move");
  assert.deepEqual(await page.locator(".seats bdi").allTextContents(), names);
  const place = () => page.locator(".theirs .grid").boundingBox();
  const before = await place();
  await square(page, "theirs", "A1").click();
  await status(page, "W to move");
  assert.deepEqual(await place(), before);
  await move(bo, gameId, "A1");
  await status(page, "Your move");
  assert.deepEqual(await place(), before);
  assert.equal(await page.locator("main img").count(), 0);
  await look(page, "names");

  await page.goto(ORIGIN);
  await see(page, names.join(" · "));
  assert.equal(await page.locator("main img").count(), 0);
  await look(page, "names-lobby");
});

test("a late visitor is told that they watch, sees no ships, and gets a numbered replay", async () => {
  const [ann, bo] = await annAndBo();
  const gameId = await seatForBattle(ann, bo, { clock: TEN_MINUTES });
  await move(ann, gameId, "A1");
  await move(bo, gameId, "J10");
  const page = await visit(link(gameId));
  await see(page, "You are watching");
  await see(page.getByRole("timer"), /^9:\d\d$/);
  assert.equal(await page.locator(".ship").count(), 0);
  await look(page, "watching");

  await bo.games.resign({ gameId });
  await status(page, "Ann won");
  await see(page, "Step 7 of 7");
  await page.getByRole("slider").fill("0");
  const told = [];
  for (let step = 1; step <= 6; step++) {
    told.push(await page.locator(".replay p").innerText());
    await keys(page, "ArrowRight");
  }
  assert.deepEqual(told, [
    "Step 1 of 7 The game starts, and Ann goes first.",
    "Step 2 of 7 Ann places a fleet.",
    "Step 3 of 7 Bo places a fleet.",
    "Step 4 of 7 Ann fires at A1: hit.",
    "Step 5 of 7 Bo fires at J10: miss.",
    "Step 6 of 7 Bo resigns.",
  ]);
  await page.getByRole("button", { name: "Back" }).click({ clickCount: 3 });
  await see(page, "Step 4 of 7");
  await count(page, ".grid :is(.hit, .miss)", 1);
  assert.equal(await page.locator(".ship").count(), 10);
});

test("a link to no game says so", async () => {
  const page = await visit(link("nothing"));
  await refused(page, "GAME_NOT_FOUND", /no such game/);
  await page.getByRole("link", { name: "Go to the lobby" }).waitFor();
});

test("a takeback, a pause and a draw are proposed and answered", async () => {
  const { page, bo, gameId } = await duel("connect-four", { clock: TEN_MINUTES });
  const other = await visitAs(bo, link(gameId));
  await shape(page, "4").click();
  await status(page, "Bo to move");
  await press(page, "Take back");
  await see(page, "You propose a takeback. Waiting for an answer.");
  await titled(other, "Ann proposes a takeback.");
  await look(other, "proposal");
  await press(other, "Accept");
  await status(page, "Your move");

  await press(other, "Pause");
  await see(page, "Bo proposes a pause of 5 minutes.");
  await press(page, "Accept");
  await see(other, "The clocks are paused until");
  await press(page, "End the pause");
  await press(other, "Accept");
  await see(page.locator("#prompt"), "Choose your move");

  await press(page, "Offer a draw");
  await press(other, "Decline");
  await see(page.locator("#offer"), "Bo declined.");
  await press(other, "Offer a draw");
  await press(page, "Accept");
  await status(other, "Drawn");
  assert.deepEqual(await texts(other, "#prompt"), ["The players agreed on a draw."]);
});
