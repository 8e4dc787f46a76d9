// Stands before the server, like a network that can fail. It keeps its port when the server restarts.

import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";

export class Relay {
  port = 0;
  serverPort = 0;
  private state: "up" | "down" | "slow" = "up";
  private readonly sockets = new Set<Socket>();
  private readonly silent = new WeakSet<Socket>();

  async listen(): Promise<this> {
    const listener = createServer({ noDelay: true }, (socket) => this.relay(socket));
    await once(listener.listen(0, "127.0.0.1").unref(), "listening");
    this.port = (listener.address() as AddressInfo).port;
    return this;
  }

  /** Ends every connection, and takes no new one. */
  cut(): void {
    this.state = "down";
    for (const socket of this.sockets) socket.destroy();
  }

  /** Loses all that the open connections carry from now on, and closes nothing. */
  silence(): void {
    for (const socket of this.sockets) this.silent.add(socket);
  }

  /** Keeps all bytes back until `mend`. */
  hold(): void {
    this.state = "slow";
    for (const socket of this.sockets) socket.pause();
  }

  mend(): void {
    this.state = "up";
    for (const socket of this.sockets) socket.resume();
  }

  private relay(near: Socket): void {
    if (this.state === "down") return void near.resetAndDestroy();
    const far = connect({ port: this.serverPort, host: "127.0.0.1", noDelay: true });
    for (const [from, to] of [
      [near, far],
      [far, near],
    ] as const) {
      this.sockets.add(from);
      from.on("data", (bytes) => this.silent.has(from) || to.write(bytes));
      from.on("error", () => {});
      from.on("close", () => {
        this.sockets.delete(from);
        to.destroySoon();
      });
      if (this.state === "slow") from.pause();
    }
  }
}
