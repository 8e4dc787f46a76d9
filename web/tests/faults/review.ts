import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { ReviewGameResponse_Verdict as Verdict } from "tidelog";
import { calm, count, press, see, sequence, texts } from "../support/actions";
import { finished, link, visitAs } from "../support/players";
import { answerReviewWith, BLUNDER, comment, reviewed } from "../support/review";
import { look, network, SMALL_PHONE } from "../support/stage";

test("one press shows my worst move, and a review that breaks or hangs can be tried again", async () => {
  const { page } = await finished("battleship", BLUNDER);
  const played = { text: "A1", value: 0.1 };
  await answerReviewWith(page, [{ sequence: 6, played, best: played, verdict: Verdict.GOOD }]);
  await press(page, "Review the game");
  await see(page, "The review broke off");
  await look(page, "review-broken");

  await page.route("**/ReviewGame", () => {}, { times: 1 });
  await Promise.all([page.waitForRequest("**/ReviewGame"), press(page, "Try again")]);
  network.cut();
  await see(page, "The review broke off");
  network.mend();
  await calm(page);
  await press(page, "Try again");
  await see(page.locator("output"), "Blunder");
  assert.match(await comment(page), /^Blunder: J10 /);
});

test("an uncertain move is marked, and called neither good nor bad", async () => {
  const { page } = await finished("connect-four", ["1"]);
  const [played, at] = [{ text: "1", value: 0.5 }, (await sequence(page)) - 2];
  await answerReviewWith(page, [
    { sequence: at, played, best: played, verdict: Verdict.UNCERTAIN },
    { summaries: [{ accuracy: 100 }, { accuracy: 100 }] },
  ]);
  await page.goto(`${page.url()}&at=${at}`);
  await see(page, "1 uncertain, and not counted");
  assert.equal(await comment(page), "? Uncertain: the search was too short to judge 1.");
  await count(page, ".chart .uncertain", 1);
  assert.doesNotMatch(await page.locator(".review table").innerText(), /%/);
  await look(page, "review-uncertain");
});

async function assertInView(page: Page, selector: string): Promise<void> {
  const { y, height } = (await page.locator(selector).boundingBox())!;
  assert.ok(
    y >= -1 && y + height <= SMALL_PHONE.height + 1,
    `${selector} is at ${y} to ${y + height}`,
  );
}

test("on a phone a link or a tap shows that move on its grid, in view and with its address", async () => {
  const { page: anns, bo, gameId } = await finished("battleship", BLUNDER);
  // The game ends with Ann's J10, Bo's H5, his resignation and the result.
  const blunder = (await sequence(anns)) - 3;
  const page = await visitAs(bo, `${link(gameId)}&at=${blunder}`, { viewport: SMALL_PHONE });
  await count(page, ".board .grid .better", 1);
  assert.deepEqual(await texts(page, ".board h3"), ["Your fleet"]);
  for (const part of [".board .grid", "output"]) await assertInView(page, part);

  await reviewed(page);
  await page.getByRole("button", { name: "Forward" }).click();
  assert.deepEqual(await texts(page, ".board h3"), ["Ann’s fleet"]);
  await page.waitForURL(`**at=${blunder + 1}`);
  await page.locator(".costliest button", { hasText: "J10" }).click();
  await page.waitForURL(`**at=${blunder}`);
  assert.match((await page.locator(".board .latest").getAttribute("title"))!, /^J10 miss/);
  for (const part of [".board .grid", "output"]) await assertInView(page, part);
});
