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

const BINARY = process.env.TIDELOG_BIN ?? "../../target/debug/tidelog";
export const PHONE = { width: 360, height: 740 };
const DESKTOP = { width: 1100, height: 820 };

const folder = mkdtempSync(join(tmpdir(), "tidelog-web-"));
const sites: PreviewServer[] = [];
const crashes: Error[] = [];
let server: ChildProcess | undefined;
let address = "127.0.0.1:0";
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
  process.env.VITE_TIDELOG_URL = `http://${address}`;
  await build(options);
  const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim();
  browser = await chromium.launch({ executablePath });
});

afterEach(async () => {
  await Promise.all(browser!.contexts().map((context) => context.close()));
  assert.deepEqual(crashes.splice(0), []);
});

after(async () => {
  await Promise.all([browser?.close(), stopServer("SIGKILL"), ...sites.map((s) => s.close())]);
  rmSync(folder, { recursive: true });
});

/** Keeps its port and its database from one start to the next. */
export async function startServer() {
  const database = join(folder, "tidelog.db");
  const flags = ["--listen", address, "--database", database, "--cors-origin", origins.allowed];
  const child = spawn(BINARY, ["serve", ...flags], { stdio: ["ignore", "pipe", "ignore"] });
  await once(child, "spawn");
  server = child;
  for await (const line of createInterface(child.stdout)) {
    const listening = /127\.0\.0\.1:\d+/.exec(line);
    if (!listening) continue;
    address = listening[0];
    return;
  }
  assert.fail("the server ended before it listened");
}

export async function stopServer(signal: NodeJS.Signals) {
  if (server?.kill(signal)) await once(server, "exit");
}

/** Opens a page as a new person, who shares no storage with any other. */
export async function visit(url = origins.allowed, viewport = DESKTOP): Promise<Page> {
  const page = await (await browser!.newContext({ viewport })).newPage();
  page.on("pageerror", (error) => crashes.push(error));
  page.on("dialog", (dialog) => void dialog.accept());
  await page.goto(url);
  return page;
}

/** Saves a picture, if SCREENSHOTS names a folder, and checks that nothing sticks out sideways. */
export async function look(page: Page, name: string) {
  const to = process.env.SCREENSHOTS;
  if (to) await page.screenshot({ path: join(to, `${name}.png`), fullPage: true });
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.equal(width, page.viewportSize()!.width, `${name} scrolls sideways`);
}
