import type { About } from "./checked.js";
export interface Outcome {
    /** The seats that rank first, or none where nobody won. */
    winners: number[];
    /** By seat, from 1. Tied seats share a rank. */
    ranks: number[];
}
export interface Ending {
    scores: number[];
    /** As the rules name them, if they do. */
    winners?: number[];
    teams: number[][];
    /** The seats that have left, in that order. */
    departed: number[];
}
export declare function outcome(about: About, { scores, winners, teams, departed }: Ending): Outcome;
