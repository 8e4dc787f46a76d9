import { create, type MessageInitShape, toBinary } from "@bufbuild/protobuf";
import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { BattleshipRules_Variant as Variant } from "../../src/gen/tidelog/v1/battleship_pb";
import { ReviewGameResponseSchema as Judged } from "../../src/gen/tidelog/v1/review_pb";
import { ReviewGameResponse_Verdict as Verdict } from "../../src/gen/tidelog/v1/review_pb";
import { calm, count, keys, press, see, sequence, square, tabTo } from "./actions";
import { link, move, seat, seatForBattle, type Settings, signUp, visitAs } from "./players";
import { look, visit } from "./stage";

const comment = async (page: Page) => (await page.locator("output").innerText()).trim();
const reviewed = (page: Page) => page.locator(".review table").waitFor();

/** Ann and Bo make these moves in turn, and Bo resigns. Resolves to Ann's page. */
async function finished(settings: Settings, moves: string[], name = "Ann"): Promise<Page> {
  const [ann, bo] = await Promise.all([signUp(name), signUp("Bo")]);
  const begin = settings.rules?.case === "battleship" ? seatForBattle : seat;
  const gameId = await begin(ann, bo, settings);
  for (const [index, text] of moves.entries()) await move(index % 2 ? bo : ann, gameId, text);
  await bo.games.resign({ gameId });
  return visitAs(ann, link(gameId));
}

test("a review of Battleship shows accuracy, a blunder with the odds, and a link to it", async () => {
  // After two hits in a corner the next is all but certain, and Ann fires elsewhere.
  const moves = ["A1", "F6", "A2", "G7", "J10", "H5"];
  const page = await finished({ rules: { case: "battleship", value: {} } }, moves, "<b>Ann</b>");
  await tabTo(page.getByRole("button", { name: "Review the game" }));
  await keys(page, "Enter");
  await reviewed(page);
  const rows = await page.locator(".review tr").allInnerTexts();
  assert.match(rows[1]!, /<b>Ann<\/b>\s+\d\d%\s+\d\s+\d\s+1\s+\+\d\.\d/);
  assert.match(rows[2]!, /Bo\s+\d+%\s+0\s+0\s+0\s+-0\.\d/);
  await count(page, ".chart polyline", 2);
  await count(page, ".chart .blunder", 1);

  await keys(page, "Enter");
  await see(page, "fires at A1");
  await page.getByRole("button", { name: /J10/ }).filter({ hasText: "Better: A3" }).click();
  assert.match(await comment(page), /^Blunder: J10 \(\d+% to hit\)\. Better: A3 \(\d+% to hit\)/);
  await count(page, ".theirs [data-odds]", 97);
  assert.match((await square(page, "theirs", "A3").getAttribute("title"))!, /\d\d% to hit better/);
  await count(page, ".grid .better", 1);
  await look(page, "review-battleship");

  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await press(page, "Link to this step");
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
  const rules = { case: "battleship", value: { variant: Variant.SALVO } } as const;
  const page = await finished({ rules }, ["J1 J10 A10 I10 J9"]);
  await press(page, "Review the game");
  await reviewed(page);
  await press(page, "Next mistake");
  assert.match(await comment(page), /hits expected\)\. Better: (\w+ ){5}\(/);
  await count(page, ".theirs .better", 5);
  assert.match(await page.locator(".review tr").last().innerText(), /Bo\s+–/);
  await look(page, "review-salvo");
});

test("a review of Blue Lagoon shows the better move on the map", async () => {
  const rules = { case: "blueLagoon", value: {} } as const;
  const page = await finished({ rules }, ["settler 0,4", "settler 0,8"]);
  await press(page, "Review the game");
  await reviewed(page);
  await press(page, "Next mistake");
  const cell = /Better: \D*(\d+,\d+) \(lead/.exec(await comment(page))?.[1];
  await count(page, `.map .better[data-cell="${cell}"] .piece`, 1);
  await look(page, "review-lagoon");
});

/** A debug build takes seconds to search a script, so the test answers in the server's place. */
async function answerReviewWith(page: Page, answers: MessageInitShape<typeof Judged>[]) {
  const frame = (flag: number, bytes: Uint8Array) =>
    Buffer.from([flag, 0, 0, 0, bytes.length, ...bytes]);
  const messages = answers.map((answer) => frame(0, toBinary(Judged, create(Judged, answer))));
  const body = Buffer.concat([...messages, frame(0x80, Buffer.from("grpc-status: 0"))]);
  await page.route("**/ReviewGame", (route) =>
    route.fulfill({ body, contentType: "application/grpc-web+proto" }),
  );
}

test("a move with no verdict is called neither good nor bad", async () => {
  const page = await finished({ rules: { case: "custom", value: { name: "connect-four" } } }, [
    "1",
  ]);
  const [played, at] = [{ text: "1", value: 0.5 }, (await sequence(page)) - 2];
  await answerReviewWith(page, [
    { sequence: at, played, best: played, verdict: Verdict.UNCERTAIN },
    { summaries: [{ accuracy: 100 }, { accuracy: 100 }] },
  ]);
  await page.goto(`${page.url()}&at=${at}`);
  await see(page, "some moves could not be judged");
  assert.equal(await comment(page), "Not judged: 1.");
  assert.doesNotMatch(await page.locator(".review table").innerText(), /%/);
});

test("a custom game's better move is told in words, which stay text", async () => {
  const page = await finished({ rules: { case: "custom", value: { name: "connect-four" } } }, [
    "1",
  ]);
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
  await press(page, "Next mistake");
  await see(page.locator(".replay"), "Ann drops a disc into column 1.");
  assert.equal(await comment(page), "Blunder: 1 (20% to win). Better: <i>4</i> (61% to win).");
  await see(page.locator(".chart"), "100%");
  await look(page, "review-custom");
});

test("a custom game that cannot be judged says so, and keeps its replay", async () => {
  const page = await finished({ rules: { case: "custom", value: { name: "graffiti" } } }, ["hi"]);
  await page.goto(`${page.url()}&at=999`);
  await see(page, "This game has no moves to judge.");
  await see(page, /Step (\d+) of \1/);
  await count(page, ".review", 0);
  await calm(page);
  await look(page, "review-nothing");
});
