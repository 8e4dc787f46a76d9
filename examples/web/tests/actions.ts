// What a person does on the page.

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { PHONE, visit } from "./stage";

export const press = (page: Page, name: string) =>
  page.getByRole("button", { name, exact: true }).click();

export const see = (page: Page, text: string | RegExp) => page.getByText(text).first().waitFor();

export const square = (page: Page, side: "mine" | "theirs", name: string) =>
  page.locator(`.${side} button:is([title="${name}"], [title^="${name} "])`);

export const sequence = async (page: Page) =>
  Number(await page.locator("article").getAttribute("data-sequence"));

/** Waits until the page shows a position that has exactly `count` of something. */
export async function count(page: Page, selector: string, count: number) {
  await page.waitForFunction(
    (want) => document.querySelectorAll(want.selector).length === want.count,
    { selector, count },
  );
}

export async function refused(page: Page, reason: string, words: RegExp) {
  const alert = page.locator(`#problem[data-reason="${reason}"]:not(:empty)`);
  assert.match((await alert.textContent())!, words);
}

/** Fills in the lobby's form, with choices by the name of their menu, and starts a public game. */
export async function start(page: Page, name: string, choices: Record<string, string>) {
  await page.getByLabel("Your name").fill(name);
  for (const [menu, choice] of Object.entries(choices)) {
    await page.locator(`select[name=${menu}]`).selectOption(choice);
  }
  await page.getByLabel("List it for everyone").check();
  await press(page, "Start");
  await page.locator("article").waitFor();
}

/** Seats two people, the second on a phone and by the link that the first was given. */
export async function meet(choices: Record<string, string>, names = ["Ann", "Bo"]) {
  const host = await visit();
  await start(host, names[0]!, { ...choices, Against: "A friend, by link" });
  const guest = await visit(await host.getByLabel("Send this link").inputValue(), PHONE);
  await guest.getByLabel("Your name").fill(names[1]!);
  await Promise.all([guest.waitForEvent("load"), press(guest, "Join")]);
  for (const page of [host, guest]) await see(page, /Your move|to move/);
  return [host, guest] as const;
}

/** The same two pages, the one to move first, once both have seen the event `at`. */
export async function byTurn([a, b]: readonly [Page, Page], at: number) {
  for (const page of [a, b]) await page.locator(`[data-sequence="${at}"]`).waitFor();
  return (await a.locator("#status.mine").count()) ? ([a, b] as const) : ([b, a] as const);
}

/** Makes a move, and waits until it is this page's turn again or the game is over. */
export async function turn(page: Page, move: () => Promise<void>) {
  const before = await sequence(page);
  await move();
  const later = page.locator(`article:not([data-sequence="${before}"])`);
  await later.locator("#status.mine, input[type=range]").waitFor();
}
