import type { ErrorReason } from "./messages.js";
/** Such as "ILLEGAL_MOVE" or "NOT_YOUR_TURN". docs/api.md says what to do about each. */
export type Reason = keyof typeof ErrorReason;
/** The server said no, and nothing has changed. The message is for people. */
export declare class Refused extends Error {
    readonly reason: Reason;
    readonly metadata: Record<string, string>;
    readonly name = "Refused";
    constructor(reason: Reason, message: string, metadata?: Record<string, string>);
}
export declare const isRefused: (error: unknown, reason: Reason) => error is Refused;
/** The server could not be reached in time. The message says why. */
export declare class Unreachable extends Error {
    readonly name = "Unreachable";
}
