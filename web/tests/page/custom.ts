import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import {
  calm,
  count,
  doubleClick,
  keys,
  press,
  refused,
  see,
  sequence,
  start,
  status,
  tabTo,
  turn,
} from "./actions";
import { link, move, seat, type Settings, signUp, visitAs } from "./players";
import { look, visit } from "./stage";

const custom = (name: string): Settings => ({ rules: { case: "custom", value: { name } } });
const legalMoves = (page: Page) => page.getByLabel("Legal moves").getByRole("button");

/** Waits for the picture of the position shown, and resolves to its text. */
async function picture(page: Page): Promise<string> {
  const image = page.locator(`.picture[data-sequence="${await sequence(page)}"] img`);
  return image.evaluate((it: HTMLImageElement) => it.decode().then(() => it.alt));
}

async function type(page: Page, text: string): Promise<void> {
  await page.getByLabel("Type a move").fill(text);
  await keys(page, "Enter");
}

test("the lobby offers custom games with their own seats and bots, and a hand stays secret", async () => {
  const page = await visit();
  const options = (menu: string) => page.locator(`[name=${menu}] option`).allTextContents();
  await page.getByLabel("<i>Graffiti</i>").check();
  assert.deepEqual(await options("Against"), ["A friend, by link"]);
  await page.getByLabel("Crazy Eights").check();
  assert.deepEqual(await options("Players"), ["2", "3", "4", "5"]);
  await look(page, "custom-lobby");

  await start(page, "Ann", "Crazy Eights", { Players: "3", Against: "Random bot" });
  await status(page, "Your move");
  assert.match(await picture(page), /Your hand: \w+/);
  assert.deepEqual(await page.locator(".seats .seat2 span").allTextContents(), ["bot", "seat 2"]);
  await look(page, "crazy-eights");
  await turn(page, () => legalMoves(page).first().click());
  await calm(page);

  const watcher = await visit(page.url());
  await see(watcher, "You are watching");
  assert.doesNotMatch(await picture(watcher), /Your hand/);
  assert.equal(await legalMoves(watcher).count(), 0);
});

test("Connect Four is played by button, keyboard and text, and then replayed", async () => {
  const [ann, bo] = await Promise.all([signUp("Ann"), signUp("Bo")]);
  const gameId = await seat(ann, bo, custom("connect-four"));
  const page = await visitAs(ann, link(gameId));
  const answer = async () => {
    await status(page, "Bo to move");
    await turn(page, () => move(bo, gameId, "7"));
  };
  await status(page, "Your move");
  assert.deepEqual(await legalMoves(page).allTextContents(), [..."1234567"]);
  await picture(page);
  await doubleClick(legalMoves(page).first(), answer);

  await press(page, "2");
  await answer();
  await keys(page, "Tab", "Tab", "Tab", "Enter");
  await answer();
  assert.match(await picture(page), /X X X \. \. \. O/);
  await look(page, "connect-four");

  await tabTo(page.getByLabel("Type a move"));
  await type(page, "9");
  await refused(page, "ILLEGAL_MOVE", /9/);
  await turn(page, () => type(page, "4"));
  await status(page, "You won");
  assert.match(await picture(page), /X X X X/);
  await look(page, "connect-four-won");
  await page.getByRole("slider").fill("0");
  assert.doesNotMatch(await picture(page), /[XO] /);
});

test("a game without listed moves is typed, its faults show, and its picture runs no script", async () => {
  const [ann, bo] = await Promise.all([signUp("Ann"), signUp("Bo")]);
  const gameId = await seat(bo, ann, custom("graffiti"));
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
  assert.equal(await page.getByLabel("Type a move").inputValue(), "");
  assert.match(await picture(page), /hello <b>hi<\/b>/);
  await count(page, ".picture :not(img), .story b", 0);
  assert.equal(await page.evaluate(() => localStorage.length), 1);
});
