// Stands between the browser and the server, like a network that can fail.

import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";

/** The browser's connections whose latest request is `WatchGame`, each with its other half. */
const watching = new Map<Socket, Socket>();
let serverPort = 0;

const relay = createServer({ noDelay: true }, (browser) => {
  const server = connect({ port: serverPort, host: "127.0.0.1", noDelay: true });
  browser.pipe(server).pipe(browser);
  browser.on("data", (bytes) => {
    const call = /^POST \S+\/(\w+) /.exec(bytes.toString("latin1"))?.[1];
    if (call === "WatchGame") watching.set(browser, server);
    else if (call) watching.delete(browser);
  });
  server.on("error", () => browser.destroy());
  browser.on("error", () => {});
  browser.on("close", () => {
    watching.delete(browser);
    server.destroy();
  });
});
await once(relay.listen(0, "127.0.0.1").unref(), "listening");

/** Where the page finds the server, from one start to the next. */
export const RELAY_URL = `http://127.0.0.1:${(relay.address() as AddressInfo).port}`;

export function relayTo(port: number): void {
  serverPort = port;
}

/** Stops the bytes of the open game streams, and closes nothing. */
export function stallStreams(): void {
  for (const [browser, server] of watching) server.unpipe(browser);
}

export const openStreams = (): number => watching.size;
