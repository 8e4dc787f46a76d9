import type { JsonValue } from "@bufbuild/protobuf";
import { type ClientOptions } from "../../client.js";
import type { Action, ProcessedGame, State } from "../types.js";
export interface TransportOptions extends Pick<ClientOptions, "storage"> {
    /** Such as "http://127.0.0.1:50051". */
    server: string;
    /** What a player without `credentials` is called. Default: "Player 0" and so on. */
    name?: string;
    /** The game's name on the server, if `fromBoardgameIO` was given another. */
    game?: string;
    /** For a game that is created for a room. */
    setupData?: JsonValue;
    /** Gets each refused move, and why a game cannot be joined. Default: `console.error`. */
    onError?: (error: Error) => void;
}
export interface Seating {
    matchID: string;
    playerID?: string | null;
    credentials?: string | null;
    numPlayers?: number;
}
interface Board {
    show(info: object): void;
    showConnection(isConnected: boolean): void;
    report(error: Error): void;
}
export declare class Session {
    #private;
    constructor(rules: ProcessedGame, seating: Seating, options: TransportOptions, board: Board);
    close(): void;
    /** `before` is the board's state, before its own guess at what the action does. */
    send(before: State, action: Action): void;
    /** Gives the board the server's position, unless it has it, or waits for an answer. */
    show(): void;
}
export {};
