import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { settings } from "tidelog";
import { choose, confirm, count, keys, press, refused, see, start } from "../support/actions";
import { picture, shape, status, texts, turn } from "../support/actions";
import { annAndBo, battle, duel, gameIdOf, link, move, signUp } from "../support/players";
import { TEN_MINUTES, visitAs } from "../support/players";
import { look, newClient, OPERATOR_TOKEN, ORIGIN, PHONE, visit } from "../support/stage";

async function say(page: Page, text: string): Promise<void> {
  await page.getByLabel("Message").fill(text);
  await keys(page, "Enter");
}

test("a code seats a friend, the bare link does not, and the game starts with whoever came", async () => {
  const page = await visit();
  await start(page, "Ann", "Crazy Eights", { Players: "4", "Seat 1": "A friend" });
  const code = await page.locator(".code").innerText();
  const friend = await visit(page.url(), { viewport: PHONE });
  await see(friend, "To take a seat, enter the game’s code.");
  await friend.locator(".waiting").getByLabel("Your name").fill("Bo");
  await friend.getByLabel("The game’s code").fill("WRONG");
  await press(friend, "Join");
  await see(friend.getByRole("alert"), /code/);

  await friend.goto(ORIGIN);
  await friend.getByText("Join with a code").click();
  await friend.getByLabel("The game’s code").fill(`${page.url()}#${code.toLowerCase()}`);
  await look(friend, "lobby-code");
  await press(friend, "Join");
  await see(page, "Start with 2 players");
  await look(page, "waiting-party");
  await press(page, "Start with 2 players");
  await friend.locator(".picture").waitFor();
  assert.deepEqual(await texts(friend, ".seats bdi"), ["Ann", "Bo"]);
});

test("a seat that is numbered anew plays on, and has its replay", async () => {
  const ann = await signUp("Ann");
  const match = await ann.create("crazy-eights", { seats: ["open", "random", "me"], seed: 1 });
  const page = await visitAs(ann, link(match.id));
  await press(page, "Start with 2 players");
  await status(page, "Your move");
  assert.deepEqual(await texts(page, ".seats li.seat1"), ["1 Ann you"]);
  await turn(page, () => shape(page).first().click());
  await confirm(page, "Resign");
  await page.getByRole("slider").fill("0");
  await see(page, "Step 1 of");
  assert.match(await picture(page), /Your hand/);
});

test("bots fill up the seats that nobody took", async () => {
  const page = await visit();
  await start(page, "Ann", "Blue Lagoon", { Players: "3", "Seat 1": "A friend" });
  await page.getByLabel("Bots").selectOption("Random bot");
  await press(page, "Fill up with");
  await status(page, "Your move");
  assert.deepEqual(await texts(page, ".seats bdi"), ["Ann", "Random bot", "Random bot"]);
});

test("an opponent is found, also through another client", async () => {
  const page = await visit();
  const form = ["Ann", "Quayside", { Clock: "10 minutes each" }] as const;
  await choose(page, ...form);
  await press(page, "Find an opponent");
  await see(page, "Looking for others");
  await look(page, "searching");
  await press(page, "Stop looking");
  await choose(page, ...form);
  await press(page, "Find an opponent");
  await see(page, "Looking for others");
  const match = await (await signUp("Bo")).find("quayside", { clock: TEN_MINUTES });
  assert.equal(match.id, gameIdOf(page));
  await status(page, /Your move|Bo to move/);
});

test("players talk, see who is there, and block a pest", async () => {
  const { page, bo, gameId } = await duel("connect-four");
  // Bo has only joined, and does not watch.
  await count(page, ".seats .seat1 .away", 1);
  const chat = (await bo.watch(gameId)).chat();
  await count(page, ".away", 0);
  await say(page, "<b>Hello</b>");
  await chat.until(({ messages }) => messages[0]?.text === "<b>Hello</b>");
  await chat.send("You will lose");
  await see(page.getByRole("log"), "You will lose");
  assert.deepEqual(await texts(page, ".chat li"), ["Ann <b>Hello</b>", "Bo You will lose"]);

  const watcher = await visit(link(gameId));
  await watcher.getByLabel("Your name").fill("Cy");
  await say(watcher, "Go, Ann");
  await see(watcher.getByRole("log"), "Go, Ann");
  assert.deepEqual(await texts(watcher, ".chat li"), ["Cy watching Go, Ann"]);
  await see(page.locator("#spectators"), /\d watching/);
  await page.getByText("Block someone").click();
  await look(page, "chat");

  await press(page, "Block Bo");
  await count(page, ".chat li", 1);
  await page.locator(".account").click();
  await see(page.getByLabel("Blocked players"), "Bo");
  await look(page, "account-blocked");
  await press(page, "Unblock");
  await count(page, '[aria-label="Blocked players"]', 0);
});

test("a second device signs in with a code, plays on, and is signed out", async () => {
  const { page: laptop, gameId } = await battle();
  await laptop.locator(".account").click();
  await press(laptop, "Make a code");
  const code = await laptop.locator(".code").innerText();
  await look(laptop, "account");

  const phone = await visit(`${ORIGIN}/?account`, { viewport: PHONE });
  await phone.getByLabel("Sign-in code").fill("AAAA-AAAA-AAAA-AAAA");
  await look(phone, "sign-in");
  await press(phone, "Sign in");
  await refused(phone, "INVALID_FIELD", /code/);
  await phone.getByLabel("Sign-in code").fill(code);
  await press(phone, "Sign in");
  await phone.locator(`a[href="?game=${gameId}"]`).click();
  await status(phone, "Your move");

  await press(laptop, "Sign out other devices");
  await see(phone, "You are watching.");
  await count(phone, ".ship", 0);
  await confirm(laptop, "Sign out");
  await see(laptop, "New game");
  await see(laptop.locator("header"), "Sign in");
});

test("a sign-in in another tab makes a custom game's picture the player's own", async () => {
  const laptop = await visit();
  await start(laptop, "Ann", "Connect Four");
  await laptop.locator(".frame.ready").waitFor();
  const phone = await visit(laptop.url());
  await phone.getByText("Red: ").first().waitFor();
  await laptop.locator(".account").click();
  await press(laptop, "Make a code");
  const code = await laptop.locator(".code").innerText();

  const otherTab = await phone.context().newPage();
  await otherTab.goto(`${ORIGIN}/?account`);
  await otherTab.getByLabel("Sign-in code").fill(code);
  await press(otherTab, "Sign in");
  await phone.locator(".frame.ready").getByText("You play red").waitFor();
});

test("a ladder finds an opponent, rates the game, and lists its leaders", async () => {
  const blitz = settings("connect-four", { clock: TEN_MINUTES });
  const { ladders } = newClient({ token: OPERATOR_TOKEN });
  await ladders.createLadder({ ladder: { name: "blitz", title: "Winter blitz", settings: blitz } });
  const [ann, bo] = await annAndBo();
  const page = await visitAs(ann, ORIGIN);
  await page.getByRole("link", { name: "Winter blitz" }).click();
  await see(page, "Nobody has finished a game here yet.");
  await press(page, "Find an opponent");
  await see(page, "Looking for others");
  const match = await bo.find({ ladder: "blitz" });
  const { seatsToMove } = await match.until(({ state }) => !!state.case);
  for (const player of seatsToMove[0] ? [bo, ann] : [ann, bo]) await move(player, match.id, "1");
  await match.resign();
  await see(page.locator("#prompt"), /Your rating: \+\d/);
  await page.getByRole("link", { name: "Back to the ladder" }).click();
  await see(page, "Leaders");
  const [, first, second] = await texts(page, ".standings tr");
  assert.match(`${first}, ${second}`, /^1 Ann 1\d{3} ±\d+ 1 of 1, 2 Bo 1\d{3} ±\d+ 0 of 1$/);
  await look(page, "ladder");
});
