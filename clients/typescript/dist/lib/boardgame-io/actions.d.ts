import type { Action, BoardgameMove } from "./types.js";
export declare const tidelogName: (name?: string) => string;
/** `undefined` for whatever else a client may send. */
export declare function toAction(move: unknown, playerID: string): Action | undefined;
/** Takes an action, or an item of `ai.enumerate`. */
export declare function toMove(given: object): BoardgameMove;
/** As in `place(3, "red")` or `events.endTurn()`. Without arguments, only the name. */
export declare function describe({ type, payload }: Action): string;
export declare function parse(text: string): BoardgameMove;
