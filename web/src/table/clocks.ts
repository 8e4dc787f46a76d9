// Clocks count down against the server's time, since this device's may be wrong.

import { durationMs, timestampMs } from "@bufbuild/protobuf/wkt";
import type { Game, Seat } from "../gen/tidelog/v1/game_pb";
import { redraw } from "../screen";
import { outage } from "../server/client";

/** How far the server's time is ahead of this device's. */
let skewMs = 0;
let ticker: ReturnType<typeof setInterval> | undefined;

/** Call it with each new position. */
export function setClocks({ serverTime }: Game): void {
  clearInterval(ticker);
  ticker = undefined;
  if (!serverTime) return; // No clock runs.
  skewMs = timestampMs(serverTime) - Date.now();
  ticker = setInterval(redraw, 500);
}

export function clock({ deadline, timeLeft }: Seat): string {
  // A server gives back the time for which it was down, so the clocks stand still meanwhile.
  const now = (outage.since || Date.now()) + skewMs;
  if (deadline && ticker) return minutes(timestampMs(deadline) - now);
  return timeLeft ? minutes(durationMs(timeLeft)) : "";
}

function minutes(ms: number): string {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
