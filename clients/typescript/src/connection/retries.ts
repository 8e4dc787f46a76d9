// When to try again, and after how long.

import { unreachableHint } from "#platform";
import { isRefused, Refused, Unreachable } from "../refused.js";

/** The server speaks at least this often on a watch. */
export const HEARTBEAT = { seconds: 3n };
/** Two missed heartbeats, and a little more. */
export const SILENCE_SECONDS = 8;

const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 3000;

/** After such an error the request may have taken effect or not, and is sent again unchanged. */
export const isTransient = (error: unknown): error is Error =>
  error instanceof Unreachable ||
  isRefused(error, "TRY_AGAIN") ||
  (isRefused(error, "LIMIT_REACHED") && "retry_after" in error.metadata);

/** It is random, so that a restarted server's clients do not all come back at once. */
export function pauseMs(failures: number, error: Error): number {
  const asked = error instanceof Refused ? Number(error.metadata.retry_after) || 0 : 0;
  const grown = Math.min(FIRST_PAUSE_MS * 2 ** failures, LONGEST_PAUSE_MS);
  return 1000 * asked + (grown * (1 + Math.random())) / 2;
}

export function unreachable(
  url: string,
  cause?: string | (Error & { code?: string }),
): Unreachable {
  // Node's error for a name with several addresses has only a code.
  const why = typeof cause === "string" ? cause : cause?.message || cause?.code;
  return new Unreachable(`cannot reach ${url}: ${why ?? unreachableHint()}`);
}

export const closedError = (): Error => new Error("the client is closed");

/** Not `crypto.randomUUID`, which a page served over plain HTTP lacks. */
let prefix: string | undefined;
let requests = 0;

export function requestId(): string {
  prefix ??= btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(9))));
  return prefix + (requests++).toString(36);
}
