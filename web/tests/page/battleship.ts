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
  shots,
  square,
  start,
  status,
  tabTo,
  turn,
} from "../support/actions";
import { annAndBo, battle, link, move, seat, visitAs } from "../support/players";
import { look, PHONE, visit } from "../support/stage";

const titles = (page: Page, selector: string) =>
  page.locator(selector).evaluateAll((cells) => cells.map((cell) => cell.getAttribute("title")));

test("placement has a preview, outlasts a reload, and takes a double click as one", async () => {
  const page = await visit();
  await start(page, "Ann", "Battleship");
  const area = () => page.locator(".preview").evaluate((ship) => ship.style.gridArea);
  await square(page, "mine", "A9").hover();
  await count(page, ".preview.cut", 1);
  await square(page, "mine", "A9").click();
  await refused(page, "", /The Carrier would run off the grid/);
  await look(page, "refusal");

  await square(page, "mine", "B2").hover();
  assert.equal(await area(), "3 / 3 / 4 / 8");
  await doubleClick(square(page, "mine", "B2"), () => count(page, ".ship", 1));
  await calm(page);
  await press(page, "Across →");
  await square(page, "mine", "A3").click();
  await refused(page, "", /The Battleship would cross the Carrier/);
  await square(page, "mine", "D4").hover();
  assert.equal(await area(), "5 / 5 / 9 / 6");
  await look(page, "placing");
  await square(page, "mine", "D4").click();
  await count(page, ".ship", 2);

  await page.reload();
  await count(page, ".ship", 2);
  await press(page, "Undo");
  await count(page, ".ship", 1);
  await turn(page, () => press(page, "Rest at random"));
  await count(page, ".mine .ship", 5);
  assert.match((await square(page, "mine", "B6").getAttribute("title"))!, /Carrier/);

  await doubleClick(square(page, "theirs", "E5"), () =>
    see(page, "Ann fires at E5").then(() => status(page, "Your move")),
  );
  await turn(page, () => square(page, "theirs", "F6").click());
  await calm(page);
});

test("a whole game is played by keyboard", async () => {
  const [ann, bo] = await annAndBo();
  const fleet = [
    { name: "Tug", length: 2 },
    { name: "Raft", length: 1 },
  ];
  const gameId = await seat(ann, bo, "battleship", { options: { fleet } });
  await move(bo, gameId, "Tug B2 h, Raft C3 h");
  const page = await visitAs(ann, link(gameId));
  await tabTo(page.locator(".mine .grid"));
  await keys(page, "Enter");
  await count(page, ".ship", 1);
  await keys(page, "ArrowDown", "Space");
  await see(page, "All ships are placed");
  await keys(page, "Shift+Tab", "Enter");

  await tabTo(page.locator(".theirs .grid"));
  for (const [shot, arrow] of ["ArrowRight", "ArrowRight", "ArrowDown"].entries()) {
    if (shot) await move(bo, gameId, `J${shot}`);
    await shots(page, 2 * shot);
    await status(page, "Your move");
    await keys(page, arrow, "Enter");
    await shots(page, 2 * shot + 1);
  }
  await status(page, "You won");
});

test("shots are told in words, a sunk ship is marked whole, and a phone shows both grids", async () => {
  const { page, bo, gameId } = await battle({}, { viewport: PHONE });
  for (const [mine, theirs] of [
    ["J1", "E1"],
    ["E1", "E2"],
    ["E2", "G7"],
    ["C2", "A4"],
  ] as const) {
    await square(page, "theirs", mine).click();
    await status(page, "Bo to move");
    await turn(page, () => move(bo, gameId, theirs));
  }
  assert.deepEqual((await page.locator(".story span").allTextContents()).slice(0, 5), [
    "Bo fires at A4: hit.",
    "Ann fires at C2: hit.",
    "Bo fires at G7: miss.",
    "Ann fires at E2: Destroyer sunk.",
    "Bo fires at E2: Destroyer sunk.",
  ]);
  assert.match(await page.getByLabel("Legend").innerText(), /Miss\s+Hit\s+Sunk/);
  for (const side of [".mine", ".theirs"]) {
    assert.deepEqual(await titles(page, `${side} .sunk`), [
      "E1 sunk Destroyer",
      "E2 sunk Destroyer",
    ]);
  }
  assert.equal(await page.locator(".theirs .ship").count(), 1);
  assert.deepEqual(await page.locator(".seats b").allTextContents(), ["3", "3"]);
  assert.equal(await page.evaluate(() => scrollY), 0);
  for (const part of [".theirs .grid", ".mine .grid", ".story li"]) {
    const { y, height } = (await page.locator(part).first().boundingBox())!;
    assert.ok(y + height <= PHONE.height, `${part} ends at ${y + height}`);
  }
  await look(page, "battle");
});

test("a sunk ship that could lie two ways is not guessed at", async () => {
  const { page, ann, bo, gameId } = await battle();
  for (const [shot, target] of ["D1", "E2", "E1"].entries()) {
    await move(ann, gameId, target);
    await move(bo, gameId, `J${shot + 1}`);
  }
  await shots(page, 6);
  assert.deepEqual(await titles(page, ".theirs .sunk"), ["E1 sunk Destroyer"]);
});

test("Salvo takes no spare or used targets, and says why the count falls", async () => {
  const { page, bo, gameId } = await battle({ options: { variant: "VARIANT_SALVO" } });
  await see(page, "5 ships afloat, so 5 shots");
  await doubleClick(square(page, "theirs", "E1"), () => see(page, "1 of 5 targets"));
  for (const cell of ["E2", "A3", "G7", "H8", "I9", "J10"])
    await square(page, "theirs", cell).click();
  await see(page, "5 of 5 targets");
  await press(page, "Fire");
  await see(page, "E1 hit on Destroyer, E2 Destroyer sunk, A3 hit on Carrier, G7 miss, H8 miss");
  await move(bo, gameId, "E1 E2 F5 B2");
  await see(page, "4 ships afloat, so 4 shots a turn. Choose targets");
  await square(page, "theirs", "G7").click({ force: true });
  await square(page, "theirs", "A4").click();
  assert.deepEqual(await titles(page, ".theirs .grid [aria-pressed]"), ["A4"]);
  await see(page, "1 of 4 targets");
  await look(page, "salvo");
});

test("two who share a device take turns, and neither sees the other's ships", async () => {
  const page = await visit();
  await start(page, "Ann", "Battleship", { "Seat 1": "Me" });
  for (const seat of [0, 1]) {
    await status(page, `Your move, in seat ${seat}`);
    await turn(page, () => press(page, "Place at random"));
  }
  await count(page, ".mine .ship", 5);
  await count(page, ".theirs .ship", 0);
  await turn(page, () => square(page, "theirs", "A1").click());
  await count(page, ".mine :is(.hit, .miss)", 1);
});
