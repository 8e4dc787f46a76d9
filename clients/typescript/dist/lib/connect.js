import { Client } from "./client.js";
import { isTransient, unreachable } from "./connection/retries.js";
import { Refused, Unreachable } from "./refused.js";
/** Signs in and connects. From then on the client reconnects by itself, until it is closed. */
export async function connect(url, options = {}) {
    const { name, code, timeoutSeconds = 10, ...rest } = options;
    if (name !== undefined && code !== undefined)
        throw new TypeError("give a name or a code, not both");
    const client = new Client(url, rest);
    let isLate = false;
    let cause;
    const giveUp = () => {
        [isLate, cause] = [true, client.getSnapshot().error];
        client.close();
    };
    const timer = setTimeout(giveUp, Math.min(1000 * timeoutSeconds, 2 ** 31 - 1));
    let stop;
    try {
        await (code === undefined ? client.signIn(name) : client.signInWithCode(code));
        await new Promise((resolve, reject) => {
            stop = client.subscribe(({ connected, error }) => {
                if (connected)
                    resolve();
                else if (isLate || (error instanceof Refused && !isTransient(error)))
                    reject(error);
            });
        });
        return client;
    }
    catch (error) {
        client.close();
        if (!isLate)
            throw error;
        throw cause instanceof Unreachable
            ? cause
            : unreachable(client.url, cause?.message ?? "it does not answer");
    }
    finally {
        clearTimeout(timer);
        stop?.();
    }
}
