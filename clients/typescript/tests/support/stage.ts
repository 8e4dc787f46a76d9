// A server for a file's tests, and clients and proxies that are closed after each.

import { after, afterEach, before } from "node:test";
import { type Client, connect, type ConnectOptions, type Store } from "tidelog";
import { Proxy } from "./proxy.js";
import { Server } from "./server.js";

/** Only so that a test which hangs says so. */
export const PATIENT = { timeout: 300_000 };

export function stage(flags: string[] = []) {
  const server = new Server(flags);
  const open: { close(): void }[] = [];
  const keep = <T extends { close(): void }>(thing: T) => (open.push(thing), thing);
  before(() => server.start());
  afterEach(() => open.splice(0).forEach((thing) => thing.close()));
  after(() => server.remove());
  return {
    server,
    keep,
    proxy: async () => keep(await new Proxy(server).start()),
    player: async (name?: string, at: { url: string } = server, options: ConnectOptions = {}) =>
      keep(await connect(at.url, { name, storage: null, timeoutSeconds: 300, ...options })),
  };
}

export function memory() {
  const items = new Map<string, string>();
  return {
    items,
    getItem: (key: string) => items.get(key) ?? null,
    setItem: (key: string, value: string) => void items.set(key, value),
    removeItem: (key: string) => void items.delete(key),
  };
}

/** Like a watch's `until`, for any store, and also for a value that holds an error. */
export const reaches = <T>(store: Store<T>, test: (value: T) => unknown) =>
  new Promise<T>((resolve) => store.subscribe((value) => test(value) && resolve(value)));

export async function logOf(client: Client, gameId: string) {
  const events = [];
  for await (const { event } of client.games.replayGame({ gameId, eventsOnly: true })) {
    events.push(event!);
  }
  return events;
}
