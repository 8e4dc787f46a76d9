import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { BINARY, folderFor, listening, visit } from "./stage.mjs";

test("a new project installs, passes its test and its checks, and its page plays a game", async (t) => {
  // Under this variable, the project's own test runner would run nothing.
  const env = { ...process.env, NODE_TEST_CONTEXT: undefined };
  const run = (cwd, command, ...words) => execFileSync(command, words, { cwd, env }).toString();
  const folder = folderFor(t);
  run(folder, BINARY, "new", "stones", "--typescript");
  const project = join(folder, "stones");
  run(project, "npm", "install", "--no-audit", "--no-fund");
  assert.match(run(project, "npm", "test"), /pass 2\b/);
  run(project, "node_modules/.bin/tsc");
  assert.doesNotMatch(run(project, BINARY, "check", "game.ts", "--games", "30"), /warning/);

  const flags = ["--game", "game.ts", "--static", "public"];
  const page = await visit(t, await listening(t, project, "serve", ...flags));
  await page.getByRole("button", { name: "Play a bot" }).click();
  const take = page.getByRole("button", { name: "Take 1" });
  const end = page.getByRole("status").filter({ hasText: /wins\.$/ });
  for (;;) {
    await take.or(end).waitFor();
    if (await end.isVisible()) break;
    await take.click();
  }
  assert.equal(await page.locator("#stones").textContent(), "");
});
