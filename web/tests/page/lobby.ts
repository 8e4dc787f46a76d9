import assert from "node:assert/strict";
import { test } from "node:test";
import { count, keys, press, see, start, status, tabTo, texts } from "../support/actions";
import { link, move, seatForBattle, signUp, visitAs } from "../support/players";
import { look, newTab, ORIGIN, visit } from "../support/stage";

test("a new visitor starts a game by keyboard, in either colour scheme", async () => {
  const page = await visit();
  await see(page, "New game");
  await look(page, "lobby-new");
  const brightness = async (property: "color" | "backgroundColor") => {
    const colour = await page
      .locator("html")
      .evaluate((it, key) => getComputedStyle(it)[key], property);
    return Number(/\d+/.exec(colour)![0]);
  };
  assert.ok((await brightness("color")) < 60 && (await brightness("backgroundColor")) > 200);
  await page.emulateMedia({ colorScheme: "dark" });
  assert.ok((await brightness("color")) > 200 && (await brightness("backgroundColor")) < 60);

  await tabTo(page.getByRole("radiogroup"));
  await keys(page, "ArrowDown", "ArrowDown", "Tab", "A", "Tab", "Tab", "ArrowDown");
  await tabTo(page.getByRole("button", { name: "Start" }));
  await keys(page, "Enter");
  await see(page.locator("h1"), "Blue Lagoon");
  await count(page, ".seats li", 3);
});

test("one profile is one player, in whichever tab it signs in", async () => {
  const bo = await signUp("Bo");
  const { id } = await bo.create("battleship");
  const lobby = await visit();
  await see(lobby, "New game");
  const tab = await newTab(lobby, link(id));
  await tab.getByLabel("Your name").fill("Ann");
  await press(tab, "Join");
  await press(tab, "Place at random");
  await count(tab, ".mine .ship", 5); // which a stream opened before signing in would not show

  await see(lobby.getByLabel("Your games"), "Bo · Ann");
  assert.equal(await lobby.getByLabel("Your name").last().inputValue(), "Ann");
  await start(lobby, "Ann", "Battleship");
  await tab.reload();
  await count(tab, ".mine .ship", 5);
});

test("the player's games come first and stay live, however many others there are", async () => {
  const [ann, bo, cy] = await Promise.all([signUp("Ann"), signUp("Bo"), signUp("Cy")]);
  const gameId = await seatForBattle(bo, ann);
  const settings = { visibility: "public" } as const;
  await seatForBattle(bo, cy, settings);
  await Promise.all(Array.from({ length: 22 }, () => cy.create("battleship", settings)));

  const page = await visitAs(ann, ORIGIN);
  const mine = page.getByLabel("Your games");
  await see(mine, "Bo to move");
  assert.equal(await page.locator("nav").first().getAttribute("aria-label"), "Your games");
  assert.match(await mine.locator("time").innerText(), /^\w{3} \d+, \d+:\d\d/);
  await see(page.getByLabel("Being played"), "Bo · Cy");
  await move(bo, gameId, "A1");
  await see(mine, "Your move");
  assert.equal(await page.title(), "Your move in 1 game · Lobby · tidelog");
  await look(page, "lobby");

  await count(page, '[aria-label="Open to join"] a', 5);
  await press(page, "Show more");
  await count(page, '[aria-label="Open to join"] a', 22);
  await bo.games.resign({ gameId });
  await see(page.getByLabel("Your results"), "You won");
  await count(page, '[aria-label="Your games"]', 0);
});

test("a token that the server does not know is forgotten", async () => {
  const page = await visit(ORIGIN, { token: "unknown" });
  await see(page, "New game");
  await see(page.locator("header"), "Sign in");
  await start(page, "Ann", "Battleship");
  await status(page, "Your move");
});

test("two friends play Crazy Eights with a bot", async () => {
  const page = await visit();
  const seats = { Players: "3", "Seat 1": "A friend", "Seat 2": "Random bot" };
  await start(page, "Ann", "Crazy Eights", seats);
  const friend = await visit(await page.locator("#link").inputValue());
  await friend.locator(".waiting").getByLabel("Your name").fill("Bo");
  await press(friend, "Join");
  await friend.locator(".picture").waitFor();
  assert.deepEqual(await texts(friend, ".seats bdi"), ["Ann", "Bo", "Random bot"]);
});

test("the page comes with a policy that allows nothing inline and no other origin", async () => {
  const page = await visit();
  const policy = (await page.reload())!.headers()["content-security-policy"]!;
  assert.match(policy, /^default-src 'none'; script-src 'self';.*frame-ancestors 'none'/);
  assert.doesNotMatch(policy, /unsafe|\*|:/);
});
