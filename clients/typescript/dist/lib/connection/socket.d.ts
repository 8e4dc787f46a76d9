import { type MessageInitShape } from "@bufbuild/protobuf";
import { PlayRequestSchema, type PlayResponse } from "../messages.js";
export type Question = NonNullable<MessageInitShape<typeof PlayRequestSchema>["kind"]>;
export type Answer = PlayResponse["kind"];
/** A watch or a move. */
export interface Exchange {
    /** Called for each attempt, so that a watch can say where to resume. */
    ask(): Question;
    hear(answer: Answer): void;
    /** Nothing more will come. */
    end(error?: Error): void;
    connectionChanged?(): void;
    /** If it is set, this takes the request over from a socket that could not read some request. */
    sendAlone?(): void;
}
export declare class Socket {
    #private;
    isConnected: boolean;
    /** Why it is not connected. */
    error?: Error;
    constructor(url: string, token: () => Promise<string | undefined>, onChange: () => void);
    /** Connects, unless it is at that already. */
    start(): void;
    /** Goes on with another token, since a connection keeps the one that it began with. */
    restart(): void;
    close(): void;
    /** Returns the tag for `unwatch`. */
    open(exchange: Exchange): number;
    unwatch(tag: number): void;
}
