import { test } from "node:test";
import { calm, count, refused, see, shots, square, status } from "../support/actions";
import { battle, link, move, seatForBattle, TEN_MINUTES } from "../support/players";
import { network, newTab, startServer, stopServer } from "../support/stage";

test("a shot that is fired while the server is down lands once, when it is back", async () => {
  const { page, bo, gameId } = await battle({ clock: TEN_MINUTES });
  await stopServer("SIGKILL");
  await see(page, "No connection. Trying again…");
  await square(page, "theirs", "C3").click();
  await status(page, "Sending your move");
  await count(page, '.pending [title="C3"][aria-pressed]', 1);
  await startServer();
  await status(page, "Bo to move");
  await move(bo, gameId, "D4");
  await shots(page, 2);
  await calm(page);
  await see(page, "The clocks get back");
});

test("a move that is overtaken on its way is refused, in plain words", async () => {
  const { page, ann, bo, gameId } = await battle();
  network.hold();
  await square(page, "theirs", "J10").click();
  await move(ann, gameId, "A1");
  await move(bo, gameId, "A1");
  network.mend();
  await refused(page, "STALE_SEQUENCE", /moved on/);
  await shots(page, 2);
  await status(page, "Your move");
});

test("seven tabs with running games can all be played in", async () => {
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
