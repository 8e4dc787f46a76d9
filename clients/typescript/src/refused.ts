import type { ErrorReason } from "./messages.js";

/** Such as "ILLEGAL_MOVE" or "NOT_YOUR_TURN". docs/api.md says what to do about each. */
export type Reason = keyof typeof ErrorReason;

/** The server said no, and nothing has changed. The message is for people. */
export class Refused extends Error {
  override readonly name = "Refused";

  constructor(
    readonly reason: Reason,
    message: string,
    readonly metadata: Record<string, string> = {},
  ) {
    super(message);
  }
}

export const isRefused = (error: unknown, reason: Reason): error is Refused =>
  error instanceof Refused && error.reason === reason;

/** The server could not be reached in time. The message says why. */
export class Unreachable extends Error {
  override readonly name = "Unreachable";
}
