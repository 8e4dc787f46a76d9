import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import WebSocket from "ws";
import type { TokenStorage, Wire, WireListener } from "./browser.js";

/** A file for each token, which only the user can read, in the folder that the terminal uses. */
export function defaultStorage(): TokenStorage {
  const { TIDELOG_STATE_DIR, XDG_STATE_HOME, LOCALAPPDATA } = process.env;
  const state = XDG_STATE_HOME || LOCALAPPDATA || join(homedir(), ".local", "state");
  const folder = join(TIDELOG_STATE_DIR || join(state, "tidelog"), "node");
  const file = (key: string) => join(folder, createHash("sha256").update(key).digest("hex"));
  return {
    getItem: (key) => (existsSync(file(key)) ? readFileSync(file(key), "utf8").trim() : null),
    setItem(key, value) {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      const draft = `${file(key)}.${process.pid}`;
      writeFileSync(draft, value, { mode: 0o600, flush: true });
      renameSync(draft, file(key));
    },
    removeItem: (key) => rmSync(file(key), { force: true }),
  };
}

export function openWire(url: string, protocol: string, listener: WireListener): Wire {
  const socket = new WebSocket(url, protocol, { perMessageDeflate: false });
  let cause: Error | undefined;
  socket.on("open", () => listener.opened());
  socket.on("message", (data) => listener.received(data as Buffer));
  socket.on("error", (error) => (cause = error));
  socket.on("close", () => listener.closed(cause));
  // A closing handshake with a silent server would keep the process alive for 30 s.
  return { send: (bytes) => socket.send(bytes), close: () => socket.terminate() };
}

export const unreachableHint = (): string => "the connection was closed";
