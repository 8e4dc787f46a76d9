import { Unreachable } from "../refused.js";
/** The server speaks at least this often on a watch. */
export declare const HEARTBEAT: {
    seconds: bigint;
};
/** Two missed heartbeats, and a little more. */
export declare const SILENCE_SECONDS = 8;
/** After such an error the request may have taken effect or not, and is sent again unchanged. */
export declare const isTransient: (error: unknown) => error is Error;
/** It is random, so that a restarted server's clients do not all come back at once. */
export declare function pauseMs(failures: number, error: Error): number;
export declare function unreachable(url: string, cause?: string | (Error & {
    code?: string;
})): Unreachable;
export declare const closedError: () => Error;
export declare function requestId(): string;
