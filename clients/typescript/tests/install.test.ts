// Installs the package as a user would, outside the checkout, and plays with it.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { ROOT } from "./support/server.js";
import { PATIENT, stage } from "./support/stage.js";

const PACKAGE = join(ROOT, "clients/typescript");
const { server } = stage();
const scratch = () => mkdtempSync(join(server.folder, "project-"));

async function run(cwd: string, command: string, ...args: string[]) {
  const env = { ...process.env, TIDELOG_STATE_DIR: cwd };
  return (await promisify(execFile)(command, args, { cwd, env })).stdout;
}

const program = () => `
  import { connect, type GameRules, Refused } from "tidelog";
  const name: GameRules<object, number>["name"] = "connect-four";
  const client = await connect("${server.url}", { name: "Ada", timeoutSeconds: 300 });
  const match = await client.create<{ discs: number }, number>(name, { seats: ["me", "me"] });
  await match.move(4);
  const reason = await match.move(9).catch((error) => error instanceof Refused && error.reason);
  const { game } = await client.games.getGame({ gameId: match.id });
  // @ts-expect-error The types must be more than \`any\`.
  game?.nothing;
  console.log(match.getSnapshot().view?.discs, reason);
  client.close();`;

async function installAndPlay(source: string) {
  const project = scratch();
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  writeFileSync(join(project, "play.ts"), program());
  await run(project, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", source);
  await run(project, join(PACKAGE, "node_modules/.bin/tsc"), "--module", "nodenext", "play.ts");
  assert.equal(await run(project, process.execPath, "play.js"), "1 ILLEGAL_MOVE\n");
  return project;
}

test("it installs from a packed file, and the README's program plays a game", PATIENT, async () => {
  const folder = scratch();
  await run(PACKAGE, "npm", "pack", "--pack-destination", folder);
  const project = await installAndPlay(join(folder, readdirSync(folder)[0]!));
  const [, first] = /```ts\n(.*?)```/s.exec(readFileSync(join(PACKAGE, "README.md"), "utf8"))!;
  writeFileSync(join(project, "play.mjs"), first!.replace("http://127.0.0.1:50051", server.url));
  assert.match(await run(project, process.execPath, "play.mjs"), /wins|draw|share/);
});

test("it installs from a git URL", PATIENT, async () => {
  const repository = scratch();
  const files = await run(ROOT, "git", "ls-files", "-z", "package.json", "clients/typescript");
  for (const file of files.split("\0").filter(Boolean)) {
    cpSync(join(ROOT, file), join(repository, file));
  }
  const author = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
  for (const args of [
    ["init"],
    ["add", "."],
    [...author, "commit", "--no-gpg-sign", "-m", "All"],
  ]) {
    await run(repository, "git", ...args);
  }
  await installAndPlay(`git+${pathToFileURL(repository).href}`);
});
