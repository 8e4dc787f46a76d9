// A real server with some scripts, and one player who calls it over Connect.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";

export const BINARY = resolve(process.env.TIDELOG_BIN ?? "../../target/debug/tidelog");

export const newFolder = () => mkdtempSync(join(tmpdir(), "tidelog-rules-"));

/** Serves the scripts in the folder, which it removes when it stops. */
export async function serve(folder: string, ...flags: string[]) {
  flags.push("--listen", "127.0.0.1:0", "--database", join(folder, "tidelog.db"));
  const child = spawn(BINARY, ["serve", "--no-quotas", "--game", folder, ...flags], {
    stdio: ["ignore", "pipe", "inherit"],
    env: { ...process.env, RUST_LOG: "error" },
  });
  await once(child, "spawn");
  const exit = once(child, "exit");
  let address;
  for await (const line of createInterface(child.stdout)) {
    if ((address = /127\.0\.0\.1:\d+/.exec(line)?.[0])) break;
  }
  if (!address) throw new Error("the server did not start");
  const url = `http://${address}`;

  async function post(method: string, request: object, token?: string) {
    const response = await fetch(`${url}/tidelog.v1.${method}`, {
      method: "POST",
      headers: {
        "content-type": "application/json",
        ...(token && { authorization: `Bearer ${token}` }),
      },
      body: JSON.stringify(request),
    });
    const reply = await response.json();
    if (!response.ok) throw new Error(reply.message);
    return reply;
  }
  const signUp = async (name: string) => (await post("PlayerService/CreatePlayer", { name })).token;
  const own = await signUp("Ada");

  return {
    url,
    signUp,
    call: (method: string, request: object, token = own) =>
      post(`GameService/${method}`, request, token),
    async stop() {
      child.kill("SIGKILL");
      await exit;
      rmSync(folder, { recursive: true });
    },
  };
}

export type Server = Awaited<ReturnType<typeof serve>>;
