import assert from "node:assert/strict";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { folderFor, listening, ROOT, visit } from "./stage.mjs";

const EXAMPLES = join(ROOT, "examples/games");
const RACE = `import { steps } from "./steps";
interface State { sum: number }
export default {
  name: "race", seats: [1, 1], open: true,
  setup: (): State => ({ sum: 0 }),
  toMove: (state: State) => (state.sum < 20 ? [0] : []),
  moves: steps,
  play(state: State, seat: number, step: number) {
    console.log("<b>adding</b>", step);
    state.sum += step;
  },
  scores: (state: State) => [state.sum],
};`;

const panel = (page, name) => page.getByRole("region", { name, exact: true });
const shows = (where, hasText) => where.filter({ hasText }).waitFor();

/** Clicks, and waits for the server's answer. */
async function click(target) {
  await target.click();
  await target.page().locator("body[aria-busy=false]").waitFor();
}
const press = (where, name) => click(where.getByRole("button", { name, exact: true }));

test("an edit of an import plays the moves again, and stops at one that is not legal", async (t) => {
  const folder = folderFor(t);
  const allow = (code) =>
    writeFileSync(join(folder, "steps.ts"), `\nexport const steps = ${code};`);
  allow("(): number[] => [1, 2]");
  writeFileSync(join(folder, "race.ts"), RACE);
  const page = await visit(t, await listening(t, folder, "dev", "race.ts"));
  const [seat, state, errors] = [
    panel(page, "Seat 0"),
    page.getByLabel("True state"),
    page.getByRole("alert"),
  ];
  for (const move of ["1", "2", "1"]) await press(seat, move);
  await shows(state, '"sum": 4');
  await shows(page.getByRole("log"), "2. Seat 0: 2<b>adding</b> 2");

  allow("(): number[] => [1, 3]");
  await shows(errors, /Stopped at 2\. Seat 0: 2.*2 is not among your legal moves: 1, 3/);
  await shows(state, '"sum": 1');
  allow("(): number[] => [1,, 3 3]");
  await shows(errors, /last good version stays.*steps\.ts:2:/);
  allow("(state: any): number[] => state.no.such");
  await shows(errors, /steps\.ts:2:\d+: `moves` threw TypeError/);
  allow("(): number[] => [1, 2, 3]");
  await shows(state, '"sum": 4');
  assert.equal(await errors.textContent(), "");

  await press(page, "Step back");
  await shows(state, '"sum": 3');
  await page.keyboard.press("ArrowLeft");
  await shows(state, '"sum": 1');
  await page.locator("body[aria-busy=false]").waitFor();
  await seat.getByLabel("Type a move").fill("9");
  await page.keyboard.press("Enter");
  await shows(errors, '"9" is not a legal move');
  await press(seat, "3");
  const steps = await page
    .getByRole("list", { name: "Moves" })
    .getByRole("button")
    .allTextContents();
  assert.deepEqual(steps, ["Set-up", "Seat 0: 1", "Seat 0: 3"]);
});

test("each seat has its own secrets, and the author ends a night and lets a bot vote", async (t) => {
  const page = await visit(t, await listening(t, EXAMPLES, "dev", "wreckers.js"));
  await page.getByLabel("Seats").fill("6");
  await press(page, "New game");
  const { roles } = JSON.parse(await page.getByLabel("True state").textContent());
  assert.equal(await page.getByRole("region").count(), 7);
  await shows(panel(page, `Seat ${roles.indexOf("wrecker")}`), "You are a wrecker.");
  assert.doesNotMatch(await panel(page, "Spectator").textContent(), /wrecker"|You are a/);

  await click(
    panel(page, `Seat ${roles.indexOf("wrecker")}`)
      .locator("[data-move]")
      .first(),
  );
  await shows(panel(page, "Spectator"), "Someone moves.");
  await press(page, "End the timer (45 s)");
  await shows(page.getByRole("navigation"), "Phase: day 1");
  await click(page.getByRole("button", { name: "Let a bot move" }).first());
  await shows(panel(page, "Spectator"), "has voted.");
});

test("options and a seed give their game, in which a move can be undone", async (t) => {
  const page = await visit(t, await listening(t, EXAMPLES, "dev", "quayside.js"));
  const state = async () => JSON.parse(await page.getByLabel("True state").textContent());
  const start = async (seed) => {
    await page.getByLabel("Seed").fill(seed);
    await press(page, "New game");
    return state();
  };
  await page.getByLabel("Rounds").fill("5");
  await page.getByLabel("Raids").uncheck();
  const first = await start("7");
  assert.deepEqual([first.rounds, first.supply.raider], [5, undefined]);
  assert.notDeepEqual(await start("8"), first);
  assert.deepEqual(await start("7"), first);
  await press(page, "play penny");
  assert.equal((await state()).coins, 1);
  await press(page, "Undo");
  assert.deepEqual(await state(), first);
});

test("a page of another origin can neither read the table nor move", async (t) => {
  const address = await listening(t, EXAMPLES, "dev", "crazy-eights.js");
  const other = createServer((_, response) => response.end("other")).listen(0, "127.0.0.1");
  t.after(() => other.close());
  await once(other, "listening");
  const page = await visit(t, `http://127.0.0.1:${other.address().port}/`);
  const read = await page.evaluate(async (table) => {
    const body = JSON.stringify({ do: "resign", seat: 0 });
    await fetch(table, { method: "POST", mode: "no-cors", body }).catch(() => {});
    return fetch(table).then((response) => response.text(), String);
  }, `${address}table`);
  assert.match(read, /Failed to fetch/);
  assert.deepEqual((await (await fetch(`${address}table`)).json()).steps, ["Set-up"]);
});
