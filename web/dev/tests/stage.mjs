// A folder of the test's own, the `tidelog` command in it, and Chromium.

import assert from "node:assert/strict";
import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after, before } from "node:test";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const BINARY = resolve(process.env.TIDELOG_BIN ?? join(ROOT, "target/debug/tidelog"));
const { chromium } = createRequire(join(ROOT, "clients/typescript/"))("playwright-core");
let browser;

before(async () => {
  const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim();
  browser = await chromium.launch({ executablePath, args: ["--disable-gpu"] });
});
after(() => browser?.close());

export function folderFor(t) {
  const folder = mkdtempSync(join(tmpdir(), "tidelog-dev-"));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** Starts a command that listens, until the test ends, and returns its address. */
export async function listening(t, cwd, ...words) {
  const stdio = ["ignore", "pipe", "ignore"];
  const child = spawn(BINARY, [...words, "--listen", "127.0.0.1:0"], { cwd, stdio });
  t.after(() => child.kill("SIGKILL"));
  await once(child, "spawn");
  for await (const line of createInterface(child.stdout)) {
    return `http://${/127\.0\.0\.1:\d+/.exec(line)[0]}/`;
  }
  assert.fail("the command ended before it listened");
}

export async function visit(t, address) {
  const [page, crashes] = [await browser.newPage({ viewport: { width: 1400, height: 860 } }), []];
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => crashes.push(error));
  t.after(async () => {
    await page.close();
    assert.deepEqual(crashes, []);
  });
  await page.goto(address);
  return page;
}
