import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import type { Client } from "tidelog";
import { calm, choose, count, keys, picture, press, refused, see, shape } from "../support/actions";
import { doubleClick, status, texts, turn } from "../support/actions";
import { annAndBo, duel, gameIdOf, link, move, seat, signUp, visitAs } from "../support/players";
import { look, ORIGIN, PHONE, visit } from "../support/stage";

async function type(page: Page, text: string): Promise<void> {
  await page.getByLabel("Your move").fill(text);
  await keys(page, "Enter");
}

test("the lobby offers custom games with their own seats and bots", async () => {
  const page = await visit();
  const options = (menu: string) => texts(page, `[name="${menu}"] option`);
  await choose(page, "Ann", "<i>Graffiti</i>");
  assert.deepEqual(await options("Seat 1"), ["Me", "A friend"]);
  await choose(page, "Ann", "Wreckers", { Players: "6", "Seat 1": "A friend" });
  assert.equal((await options("Players")).join(), "5,6,7,8,9,10,11,12,13,14,15,16");
  assert.equal(await page.locator('[name="Seat 5"]').inputValue(), "open");
  await see(page.locator(".blurb"), "About one in four");
  await look(page, "lobby-party");
});

test("Quayside takes its options from a form, and has phases and undo", async () => {
  const ann = await signUp("Ann");
  const page = await visitAs(ann, ORIGIN);
  await choose(page, "Ann", "Quayside", { "Seat 1": "Random bot" });
  await page.getByLabel("Rounds").fill("4");
  await page.getByLabel("Raids").uncheck();
  await look(page, "lobby-options");
  await press(page, "Start");
  await status(page, "Your move");
  await see(page.locator("#phase"), "round 1");
  assert.match(await picture(page), /Round 1 of 4 · 0 to spend/);
  assert.doesNotMatch(await picture(page), /raider/);

  // Every first hand has two pennies, and quick clicks on their pile both count.
  await turn(page, () => shape(page, "play penny").click());
  await shape(page, "play penny").hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await see(page.locator(".picture"), "2 to spend");
  await look(page, "quayside");
  await press(page, "Undo");
  await see(page.locator(".picture"), "1 to spend");
  await page.getByText("How to play").click();
  assert.deepEqual((await texts(page, ".facts li")).slice(2, 4).sort(), ["Raids: no", "Rounds: 4"]);

  for (let round = 1; round <= 4; round++) await turn(page, () => shape(page, "end").click());
  await status(page, /You won|You lost|Drawn/);
  assert.equal((await ann.watch(gameIdOf(page))).getSnapshot().over, true);
  await look(page, "quayside-end");
});

test("a double click on a picture is one move, however quick the answer", async () => {
  const { page, bo, gameId } = await duel("connect-four");
  await doubleClick(shape(page, "1"), async () => {
    await status(page, "Bo to move");
    await move(bo, gameId, "7");
    await shape(page, "1").waitFor();
  });
});

test("Lighthouses is lost by everyone", async () => {
  const [ann, bo] = await annAndBo();
  const gameId = await seat(ann, bo, "lighthouses");
  const page = await visitAs(ann, link(gameId));
  const other = await bo.watch(gameId);
  const building = (async () => {
    for await (const game of other.myTurns()) await other.move(game.moves[0]!);
  })();
  await shape(page, "build 1").waitFor();
  await look(page, "lighthouses");
  while (!(await page.locator(".replay").count()))
    await turn(page, () => shape(page, "build 1").click());
  await building;
  await status(page, "Everyone lost");
  await see(page.locator(".story"), "The coast stays dark.");
  await look(page, "lighthouses-lost");
});

test("Wreckers is played on phones, with timed phases, changed votes and teams", async () => {
  const players = await Promise.all(["Ann", "Bo", "Cy", "Di", "Ed"].map(signUp));
  const seats = ["me", "open", "open", "open", "open"] as const;
  const { id } = await players[0]!.create("wreckers", { seats: [...seats], seed: 1 });
  type Member = { seat: number; role: string; player: Client };
  const party: Member[] = [];
  for (const player of players.slice(1)) await player.games.joinGame({ gameId: id });
  for (const [seat, player] of players.entries()) {
    const match = await player.watch<{ roles: string[] }>(id);
    party.push({ seat, role: match.getSnapshot().view!.roles[seat]!, player });
  }
  const withRole = (role: string) => party.filter((it) => it.role === role);
  const [[wrecker], [lookout], [victim, ...villagers]] = [
    withRole("wrecker") as [Member],
    withRole("lookout") as [Member],
    withRole("villager") as [Member, ...Member[]],
  ];
  const phone = ({ player }: Member) => visitAs(player, link(id), { viewport: PHONE });
  const [page, victims] = [await phone(lookout), await phone(victim)];

  await see(page.locator("#phase"), "night 1");
  await see(page.locator("#phase"), /^0:\d\d$/);
  await see(page.locator(".story"), "You are the lookout.");
  await status(victims, "In play");
  await count(victims, ".to-move, [data-move]", 0);
  const { y, height } = (await page.locator(".picture").boundingBox())!;
  assert.ok(y + height <= PHONE.height, `the picture ends at ${y + height}`);
  await look(page, "wreckers-night");
  await shape(page, String(wrecker.seat)).click();
  await status(page, "You may still move");
  await move(wrecker.player, id, String(victim.seat));
  await see(page.locator(".story"), "is a wrecker.");
  await see(victims, "You are out of this game");

  await see(page.locator("#phase"), "day 1");
  await shape(page, "nobody").click();
  await see(page.locator("#prompt"), "Nobody waits for you.");
  await look(page, "wreckers-day");
  await shape(page, String(wrecker.seat)).click();
  await see(page.locator(".story"), "has changed their vote");
  for (const { player } of villagers) await move(player, id, String(wrecker.seat));
  await move(wrecker.player, id, "nobody");
  for (const each of [page, victims]) await status(each, "Your team won");
  await see(page.locator("#prompt"), "won together");
  await count(page, '.seats span:text("team 2")', 4);
  await see(page, "Step");
  assert.deepEqual((await texts(page, ".story li span")).join().match(/You are [\w ]+/g), [
    "You are the lookout",
  ]);
  await look(page, "wreckers-end");
});

test("a game without listed moves is typed, and its picture has styles but runs no script", async () => {
  const [ann, bo] = await annAndBo();
  const gameId = await seat(bo, ann, "graffiti");
  await move(bo, gameId, "hello");
  const page = await visitAs(ann, link(gameId));
  await see(page, "Type your move.");
  await see(page.locator("h1"), "<i>Graffiti</i>");
  await type(page, "hello");
  await refused(page, "ILLEGAL_MOVE", /on the wall already/);
  await type(page, "crash");
  await refused(page, "RULES_FAILED", /rules/);
  await type(page, "<b>hi</b>");
  await status(page, "Bo to move");
  await calm(page);
  assert.equal(await page.getByLabel("Your move").inputValue(), "");
  assert.match(await picture(page), /hello <b>hi<\/b>/);
  await count(page, ".frame :is(b, script), .story b", 0);
  const paint = await page.locator(".picture rect").evaluate((it) => {
    const { fill, stroke } = getComputedStyle(it);
    return [fill, stroke, localStorage.length];
  });
  assert.deepEqual(paint, ["rgb(0, 128, 128)", "rgb(255, 0, 0)", 2]);
  await look(page, "graffiti");
});
