// A TCP proxy that cuts or silences connections, after any byte in either direction.

import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";

/** Whole numbers below a bound, from a seed. */
export const seeded = (seed: number) => (bound: number) => {
  seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
  const mixed = Math.imul(seed ^ (seed >>> 15), 0x2c1b3c6d) >>> 0;
  return Math.floor((mixed / 2 ** 32) * bound);
};

export interface Fault {
  kind: "cut" | "silence";
  /** Counted over all connections, from the fault before. */
  afterBytes: number;
}

export class Proxy {
  url = "";
  /** Those still to come. Each strikes the connection that carries its byte. */
  faults: Fault[] = [];
  /** New connections are cut at once. */
  isDown = false;
  /** What the server sends is lost, on the connections that are open. */
  readonly #deaf = new WeakSet<Socket>();
  readonly #silent = new WeakSet<Socket>();
  readonly #sockets = new Set<Socket>();
  readonly #listener = createServer({ noDelay: true }, (socket) => this.#relay(socket));

  constructor(private readonly server: { port: number }) {}

  async start() {
    await once(this.#listener.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${(this.#listener.address() as AddressInfo).port}`;
    return this;
  }

  cut() {
    for (const socket of this.#sockets) socket.destroy();
  }

  silence() {
    for (const socket of this.#sockets) this.#silent.add(socket);
  }

  loseReplies() {
    for (const socket of this.#sockets) this.#deaf.add(socket);
  }

  /** Resolves once the server has sent something, and that is passed on. */
  async nextReply() {
    await once(this.#listener, "reply");
  }

  close() {
    this.#listener.close();
    this.cut();
  }

  #relay(near: Socket) {
    if (this.isDown || !this.server.port) return void near.resetAndDestroy();
    const far = connect({ port: this.server.port, host: "127.0.0.1", noDelay: true });
    for (const [from, to] of [
      [near, far],
      [far, near],
    ] as const) {
      this.#sockets.add(from);
      from.on("error", () => {});
      from.on("close", () => {
        this.#sockets.delete(from);
        if (!this.#silent.has(from)) to.end();
      });
      from.on("data", (bytes) => {
        if (this.#silent.has(from) || (from === far && this.#deaf.has(far))) return;
        const fault = this.faults[0];
        to.write(bytes.subarray(0, fault?.afterBytes));
        if (from === far) this.#listener.emit("reply");
        if (!fault || (fault.afterBytes -= bytes.length) > 0) return;
        this.faults.shift();
        this.#silent.add(near).add(far);
        if (fault.kind === "cut") for (const socket of [near, far]) socket.destroySoon();
      });
    }
  }
}
