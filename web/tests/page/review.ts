import assert from "node:assert/strict";
import { test } from "node:test";
import { ReviewGameResponse_Verdict as Verdict } from "tidelog";
import { calm, count, keys, press, see, sequence, square, tabTo } from "../support/actions";
import { finished } from "../support/players";
import { answerReviewWith, BLUNDER, comment, reviewed } from "../support/review";
import { look, visit } from "../support/stage";

test("a review of Battleship shows accuracy, a blunder with the odds, and a link to it", async () => {
  const { page, ann } = await finished("battleship", BLUNDER);
  await ann.players.updatePlayer({ name: "<b>Ann</b>" });
  await page.reload();
  await tabTo(page.getByRole("button", { name: "Review the game" }));
  await keys(page, "Enter");
  await reviewed(page);
  const rows = await page.locator(".review tr").allInnerTexts();
  assert.match(rows[1]!, /<b>Ann<\/b>\s+\d\d%\s+\d\s+\d\s+1\s+\+\d\.\d/);
  assert.match(rows[2]!, /Bo\s+\d+%\s+0\s+0\s+0\s+-0\.\d/);
  await count(page, ".chart polyline", 2);
  await count(page, ".chart .blunder", 1);

  await see(page.locator("output"), "Blunder");
  await press(page, "Next mistake");
  await see(page.locator(".replay"), "fires at A1");
  await page.getByRole("button", { name: /J10/ }).filter({ hasText: "Better: A3" }).click();
  assert.match(await comment(page), /^Blunder: J10 \(\d+% to hit\)\. Better: A3 \(\d+% to hit\)/);
  await count(page, ".theirs [data-odds]", 97);
  assert.match((await square(page, "theirs", "A3").getAttribute("title"))!, /\d\d% to hit better/);
  await count(page, ".grid .better", 1);
  await look(page, "review-battleship");

  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await press(page, "Link");
  await see(page, "Copied");
  const visitor = await visit(await page.evaluate(() => navigator.clipboard.readText()));
  await see(visitor.locator("output"), "Blunder");
  assert.equal(await sequence(visitor), await sequence(page));
  await count(visitor, "[data-cell][data-odds]", 97);
  await look(visitor, "review-visitor");

  await page.locator(".chart svg").click({ position: { x: 2, y: 20 } });
  await see(page, "Step 1 of");
  await count(page, "[data-odds], .better", 0);
});

test("a review of Salvo rings the better salvo", async () => {
  const salvo = { options: { variant: "VARIANT_SALVO" } };
  const { page } = await finished("battleship", ["J1 J10 A10 I10 J9"], salvo);
  await press(page, "Review the game");
  await reviewed(page);
  await see(page.locator("output"), "Better");
  assert.match(await comment(page), /hits expected\)\. Better: (\w+ ){5}\(/);
  await count(page, ".theirs .better", 5);
  assert.match(await page.locator(".review tr").last().innerText(), /Bo\s+–/);
  await look(page, "review-salvo");
});

test("a review of Blue Lagoon shows the better move on the map", async () => {
  const { page } = await finished("blue-lagoon", ["settler 0,4", "settler 0,8"]);
  await press(page, "Review the game");
  await reviewed(page);
  await see(page.locator("output"), "Better");
  const cell = /Better: \D*(\d+,\d+) \(lead/.exec(await comment(page))?.[1];
  await count(page, `.map .better[data-cell="${cell}"] .piece`, 1);
  await look(page, "review-lagoon");
});

test("a custom game's better move is told in words, which stay text", async () => {
  const { page } = await finished("connect-four", ["1"]);
  const [played, best] = [
    { text: "1", value: 0.2 },
    { text: "<i>4</i>", value: 0.61 },
  ];
  const answers = [
    { sequence: (await sequence(page)) - 2, played, best, verdict: Verdict.BLUNDER },
    { summaries: [{ accuracy: 0, blunders: 1, judgedMoves: 1 }, { accuracy: 100 }] },
  ];
  await answerReviewWith(page, answers);
  await press(page, "Review the game");
  await see(page.locator(".replay"), "Ann drops a disc into column 1.");
  assert.equal(await comment(page), "Blunder: 1 (20% to win). Better: <i>4</i> (61% to win).");
  await see(page.locator(".chart"), "100%");
  await look(page, "review-custom");
});

test("a custom game that cannot be judged says so, and keeps its replay", async () => {
  const { page } = await finished("graffiti", ["hi"]);
  await page.goto(`${page.url()}&at=999`);
  await see(page, "This game has no moves to judge.");
  await see(page, /Step (\d+) of \1/);
  await count(page, ".review", 0);
  await calm(page);
  await look(page, "review-nothing");
});
