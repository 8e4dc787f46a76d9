import { type JsonValue, type MessageInitShape } from "@bufbuild/protobuf";
import { type Event, type Game, MoveSchema } from "./messages.js";
/** A built-in game's move: text such as "B7", or the fields of the `Move` message. */
export type BuiltInMove = string | MessageInitShape<typeof MoveSchema>;
/** The `Game` message, and what a front-end would work out from it. */
export interface Position<View = JsonValue, Move = JsonValue> extends Game {
    /** The seats that this player holds. */
    mySeats: number[];
    /** The first of them that is to move, else the first. A spectator has none. */
    seat?: number;
    /** The game waits for this player. */
    myTurn: boolean;
    over: boolean;
    /** A custom game as `seat` sees it, once it has started. */
    view?: View;
    /** The legal moves of `seat` in a custom game. */
    moves: Move[];
    /** The whole state of a custom game with secrets, once it is over. */
    revealed?: JsonValue;
}
/** One event of a game. */
export interface Step<View = JsonValue, Move = JsonValue> {
    event: Event;
    /** The event in an English sentence. */
    text: string;
    /** The position after it. */
    game?: Position<View, Move>;
    /** A custom game's move, unless it is secret, and what its rules announced. */
    move?: Move;
    announcement?: JsonValue;
}
export declare const isGameId: (text: string) => boolean;
export declare function seatsOf(game: Game, playerId?: string): number[];
export declare const seatToPlay: (game: Game, mySeats: number[]) => number | undefined;
/** For a game from any call, such as `listGames` or `replayGame`. */
export declare function position<View = JsonValue, Move = JsonValue>(game: Game, playerId?: string): Position<View, Move>;
export declare function step<View, Move>(event: Event, text: string, game?: Position<View, Move>): Step<View, Move>;
export declare function toMove(game: Game, move: unknown): MessageInitShape<typeof MoveSchema>;
