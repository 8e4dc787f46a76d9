// The real server with its own page, and a browser to visit it with. README.md has the variables.

import assert from "node:assert/strict";
import { type ChildProcess, execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, afterEach, before } from "node:test";
import { type Browser, chromium, firefox, type Page } from "playwright-core";
import { Client, type ClientOptions } from "tidelog";
import { Relay } from "./relay";

const { TIDELOG_BIN = "../target/debug/tidelog", TLS, HIDDEN, FIREFOX, SCREENSHOTS } = process.env;
export const OPERATOR_TOKEN = "the-operator-of-these-tests";
export const PHONE = { width: 360, height: 740 };
export const SMALL_PHONE = { width: 320, height: 568 };
export const DESKTOP = { width: 1100, height: 820 };

/** The browser's way to the server. The tests' own players have another, which never fails. */
export const network = await new Relay().listen();
const direct = await new Relay().listen();
const urlOf = ({ port }: Relay) => `${TLS ? "https" : "http"}://127.0.0.1:${port}`;
export const ORIGIN = urlOf(network);

const folder = mkdtempSync(join(tmpdir(), "tidelog-web-"));
const crashes: Error[] = [];
const clients: Client[] = [];
let server: ChildProcess | undefined;
let browser: Browser | undefined;

before(async () => {
  [browser] = await Promise.all([launch(), startServer()]);
});

afterEach(async () => {
  for (const client of clients.splice(0)) client.close();
  await Promise.all(browser!.contexts().map((context) => context.close()));
  // A failed test must not fail the next.
  network.mend();
  if (server?.killed) await startServer();
  assert.deepEqual(crashes.splice(0), []);
});

after(async () => {
  await Promise.all([browser?.close(), stopServer("SIGKILL")]);
  rmSync(folder, { recursive: true });
});

function launch(): Promise<Browser> {
  // This channel drives a stock Firefox, over WebDriver BiDi. Playwright 1.66 sends a command that
  // Firefox 153 lacks, so package.json names an earlier one.
  if (FIREFOX) return firefox.launch({ channel: "moz-firefox", executablePath: FIREFOX });
  const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu"] });
}

/** Keeps its database from one start to the next. */
export async function startServer(): Promise<void> {
  const flags = ["--web", "--listen", "127.0.0.1:0", "--database", join(folder, "tidelog.db")];
  flags.push("--game", "../examples/games", "--game", "tests/games");
  flags.push("--operator-token", OPERATOR_TOKEN);
  if (TLS) flags.push("--tls-cert", join(TLS, "cert.pem"), "--tls-key", join(TLS, "key.pem"));
  const child = spawn(TIDELOG_BIN, ["serve", ...flags], { stdio: ["ignore", "pipe", "ignore"] });
  await once(child, "spawn");
  server = child;
  for await (const line of createInterface(child.stdout)) {
    const port = /127\.0\.0\.1:(\d+)/.exec(line)?.[1];
    if (port) return void (network.serverPort = direct.serverPort = Number(port));
  }
  assert.fail("the server ended before it listened");
}

export async function stopServer(signal: NodeJS.Signals): Promise<void> {
  if (server?.kill(signal)) await once(server, "exit");
}

/** It is closed after the test. */
export function newClient(options?: ClientOptions): Client {
  clients.push(new Client(urlOf(direct), { storage: null, ...options }));
  return clients.at(-1)!;
}

export interface Visit {
  viewport?: typeof PHONE;
  /** Of the player who is signed in already. */
  token?: string;
  /** Lets the test stop the page's time and move it on, with `page.clock`. */
  fakeClock?: boolean;
}

/** Opens a page in a new browser profile, which shares no storage with any other. */
export async function visit(url = ORIGIN, options: Visit = {}): Promise<Page> {
  const { viewport = DESKTOP, token, fakeClock } = options;
  const profile = await browser!.newContext({ viewport, ignoreHTTPSErrors: !!TLS });
  profile.on("weberror", (report) => {
    // Firefox reports a socket that cannot connect as if the page had thrown.
    if (!String(report.error()).includes("can’t establish a connection"))
      crashes.push(report.error());
  });
  if (fakeClock) await profile.clock.install();
  await profile.addInitScript(prepare, { token, isHidden: !!HIDDEN });
  const page = await profile.newPage();
  await page.goto(url);
  return page;
}

/** Runs in each page, before its own script. */
function prepare({ token, isHidden }: { token?: string; isHidden: boolean }): void {
  if (!location.protocol.startsWith("http")) return;
  addEventListener("securitypolicyviolation", ({ violatedDirective, sourceFile }) => {
    throw new Error(`${sourceFile} breaks ${violatedDirective}`);
  });
  if (token && !localStorage.getItem("visited")) {
    localStorage.setItem(`tidelog ${location.origin} page`, token);
    localStorage.setItem("visited", "yes");
  }
  if (!isHidden) return;
  // A headless browser shows every tab. A hidden one has no frames, and timers of 1 s at least.
  Object.defineProperties(document, {
    hidden: { value: true },
    visibilityState: { value: "hidden" },
  });
  Reflect.set(window, "requestAnimationFrame", Number);
  for (const name of ["setTimeout", "setInterval"] as const) {
    const timer = window[name].bind(window) as (act: () => void, ms: number) => unknown;
    Reflect.set(window, name, (act: () => void, ms = 0) => timer(act, Math.max(ms, 1000)));
  }
}

/** Opens another tab in the same profile. */
export async function newTab(beside: Page, url: string): Promise<Page> {
  const tab = await beside.context().newPage();
  await tab.goto(url);
  return tab;
}

/**
 * Checks that nothing sticks out sideways on a small phone. If SCREENSHOTS names a folder, it also
 * saves pictures there, at that width and a desktop's, in both colour schemes.
 */
export async function look(page: Page, name: string): Promise<void> {
  const original = page.viewportSize()!;
  const sizes = { ...(SCREENSHOTS && { desktop: DESKTOP }), phone: SMALL_PHONE };
  for (const [device, size] of Object.entries(sizes)) {
    await page.setViewportSize(size);
    for (const colorScheme of SCREENSHOTS ? (["dark", "light"] as const) : []) {
      await page.emulateMedia({ colorScheme });
      const path = join(SCREENSHOTS!, `${name}-${device}-${colorScheme}.png`);
      await page.screenshot({ path, fullPage: true });
    }
    const tooWide = await page.evaluate(() =>
      [...document.querySelectorAll("html, .card")]
        .filter((it) => it.scrollWidth > it.clientWidth + 1 && it.tagName !== "TABLE")
        .map((it) => it.className || it.tagName),
    );
    assert.deepEqual(tooWide, [], `${name} overflows on a ${device}`);
  }
  await page.setViewportSize(original);
}
