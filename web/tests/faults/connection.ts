import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { calm, count, press, see, shots, square, status, titled, until } from "../support/actions";
import { annAndBo, battle, link, move, seat, TEN_MINUTES, visitAs } from "../support/players";
import { look, network, newTab } from "../support/stage";

async function secondsLeft(page: Page): Promise<number> {
  const [minutes, seconds] = (await page.getByRole("timer").first().innerText()).split(":");
  return 60 * Number(minutes) + Number(seconds);
}

/** From here on only the test moves the page's time, so a slow machine changes nothing. */
async function stopTime(page: Page): Promise<void> {
  // That is a jump, in which each timer fires once at most.
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 60_000);
}

test("without a connection the clock runs on, with a notice", async () => {
  const { page } = await battle({ clock: TEN_MINUTES }, { fakeClock: true });
  network.cut();
  await see(page, "No connection. Trying again… The clock runs on.");
  await titled(page, "Offline");
  await stopTime(page);
  await page.clock.runFor(1000);
  const before = await secondsLeft(page);
  await page.clock.runFor(5000);
  assert.equal(await secondsLeft(page), before - 5);
  await look(page, "outage");
  network.mend();
  await page.clock.resume();
  await calm(page);
  await titled(page, "Your move");
});

test("a connection that falls silent is replaced within 10 s", async () => {
  const { page, bo, gameId } = await battle({ clock: TEN_MINUTES }, { fakeClock: true });
  await square(page, "theirs", "A1").click();
  await status(page, "Bo to move");
  await stopTime(page);
  network.silence();
  await move(bo, gameId, "A1");
  await page.clock.runFor(10_000);
  await titled(page, "Your move");
  await square(page, "theirs", "A2").click();
  await shots(page, 3);
  await calm(page);
});

test("ships are placed on a slow link and in another tab, and no click is lost", async () => {
  const [ann, bo] = await annAndBo();
  const gameId = await seat(ann, bo, "battleship");
  const page = await visitAs(ann, link(gameId));
  await status(page, "Your move");
  network.hold();
  for (const cell of ["A1", "C1", "E1"]) await square(page, "mine", cell).click();
  await count(page, ".ship", 3);
  network.mend();

  const tab = await newTab(page, link(gameId));
  await count(tab, ".ship", 3);
  for (const cell of ["G1", "I1"]) await square(tab, "mine", cell).click();
  await count(page, ".ship", 5);
  await press(page, "Ready");
  await status(tab, "Bo to move");
  assert.equal(await square(tab, "mine", "I2").getAttribute("title"), "I2 Destroyer");
  const hasDraft = () => page.evaluate(() => Object.keys(localStorage).join().includes("fleet"));
  await until(async () => !(await hasDraft()), "the draft to be forgotten");
});
