import type { Step } from "../../position.js";
import type { BoardgameMove, BoardgameView, LogEntry } from "../types.js";
export declare class History {
    #private;
    /** The last event that it has had. */
    sequence: number;
    /** The set-up's event, and this seat's last move or undo. */
    opening?: number;
    lastOwn: number;
    stateID: number;
    log: LogEntry[];
    /** This seat's moves that were undone, while nothing else has happened. The next is last. */
    undone: BoardgameMove[];
    isRedoing: boolean;
    constructor(seat?: number);
    add({ event, move, announcement }: Step<BoardgameView, BoardgameMove>): void;
}
