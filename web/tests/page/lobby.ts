import assert from "node:assert/strict";
import { test } from "node:test";
import { Settings_Visibility } from "../../src/gen/tidelog/v1/game_pb";
import { count, keys, press, see, start, status, tabTo, until } from "./actions";
import { BATTLESHIP, link, move, seatForBattle, signUp, visitAs } from "./players";
import { look, newTab, origins, visit } from "./stage";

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
  await keys(page, "ArrowDown", "ArrowDown", "Tab", "A", "Tab", "ArrowDown");
  await tabTo(page.getByRole("button", { name: "Start" }));
  await keys(page, "Enter");
  await see(page.locator("h1"), "Blue Lagoon");
  await count(page, ".seats li", 3);
});

test("one profile is one player, in whichever tab it signs in", async () => {
  const bo = await signUp("Bo");
  const { game } = await bo.games.createGame({ settings: { rules: BATTLESHIP } });
  const lobby = await visit();
  await see(lobby, "New game");
  const tab = await newTab(lobby, link(game!.id));
  await tab.getByLabel("Your name").fill("Ann");
  await press(tab, "Join");
  await press(tab, "Place at random");
  await count(tab, ".mine .ship", 5); // which a stream opened before signing in would not show

  await see(lobby.getByLabel("Your games"), "Bo · Ann");
  assert.equal(await lobby.getByLabel("Your name").inputValue(), "Ann");
  await start(lobby, "Ann", "Battleship");
  await tab.reload();
  await count(tab, ".mine .ship", 5);
});

test("the player's games come first and stay live, however many others there are", async () => {
  const [ann, bo, cy] = await Promise.all([signUp("Ann"), signUp("Bo"), signUp("Cy")]);
  const gameId = await seatForBattle(bo, ann);
  const settings = { rules: BATTLESHIP, visibility: Settings_Visibility.PUBLIC };
  await seatForBattle(bo, cy, settings);
  await Promise.all(Array.from({ length: 22 }, () => cy.games.createGame({ settings })));

  const page = await visitAs(ann, origins.allowed);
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
  const page = await visit(origins.allowed, { as: { id: "gone", name: "Ann", token: "unknown" } });
  assert.equal(await page.getByLabel("Your name").inputValue(), "");
  await start(page, "Ann", "Battleship");
  await status(page, "Your move");
});

test("a page from an origin that was not allowed gets nothing, and tells its developer", async () => {
  const page = await visit(origins.other);
  await see(page, "No connection");
  const hint = `--cors-origin ${origins.other}`;
  await until(async () => (await page.consoleMessages()).some((it) => it.text().includes(hint)));
  assert.equal(await page.locator("main *").count(), 0);
});
