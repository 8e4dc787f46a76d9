import type { Game, Phase } from "../rules.js";
import { type Line } from "./host.js";
import { type Outcome } from "./outcome.js";
export interface StartOptions<State> {
    /** How many seats there are. Default: the fewest. */
    seats?: number;
    /** The seat to start. Default: 0. */
    first?: number;
    /** Fixes all chance, as `CreateGame`'s `seed` does. Default: 0. */
    seed?: number | bigint;
    options?: Record<string, unknown>;
    /** The state to start from, in place of calling `setup`. */
    state?: State;
}
/** The set-up, a move, a timeout or a departure. */
export interface GameEvent<Move> {
    /** Who moved, and how. */
    seat?: number;
    move?: Move;
    /** What `play` told everyone. */
    announcement: unknown;
    lines: Line[];
}
/** Starts a game. The same seed, first seat and moves give the same game as on a server. */
export declare function start<State, Move, View = State>(rules: Game<State, Move, View>, options?: StartOptions<NoInfer<State>>): TestGame<State, Move, View>;
/** A call that throws changes nothing. A `Refusal` is what a player would be told. */
export declare class TestGame<State, Move, View = State> {
    #private;
    /** All that has happened, from the set-up on. */
    readonly events: GameEvent<Move>[];
    constructor(rules: Game<State, Move, View>, given: StartOptions<State>);
    /** A copy of the true state, with all its secrets. */
    get state(): State;
    get toMove(): number[];
    get mayMove(): number[];
    get eliminated(): number[];
    get phase(): Phase | null;
    get scores(): number[];
    get isOver(): boolean;
    /** `undefined` until the game is over. */
    get outcome(): Outcome | undefined;
    /** All that the seat, or with `null` a spectator, is shown. */
    view(seat: number | null): View;
    /** What the rules' `draw` makes of that view. */
    draw(seat: number | null): string;
    /** What the rules' `svg` makes of that view. */
    svg(seat: number | null): string;
    /** The seat's legal moves, which are none unless it is to move or may move. */
    moves(seat: number): Move[];
    play(seat: number, move: Move): GameEvent<Move>;
    /** Makes the move that the server's random bot would. Default: for the first seat to move. */
    playRandom(seat?: number | undefined): GameEvent<Move>;
    /** Lets the phase's `seconds` run out. */
    timeOut(): GameEvent<Move>;
    /** The seat leaves, as it also does when its clock runs out. */
    resign(seat: number): void;
    /** Takes back the seat's last move, as `UndoMove` does. */
    undo(seat: number): void;
}
