// The real server, on a database of its own.

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../../..", import.meta.url));
export const BINARY = resolve(process.env.TIDELOG_BIN ?? join(ROOT, "target/debug/tidelog"));
const GAMES = [
  "examples/games/connect-four.js",
  "examples/games/crazy-eights.js",
  "clients/typescript/tests/support/notes.js",
].map((game) => join(ROOT, game));

export const newFolder = () => mkdtempSync(join(tmpdir(), "tidelog-"));

export class Server {
  /** It is another after each start. A proxy in front keeps one address. */
  port = 0;
  #process?: ChildProcess;

  constructor(
    private readonly flags: string[] = [],
    private readonly games = GAMES,
    readonly folder = newFolder(),
  ) {}

  get url() {
    return `http://127.0.0.1:${this.port}`;
  }

  async start() {
    const games = this.games.flatMap((game) => ["--game", game]);
    const child = spawn(BINARY, ["serve", "--listen", "127.0.0.1:0", ...games, ...this.flags], {
      cwd: this.folder,
      env: { ...process.env, RUST_LOG: "error" },
      stdio: ["ignore", "pipe", "inherit"],
    });
    this.#process = child;
    await once(child, "spawn");
    for await (const line of createInterface(child.stdout)) {
      this.port = Number(/:(\d+)/.exec(line)![1]);
      return this;
    }
    throw new Error("the server did not start");
  }

  async kill(signal: NodeJS.Signals = "SIGKILL") {
    const child = this.#process;
    [this.#process, this.port] = [undefined, 0];
    if (child?.kill(signal)) await once(child, "exit");
  }

  async remove() {
    await this.kill();
    rmSync(this.folder, { recursive: true });
  }
}
