import type { Random } from "../../rules.js";
import type { Action, Ctx, Game, Position, State } from "../types.js";
export declare const seatsOf: ({ numPlayers }: Ctx) => number[];
/** What came of an action: the state after it, or else why it is refused. */
export type Verdict = {
    after: State;
    refusal?: undefined;
} | {
    after?: undefined;
    refusal: string;
};
export declare class Referee {
    #private;
    readonly hasSecrets: boolean;
    constructor(game: Game);
    setUp(numPlayers: number, setupData: unknown, random: Random): Position;
    /** Each action gets a new seed, so none is kept, unless the game has fixed its own. */
    toKeep({ G, ctx, plugins }: State): Position;
    view(position: Position, seat: number | null): Position;
    activeSeats({ ctx }: Position): number[];
    /** False for a player whose stage has no moves, such as one in which they only wait. */
    hasMoves({ ctx }: Position, seat: number): boolean;
    /** The move's definition, for an action that is one. */
    moveOf({ ctx }: Position, { type, payload }: Action): object | null;
    /** Why an active player may not send this, whatever `G` holds. */
    objection(position: Position, action: Action): string | undefined;
    /** It draws from `random` only if the game uses chance, since such a move cannot be undone. */
    judge(position: Position, action: Action, random: Random): Verdict;
    /** The same with stand-ins for chance and the console. `undefined` if the game throws. */
    trial(position: Position, action: Action): (Verdict & {
        usesChance: boolean;
    }) | undefined;
    /** As boardgame.io's server decides it, but a game with secrets must allow it for each move. */
    canUndo(position: Position, action: Action): boolean;
}
