// An ordinary React board in Chromium, on another origin than the real server.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { chromium } from "playwright-core";
import { newFolder } from "../support/server.js";
import { serve } from "../testing/server.js";
import { bundle, script, VERSIONS } from "./bundles.js";

const HTML =
  '<!doctype html><link rel="icon" href="data:,"><main></main><script type="module" src="/page.js"></script>';

for (const version of VERSIONS) {
  test(`${version}: two players and a spectator play in a room, through a reload`, async (t) => {
    const folder = newFolder();
    await script(version, "noughts", folder);
    // React's development build, in which StrictMode mounts each board twice.
    const define = { VERSION: `"${version}"`, "process.env.NODE_ENV": '"development"' };
    const code = await bundle(version, 'import "./page.jsx";', join(folder, "page"), {
      define,
      ignoreAnnotations: true,
    });
    const site = createServer((request, response) => {
      const isCode = request.url === "/page.js";
      response.setHeader("content-type", isCode ? "text/javascript" : "text/html");
      response.end(isCode ? readFileSync(code) : HTML);
    }).listen(0, "127.0.0.1");
    await once(site, "listening");
    const origin = `http://127.0.0.1:${site.address().port}`;
    t.after(() => site.close());
    const server = await serve(folder, "--cors-origin", origin);
    t.after(() => server.stop());
    const executablePath =
      process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim();
    const browser = await chromium.launch({ executablePath, args: ["--disable-gpu"] });
    t.after(() => browser.close());

    const page = await browser.newPage();
    page.setDefaultTimeout(120_000);
    const errors = [];
    page.on("pageerror", (error) => errors.push(error));
    const board = (name: string) => page.getByRole("region", { name, exact: true });
    const mark = (player: string, cell: number) =>
      board(player).getByRole("button").nth(cell).click();
    const shows = (name: string, text: string) => board(name).filter({ hasText: text }).waitFor();

    await page.goto(`${origin}/?server=${server.url}`);
    await mark("0", 0);
    await mark("1", 3);
    await shows("spectator", "0--1-----");
    await page.reload();
    await mark("0", 1);
    await mark("1", 4);
    await mark("0", 2);
    for (const name of ["0", "1", "spectator"]) {
      await shows(name, "Player 0 has won");
      assert.equal(await board(name).textContent(), "00011----Player 0 has won03142");
    }
    assert.deepEqual(errors, []);
  });
}
