import { Client, type ClientOptions } from "./client.js";
import { isTransient, unreachable } from "./connection/retries.js";
import { Refused, Unreachable } from "./refused.js";

export interface ConnectOptions extends ClientOptions {
  /** Who to play as. With no name, token or remembered profile, the client is a spectator. */
  name?: string;
  /** A sign-in code from another device, in place of a name. It works once. */
  code?: string;
  /** How long to try before failing with `Unreachable`. Default: 10. */
  timeoutSeconds?: number;
}

/** Signs in and connects. From then on the client reconnects by itself, until it is closed. */
export async function connect(url: string, options: ConnectOptions = {}): Promise<Client> {
  const { name, code, timeoutSeconds = 10, ...rest } = options;
  if (name !== undefined && code !== undefined)
    throw new TypeError("give a name or a code, not both");
  const client = new Client(url, rest);
  let isLate = false;
  let cause: Error | undefined;
  const giveUp = () => {
    [isLate, cause] = [true, client.getSnapshot().error];
    client.close();
  };
  const timer = setTimeout(giveUp, Math.min(1000 * timeoutSeconds, 2 ** 31 - 1));
  let stop: (() => void) | undefined;
  try {
    await (code === undefined ? client.signIn(name) : client.signInWithCode(code));
    await new Promise<void>((resolve, reject) => {
      stop = client.subscribe(({ connected, error }) => {
        if (connected) resolve();
        else if (isLate || (error instanceof Refused && !isTransient(error))) reject(error!);
      });
    });
    return client;
  } catch (error) {
    client.close();
    if (!isLate) throw error;
    throw cause instanceof Unreachable
      ? cause
      : unreachable(client.url, cause?.message ?? "it does not answer");
  } finally {
    clearTimeout(timer);
    stop?.();
  }
}
