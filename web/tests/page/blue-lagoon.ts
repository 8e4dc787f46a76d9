import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import type { BlueLagoonScore, Client } from "tidelog";
import {
  calm,
  count,
  doubleClick,
  keys,
  press,
  refused,
  see,
  status,
  tabTo,
  turn,
} from "../support/actions";
import { annAndBo, duel, link, move, seat, signUp, visitAs } from "../support/players";
import { look, PHONE } from "../support/stage";

const hexagon = (page: Page, cell: string) => page.locator(`[data-cell="${cell}"]`);
const numbers = async (page: Page, selector: string) =>
  (await page.locator(selector).allTextContents()).map(Number);

async function againstBot(): Promise<{ page: Page; ann: Client; gameId: string }> {
  const ann = await signUp("Ann");
  const { id } = await ann.create("blue-lagoon", {
    seats: ["me", "casual"],
    firstSeat: 0,
    seed: 1,
  });
  const page = await visitAs(ann, link(id));
  await status(page, "Your move");
  return { page, ann, gameId: id };
}

test("Blue Lagoon says what to do, explains itself, and works by keyboard", async () => {
  const { page } = await againstBot();
  await see(page.locator("#prompt"), "Place a settler on any water");
  assert.match(await page.getByLabel("Legend").innerText(), /Village[^]*majority[^]*Statuette/);
  await hexagon(page, "0,0").click();
  await refused(page, "ILLEGAL_MOVE", /next to/);

  await turn(page, () => keys(page, "ArrowRight", "ArrowRight", "ArrowDown", "ArrowDown", "Enter"));
  await count(page, '[data-cell="2,2"] .piece.seat0', 1);
  await see(page.locator("#prompt"), "build a village");
  await tabTo(page.getByText("How to play"));
  await keys(page, "Enter");
  const scores = ["Islands", "Links", "Majorities", "Resources", "Statuettes"];
  assert.deepEqual(await page.locator(".help dt:visible").allTextContents(), scores);
  await look(page, "lagoon-help");

  await doubleClick(hexagon(page, "3,2"), () =>
    count(page, ".map .piece", 4).then(() => status(page, "Your move")),
  );
  await turn(page, () => hexagon(page, "3,1").click());
  await calm(page);
});

test("a move that is taken back is not taken for a skipped turn", async () => {
  const { page, bo, gameId } = await duel("blue-lagoon");
  await hexagon(page, "2,2").click();
  await status(page, "Bo to move");
  await press(page, "Take back");
  const match = await bo.watch(gameId);
  await match.until(({ proposal }) => !!proposal);
  await match.answer(true);
  await status(page, "Your move");
  await count(page, ".skipped", 0);
});

test("a village on a stone circle is built only after a warning", async () => {
  const [ann, bo] = await annAndBo();
  const gameId = await seat(ann, bo, "blue-lagoon");
  await move(ann, gameId, "2,2");
  await move(bo, gameId, "0,4");
  const page = await visitAs(ann, link(gameId));
  await press(page, "Village");
  await see(page.locator("#prompt"), "lost at half time");
  await count(page, '[data-cell="2,1"].risky', 1);
  await look(page, "lagoon-village");

  const warnings: string[] = [];
  page.on("dialog", (dialog) => {
    void (warnings.push(dialog.message()) === 1 ? dialog.dismiss() : dialog.accept());
  });
  await hexagon(page, "2,1").click();
  await count(page, ".map .piece", 2);
  await hexagon(page, "2,1").click();
  await status(page, "Bo to move");
  assert.equal(warnings.length, 2);
  assert.match(warnings[0]!, /removed at half time/);
  await count(page, '[data-cell="2,1"] .piece path', 1);
});

test("Blue Lagoon by lit cells alone, with half time announced and scores that agree", async () => {
  const { page, ann, gameId } = await againstBot();
  const scores = async () => (await ann.games.getGame({ gameId })).game!.scores;
  // In the page, since a real click costs several frames, and there are sixty moves.
  const playOn = () =>
    page.evaluate(() => {
      document.querySelector<HTMLElement>(".board .controls button:last-child:enabled")?.click();
      if (!document.querySelector(".legal:not(.risky)")) {
        document.querySelector<HTMLElement>(".board .controls button")!.click();
      }
      const lit = [
        ".legal:not(.risky):has(.stones)",
        ".legal.land:not(.risky)",
        ".legal:not(.risky)",
      ];
      const cell = lit.map((selector) => document.querySelector(selector)).find(Boolean)!;
      cell.dispatchEvent(new MouseEvent("click"));
    });

  for (let moves = 0; moves < 20; moves++) await turn(page, playOn);
  await count(page, ".map .piece.seat0 path", 5);
  const running = await numbers(page, ".seats b");
  assert.ok(running.every((points) => points > 0));
  assert.deepEqual(await numbers(page, ".total td"), running);
  await look(page, "lagoon");
  await page.setViewportSize(PHONE);
  await itemsStandApart(page);
  await tagsCoverNoPiece(page);

  while (!(await page.locator(".half-time").count())) await turn(page, playOn);
  const [mine, theirs] = (await scores()).map(({ total }) => total);
  await see(page, `Half time: Ann ${mine}, Casual bot ${theirs}.`);
  await see(page.locator(".half-time"), "Settlers leave the map");
  await look(page, "lagoon-half-time");
  await turn(page, playOn);
  await count(page, ".half-time", 0);

  while (!(await page.locator(".replay").count())) await turn(page, playOn);
  await status(page, /You (won|lost)/);
  const final = await scores();
  const totals = final.map(({ total }) => total);
  assert.deepEqual(await numbers(page, ".seats b"), totals);
  const second = [totals[0]! - mine!, totals[1]! - theirs!];
  assert.deepEqual(await numbers(page, ".sum td"), [mine, theirs, ...second, ...totals]);
  const { links } = (final[0]!.detail.value as BlueLagoonScore).phases[0]!;
  assert.equal((await numbers(page, ".part td"))[2], links);
  await look(page, "lagoon-end");
  await page.getByRole("slider").fill("0");
  await count(page, ".map .piece", 0);
});

/** Each seat has a row of counts, and each count fits in its column. */
async function itemsStandApart(page: Page): Promise<void> {
  const cells = page.locator(".supplies td");
  assert.equal(await cells.count(), 2 * 7);
  assert.ok(await cells.evaluateAll((all) => all.every((it) => it.scrollWidth <= it.clientWidth)));
}

/** A settler would fit in every cell without touching a tag. */
async function tagsCoverNoPiece(page: Page): Promise<void> {
  const circles = (selector: string) =>
    page.locator(selector).evaluateAll((all) =>
      all
        .map((it) => it.getBoundingClientRect())
        .map(({ x, y, width, height }) => ({
          x: x + width / 2,
          y: y + height / 2,
          r: width / 2,
        })),
    );
  const [settler] = await circles(".map .piece circle");
  const tags = await circles(".map .worth circle");
  assert.equal(tags.length, 8);
  for (const cell of await circles(".ground")) {
    for (const tag of tags)
      assert.ok(Math.hypot(cell.x - tag.x, cell.y - tag.y) >= settler!.r + tag.r);
  }
}
