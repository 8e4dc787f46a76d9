// Keeps a stream going through restarts, dead connections and spells in the background.

import type { CallOptions } from "@connectrpc/connect";
import { endOutage, waitOut } from "./client";
import { onPlayerChange } from "./player";
import { mayStream, onMayStreamChange } from "./tabs";

/** Ask for it on every stream that waits for news. */
export const heartbeat = { seconds: 3n };
/** Two missed heartbeats, and a little more. */
const DEAD_MS = 8000;
/** A tab that may not stream looks in now and then, and leaves as soon as the news stops. */
const GLANCE_MS = 500;
const REST_MS = 4000;

/** Calls `open` as often as it takes to reach the stream's end. `open` says where to resume. */
export async function* follow<T>(open: (call: CallOptions) => AsyncIterable<T>): AsyncGenerator<T> {
  for (;;) {
    const line = new AbortController();
    const { signal } = line;
    const hangUp = () => line.abort("on purpose");
    let timer = setTimeout(() => line.abort(), DEAD_MS);
    const heard = () => {
      endOutage();
      clearTimeout(timer);
      timer = mayStream() ? setTimeout(() => line.abort(), DEAD_MS) : setTimeout(hangUp, GLANCE_MS);
    };
    onMayStreamChange(hangUp, { signal });
    // A stream keeps the token that it began with, and a spectator's gets no secrets.
    onPlayerChange(hangUp, { signal });
    try {
      for await (const message of open({ signal, onHeader: heard })) {
        heard();
        yield message;
      }
      signal.throwIfAborted();
      return;
    } catch (error) {
      if (signal.reason !== "on purpose") await waitOut(error);
    } finally {
      clearTimeout(timer);
      hangUp();
    }
    if (!mayStream()) await rest();
  }
}

async function rest(): Promise<void> {
  const over = new AbortController();
  await new Promise<void>((wake) => {
    setTimeout(wake, REST_MS);
    onMayStreamChange(wake, { signal: over.signal });
  });
  over.abort();
}
