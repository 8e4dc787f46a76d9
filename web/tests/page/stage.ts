// A real server, the built page on another origin, and Chromium to visit it with.

import assert from "node:assert/strict";
import { type ChildProcess, execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, afterEach, before } from "node:test";
import { type Browser, chromium, type Page } from "playwright-core";
import { build, preview, type PreviewServer } from "vite";
import { RELAY_URL, relayTo } from "./relay";

const BINARY = process.env.TIDELOG_BIN ?? "../../target/debug/tidelog";
export const PHONE = { width: 360, height: 740 };
export const DESKTOP = { width: 1100, height: 820 };

const folder = mkdtempSync(join(tmpdir(), "tidelog-web-"));
const sites: PreviewServer[] = [];
const crashes: Error[] = [];
let server: ChildProcess | undefined;
let browser: Browser | undefined;

/** The same page twice. The server allows only the first origin. */
export const origins = { allowed: "", other: "" };

before(async () => {
  const options = { logLevel: "warn", build: { outDir: folder, emptyOutDir: false } } as const;
  for (const name of ["allowed", "other"] as const) {
    const site = await preview({ ...options, preview: { host: "127.0.0.1", port: 0 } });
    sites.push(site);
    origins[name] = new URL(site.resolvedUrls!.local[0]!).origin;
  }
  await startServer();
  process.env.VITE_TIDELOG_URL = RELAY_URL;
  await build(options);
  const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim();
  browser = await chromium.launch({ executablePath, args: ["--disable-gpu"] });
});

afterEach(async () => {
  if (server?.killed) await startServer(); // A failed test must not fail the next.
  await Promise.all(browser!.contexts().map((context) => context.close()));
  assert.deepEqual(crashes.splice(0), []);
});

after(async () => {
  await Promise.all([browser?.close(), stopServer("SIGKILL"), ...sites.map((s) => s.close())]);
  rmSync(folder, { recursive: true });
});

/** Keeps its database from one start to the next. */
export async function startServer(): Promise<void> {
  const database = join(folder, "tidelog.db");
  const flags = ["--listen", "127.0.0.1:0", "--database", database];
  flags.push("--cors-origin", origins.allowed, "--game", "../games", "--game", "tests/games");
  const child = spawn(BINARY, ["serve", ...flags], { stdio: ["ignore", "pipe", "ignore"] });
  await once(child, "spawn");
  server = child;
  for await (const line of createInterface(child.stdout)) {
    const port = /127\.0\.0\.1:(\d+)/.exec(line)?.[1];
    if (port) return relayTo(Number(port));
  }
  assert.fail("the server ended before it listened");
}

export async function stopServer(signal: NodeJS.Signals): Promise<void> {
  if (server?.kill(signal)) await once(server, "exit");
}

export interface Visit {
  viewport?: typeof PHONE;
  /** Who is signed in already. */
  as?: object;
  /** Lets the test move the page's time on, with `page.clock`. */
  fakeClock?: boolean;
}

/** Opens a page in a new browser profile, which shares no storage with any other. */
export async function visit(url = origins.allowed, options: Visit = {}): Promise<Page> {
  const { viewport = DESKTOP, as, fakeClock } = options;
  const localStorage = as ? [{ name: RELAY_URL, value: JSON.stringify(as) }] : [];
  const storageState = as && { cookies: [], origins: [{ origin: origins.allowed, localStorage }] };
  const profile = await browser!.newContext({ viewport, storageState });
  profile.on("weberror", (error) => crashes.push(error.error()));
  if (fakeClock) await profile.clock.install();
  const page = await profile.newPage();
  await page.goto(url);
  return page;
}

/** Opens another tab in the same profile. */
export async function newTab(beside: Page, url: string): Promise<Page> {
  const tab = await beside.context().newPage();
  await tab.goto(url);
  return tab;
}

/**
 * Checks that nothing sticks out sideways on a phone. If SCREENSHOTS names a folder, it also saves
 * pictures there, at both widths and in both colour schemes.
 */
export async function look(page: Page, name: string): Promise<void> {
  const to = process.env.SCREENSHOTS;
  const original = page.viewportSize()!;
  for (const [device, size] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
    await page.setViewportSize(size);
    const width = await page.evaluate(() => document.documentElement.scrollWidth);
    assert.equal(width, size.width, `${name} scrolls sideways on a ${device}`);
    for (const colorScheme of to ? (["dark", "light"] as const) : []) {
      await page.emulateMedia({ colorScheme });
      const path = join(to!, `${name}-${device}-${colorScheme}.png`);
      await page.screenshot({ path, fullPage: true });
    }
  }
  await page.setViewportSize(original);
}
