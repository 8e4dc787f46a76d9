import type { Answer, Question, Socket } from "./connection/socket.js";
/** Calls a program's listener. What that throws is reported as uncaught, and stops nothing here. */
export declare function notify<T>(listener: (value: T) => void, value: T): void;
export declare abstract class Store<T> {
    #private;
    /** The same object until something changes, and then a new one. */
    readonly getSnapshot: () => T;
    /** Calls the listener now and after each change. Returns the function that stops that. */
    readonly subscribe: (listener: (value: T) => void) => (() => void);
    /** Made only when somebody looks. */
    protected abstract snapshot(): T;
    protected invalidate(): void;
    protected changed(): void;
}
export interface Liveness {
    /** False while the rest may be out of date. */
    connected: boolean;
    /** Why the watch has ended early, such as a `Refused` with GAME_NOT_FOUND. */
    error?: Error;
}
/** A store that a watch on the socket keeps current. */
export declare abstract class Watch<T> extends Store<T & Liveness> {
    #private;
    constructor(socket: Socket);
    /** Stops watching. */
    close(): void;
    /** The first value, from now on, that passes the test. It fails if the watch ends without one. */
    until(test: (value: T & Liveness) => boolean): Promise<T & Liveness>;
    /** Yields the value now and after each change, until the end. A slow loop skips to the latest. */
    [Symbol.asyncIterator](): AsyncGenerator<T & Liveness>;
    protected abstract ask(): Question;
    protected abstract hear(answer: Answer): void;
    protected get hasEnded(): boolean;
    protected get liveness(): Liveness;
    protected begin(): void;
    /** Asks again, in place of the watch that is open. */
    protected restart(): void;
    protected end(error?: Error): void;
    protected nextChange(): Promise<void>;
    protected changed(): void;
}
