type PlayerID = string | number;
export interface Result {
    winner?: PlayerID | PlayerID[];
    winners?: PlayerID[];
    loser?: PlayerID | PlayerID[];
    draw?: boolean;
    /** By player. Without a winner, the highest wins. */
    scores?: Record<PlayerID, number> | number[];
    /** One score for all players. */
    score?: number;
}
export declare function readResult(gameover: unknown, seats: number[]): {
    winners: number[];
    scores: number[];
};
export {};
