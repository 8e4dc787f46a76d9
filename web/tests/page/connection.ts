import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page, Route } from "playwright-core";
import { calm, count, refused, see, setHidden, shots, square, status, until } from "./actions";
import { battle, type Battle, link, move, seatForBattle, TEN_MINUTES } from "./players";
import { openStreams, stallStreams } from "./relay";
import { look, newTab, startServer, stopServer } from "./stage";

const MAKE_MOVE = "**/MakeMove";

/** Ann's one shot shows, and the game goes on from there. */
async function carryOn({ page, bo, gameId }: Battle): Promise<void> {
  await status(page, "Bo to move");
  await move(bo, gameId, "D4");
  await shots(page, 2);
  await calm(page);
}

for (const signal of ["SIGTERM", "SIGKILL"] as const) {
  test(`after ${signal} the clocks stand still, and a shot fired meanwhile lands`, async () => {
    const scene = await battle({ clock: TEN_MINUTES }, { fakeClock: true });
    const { page } = scene;
    await stopServer(signal);
    await see(page, "No connection. Trying again…");
    const clocks = () => page.locator("time").allTextContents();
    await page.clock.fastForward(1000);
    const before = await clocks();
    await page.clock.fastForward(5000);
    await square(page, "theirs", "C3").click();
    await status(page, "Sending your move");
    assert.deepEqual(await clocks(), before);
    await look(page, "outage");
    await startServer();
    await carryOn(scene);
    await see(page, "The clocks get back");
  });
}

test("a stream that falls silent is opened again, and the move shows as pending till then", async () => {
  const scene = await battle({}, { fakeClock: true });
  const { page } = scene;
  stallStreams();
  await Promise.all([page.waitForResponse(MAKE_MOVE), square(page, "theirs", "C3").click()]);
  await status(page, "Sending your move");
  await count(page, '.pending [title="C3"][aria-pressed]', 1);
  await page.clock.fastForward(8000);
  await carryOn(scene);
});

const cutShort = (code: string) => async (route: Route) => {
  const headers = { ...(await route.fetch()).headers(), "grpc-status": code };
  await route.fulfill({ headers, body: "" });
};
const LOSSES: Record<string, (route: Route, page: Page) => Promise<void>> = {
  "is lost": (route) => route.fetch().then(() => route.abort()),
  "never comes": (route, page) => route.fetch().then(() => page.clock.fastForward(15_000)),
  "is CANCELLED": cutShort("1"),
  "is DEADLINE_EXCEEDED": cutShort("4"),
};
for (const [loss, lose] of Object.entries(LOSSES)) {
  test(`a move whose reply ${loss} is sent again, and counts once`, async () => {
    const scene = await battle({}, { fakeClock: true });
    const { page } = scene;
    await page.route(MAKE_MOVE, (route) => lose(route, page), { times: 1 });
    // A refusal would carry its status in the headers.
    const answered = page.waitForResponse(
      (reply) => reply.url().endsWith("/MakeMove") && !reply.headers()["grpc-status"],
    );
    await square(page, "theirs", "C3").click();
    await answered;
    await carryOn(scene);
  });
}

test("a move that is overtaken on its way is refused, in plain words", async () => {
  const { page, ann, bo, gameId } = await battle();
  await page.route(MAKE_MOVE, async (route) => {
    await move(ann, gameId, "A1");
    await move(bo, gameId, "A1");
    await route.continue();
  });
  await square(page, "theirs", "J10").click();
  await refused(page, "STALE_SEQUENCE", /moved on/);
  await shots(page, 2);
  await status(page, "Your move");
});

test("a hidden tab gives up its stream, and its title still learns of the turn", async () => {
  const { page, bo, gameId } = await battle({}, { fakeClock: true });
  await square(page, "theirs", "A1").click();
  await status(page, "Bo to move");
  await setHidden(page, true);
  await until(() => openStreams() === 0);
  await move(bo, gameId, "A1");
  await page.clock.fastForward(4000);
  await until(async () => (await page.title()).startsWith("Your move"));
  await until(() => openStreams() === 0);
  await calm(page);
  await setHidden(page, false);
  await square(page, "theirs", "A2").click();
  await shots(page, 3);
});

test("seven windows with running games can all be played in", async () => {
  const { page, ann, bo } = await battle();
  let last = page;
  for (let more = 0; more < 6; more++) {
    last = await newTab(page, link(await seatForBattle(ann, bo)));
    await status(last, "Your move");
  }
  for (const tab of [last, page]) {
    await square(tab, "theirs", "A1").click();
    await shots(tab, 1);
    await calm(tab);
  }
});
