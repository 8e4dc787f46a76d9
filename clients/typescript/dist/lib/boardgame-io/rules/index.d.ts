import type { Game as Rules } from "../../rules.js";
import type { BoardgameMove, BoardgameView, Game } from "../types.js";
import { type Result } from "./result.js";
export interface BoardgameOptions<G = unknown> {
    /** Default: the game's name, in small letters and with "-" for what a name cannot hold. */
    name?: string;
    /** The fewest and the most. Default: `minPlayers` and `maxPlayers`, or with neither, two. */
    seats?: [number, number];
    /** For a game that is created with no options. */
    setupData?: unknown;
    /** Reads a `ctx.gameover` of the game's own form. */
    result?: (gameover: any, G: G) => Result;
    /** A list of `ai.enumerate` up to this long has its invalid moves taken out. Default: 100. */
    tryMoves?: number;
}
export interface BoardgameState<G = unknown> extends BoardgameView<G> {
    /** Set in a bot's search: before its first move, and after it. */
    search?: "root" | "playout";
}
/** The result is a script's default export. Spread it to add parts, such as `svg`. */
export declare function fromBoardgameIO<G>(game: Game<G>, options?: BoardgameOptions<G>): Rules<BoardgameState<G>, BoardgameMove, BoardgameView<G>>;
