// What a person does on the page, and sees there.

import assert from "node:assert/strict";
import type { Locator, Page } from "playwright-core";

export const press = (page: Page, name: string): Promise<void> =>
  page.getByRole("button", { name, exact: true }).click();

export const see = (within: Page | Locator, text: string | RegExp): Promise<void> =>
  within.getByText(text).first().waitFor();

export const status = (page: Page, text: string | RegExp): Promise<void> =>
  see(page.locator("#status"), text);

export const square = (page: Page, side: "mine" | "theirs", name: string): Locator =>
  page.locator(`.${side} button:is([title="${name}"], [title^="${name} "])`);

export const sequence = async (page: Page): Promise<number> =>
  Number(await page.locator("article").getAttribute("data-sequence"));

/** Waits until the page has exactly `count` of something. */
export async function count(page: Page, selector: string, count: number): Promise<void> {
  await page.waitForFunction(
    (want) => document.querySelectorAll(want.selector).length === want.count,
    { selector, count },
  );
}

export const shots = (page: Page, fired: number): Promise<void> =>
  count(page, ".grid :is(.miss, .hit, .sunk)", fired);

/** Waits until neither a refusal nor an outage is shown. */
export const calm = (page: Page): Promise<void> => count(page, "footer p:empty", 2);

export async function refused(page: Page, reason: string, words: RegExp): Promise<void> {
  const alert = page.locator(`#problem[data-reason="${reason}"]:not(:empty)`);
  assert.match((await alert.textContent())!, words);
}

/** Fills in the lobby's form, with choices by the name of their menu, and starts the game. */
export async function start(
  page: Page,
  name: string,
  game: string,
  choices: Record<string, string> = {},
): Promise<void> {
  await page.getByLabel("Your name").fill(name);
  await page.locator(".kind", { has: page.getByText(game, { exact: true }) }).click();
  for (const [menu, choice] of Object.entries(choices)) {
    await page.locator(`select[name=${menu}]`).selectOption(choice);
  }
  await press(page, "Start");
  await page.locator("article").waitFor();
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
  const calls = await page.evaluateHandle(() => {
    const calls = { count: 0 };
    const send = fetch.bind(window);
    window.fetch = (...request) => {
      if (/MakeMove$/.test(request[0] as string)) calls.count++;
      return send(...request);
    };
    return calls;
  });
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  assert.deepEqual(await calls.jsonValue(), { count: 0 });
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

/** Headless Chromium shows every tab, so this tells the page what a browser would. */
export const setHidden = (page: Page, value: boolean): Promise<void> =>
  page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
  }, value);

/** Waits for something that no locator can see. */
export async function until(holds: () => boolean | Promise<boolean>): Promise<void> {
  for (const end = Date.now() + 30_000; !(await holds());) {
    assert.ok(Date.now() < end, `never true: ${holds.toString()}`);
    await new Promise((resolve) => setTimeout(resolve, 25));
  }
}
