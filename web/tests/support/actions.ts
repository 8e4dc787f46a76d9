// What a person does on the page, and sees there.

import assert from "node:assert/strict";
import type { Locator, Page } from "playwright-core";

export const press = (page: Page, name: string): Promise<void> =>
  page.getByRole("button", { name, exact: true }).click();

export const see = (within: Page | Locator, text: string | RegExp): Promise<void> =>
  within.getByText(text).filter({ visible: true }).first().waitFor();

export const status = (page: Page, text: string | RegExp): Promise<void> =>
  see(page.locator("#status"), text);

export const square = (page: Page, side: "mine" | "theirs", name: string): Locator =>
  page.locator(`.${side} button:is([title="${name}"], [title^="${name} "])`);

export const sequence = async (page: Page): Promise<number> =>
  Number(await page.locator("article").getAttribute("data-sequence"));

/** Waits until the page has exactly `count` of something. */
export async function count(page: Page, selector: string, count: number): Promise<void> {
  const holds = async () => (await page.locator(selector).count()) === count;
  await until(holds, `${count} of ${selector}`);
}

export const texts = async (page: Page, selector: string): Promise<string[]> =>
  (await page.locator(selector).allInnerTexts()).map((text) => text.replace(/\s+/g, " ").trim());

export const titled = (page: Page, start: string): Promise<void> =>
  until(async () => (await page.title()).startsWith(start), `the title "${start}"`);

/** A shape of a custom game's picture, once a click on it counts. */
export const shape = (page: Page, move?: string): Locator =>
  page.locator(`.frame.ready [data-move${move ? `="${move}"` : ""}]`);

/** Waits for the picture of the position shown, and resolves to its text. */
export const picture = async (page: Page): Promise<string> =>
  (await page.locator(".frame:not(.stale) figcaption").textContent())!;

export const shots = (page: Page, fired: number): Promise<void> =>
  count(page, ".grid :is(.miss, .hit, .sunk)", fired);

/** Waits until neither a refusal nor an outage is shown. */
export const calm = (page: Page): Promise<void> => count(page, "footer p:empty", 2);

export async function refused(page: Page, reason: string, words: RegExp): Promise<void> {
  const alert = page.locator(`#problem[data-reason="${reason}"]:not(:empty)`);
  assert.match((await alert.textContent())!, words);
}

/** Fills in the lobby's form, with choices by the name of their menu. */
export async function choose(
  page: Page,
  name: string,
  game: string,
  choices: Record<string, string> = {},
): Promise<void> {
  await page.getByRole("form", { name: "New game" }).getByLabel("Your name").fill(name);
  await page.getByRole("radio", { name: game, exact: true }).check();
  for (const [menu, label] of Object.entries(choices)) {
    await page.locator(`select[name="${menu}"]`).selectOption({ label });
  }
}

export async function start(...form: Parameters<typeof choose>): Promise<void> {
  await choose(...form);
  await press(form[0], "Start");
  await form[0].locator("article").waitFor();
}

/** Presses a button that asks whether that is meant. */
export async function confirm(page: Page, name: string): Promise<void> {
  page.once("dialog", (dialog) => void dialog.accept());
  await press(page, name);
}

/** Makes a move, and waits until it is this page's turn again or the game is over. */
export async function turn(page: Page, move: () => Promise<void>): Promise<void> {
  const before = await sequence(page);
  await move();
  await page
    .locator(`article:not([data-sequence="${before}"]) :is(.banner.due, .replay)`)
    .waitFor();
}

/** Clicks twice in one place, with `between` between, and checks that the second does nothing. */
export async function doubleClick(target: Locator, between: () => Promise<void>): Promise<void> {
  await target.click();
  await between();
  const page = target.page();
  const sent = await page.evaluateHandle(() => {
    const sent: unknown[] = [];
    const send = Reflect.get(WebSocket.prototype, "send");
    Reflect.set(WebSocket.prototype, "send", function (this: WebSocket, bytes: string) {
      sent.push(bytes);
      send.call(this, bytes);
    });
    return sent;
  });
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  assert.equal(await sent.evaluate(({ length }) => length), 0);
}

/** Presses Tab until the focus is on `target` or within it. */
export async function tabTo(target: Locator): Promise<void> {
  for (let stops = 0; stops < 20; stops++) {
    await target.page().keyboard.press("Tab");
    if (await target.evaluate((element) => element.contains(document.activeElement))) return;
  }
  assert.fail(`20 presses of Tab do not reach ${target.toString()}`);
}

export async function keys(page: Page, ...names: string[]): Promise<void> {
  for (const name of names) await page.keyboard.press(name);
}

/** Waits for something that no locator can see. */
export async function until(holds: () => boolean | Promise<boolean>, what: string): Promise<void> {
  for (const end = Date.now() + 30_000; !(await holds());) {
    assert.ok(Date.now() < end, `waited in vain for ${what}`);
    await new Promise((resolve) => setTimeout(resolve, 25));
  }
}
