// Follows docs/tutorial.md: its commands, its game and its page.

import assert from "node:assert/strict";
import { execFileSync, execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, before, test, type TestContext } from "node:test";
import { type Browser, chromium } from "playwright-core";
import { BINARY, newFolder, ROOT } from "./support/server.js";
import { PATIENT } from "./support/stage.js";

const TUTORIAL = readFileSync(join(ROOT, "docs/tutorial.md"), "utf8");
const blocks = (language: string) =>
  [...TUTORIAL.matchAll(new RegExp(`\`\`\`${language}\n([^]*?)\`\`\``, "g"))].map((it) => it[1]!);
const commands = blocks("sh").flatMap((block) => block.trim().split("\n"));
const [create, dev, check, serveWeb, serveOwn, serveAll] = commands.map((it) =>
  it.split(" ").slice(1),
);
const cwd = newFolder();
let browser: Browser;

before(async () => {
  assert.equal(commands.length, 6, "a command has no test");
  execFileSync(BINARY, create!, { cwd });
  writeFileSync(join(cwd, "stones.js"), blocks("js")[0]!);
  mkdirSync(join(cwd, "page"));
  const seeded = blocks("html")[0]!.replace('"open"] }', '"open"], seed: 1 }');
  writeFileSync(join(cwd, "page/index.html"), seeded);
  const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim();
  // Browsers withhold some functions from plain HTTP, except on loopback. A name shows that.
  const args = ["--disable-gpu", "--host-resolver-rules=MAP friend.test 127.0.0.1"];
  browser = await chromium.launch({ executablePath, args });
});

after(async () => {
  await browser.close();
  rmSync(cwd, { recursive: true });
});

/** Runs a server's command on a free loopback port, until the test ends. */
async function start(t: TestContext, command: string[]) {
  const rest = command.filter((word, i) => word !== "--listen" && command[i - 1] !== "--listen");
  const child = spawn(BINARY, [...rest, "--listen", "127.0.0.1:0"], {
    cwd,
    env: { ...process.env, RUST_LOG: "error" },
    stdio: ["ignore", "pipe", "inherit"],
  });
  t.after(async () => child.kill("SIGKILL") && (await once(child, "exit")));
  for await (const line of createInterface(child.stdout)) return /127\.0\.0\.1:\d+/.exec(line)![0];
  throw new Error("the server did not start");
}

/** Opens the address as another player. */
async function open(t: TestContext, url: string) {
  const page = await browser.newPage();
  t.after(() => page.close());
  page.setDefaultTimeout(PATIENT.timeout);
  await page.goto(url);
  return page;
}

test("the game passes its check with no warning", PATIENT, () => {
  assert.doesNotMatch(execFileSync(BINARY, check!, { cwd }).toString(), /warning/i);
});

test("dev shows the game's clickable stones", PATIENT, async (t) => {
  const page = await open(t, `http://${await start(t, dev!)}`);
  await page.locator('[data-move="3"]').first().waitFor();
});

test("the built-in page offers the game", PATIENT, async (t) => {
  const page = await open(t, `http://${await start(t, serveWeb!)}`);
  await page.getByText("Hot stones").first().waitFor({ state: "attached" });
});

for (const [host, command] of Object.entries({ localhost: serveOwn, "friend.test": serveAll })) {
  test(`a friend joins the page at ${host}, and plays to the end`, PATIENT, async (t) => {
    const mine = await open(t, `http://${(await start(t, command!)).replace("127.0.0.1", host)}`);
    await mine.getByText("Waiting for a second player").waitFor();
    const theirs = await open(t, mine.url());
    await theirs.getByText("Join").click();
    // Each takes one stone whenever it may, until one of them is burnt.
    const play = `[...document.querySelectorAll("button")].find((it) => it.textContent == "Take 1")?.click(),
      /wins/.test(document.querySelector("#news").textContent)`;
    const pages = [mine, theirs];
    await Promise.all(pages.map((page) => page.waitForFunction(play, undefined, { polling: 20 })));
    const [first, second] = await Promise.all(pages.map((page) => page.textContent("#news")));
    assert.equal(first, "Guest (seat 0) wins. Scores: 1 to 0.");
    assert.equal(first, second);
  });
}
