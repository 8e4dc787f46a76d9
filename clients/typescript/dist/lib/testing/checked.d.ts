import type { Option, Phase } from "../rules.js";
import { type Host, type Log } from "./host.js";
/** What host.js finds in the rules. */
export interface About {
    name: string;
    seats: [number, number];
    open: boolean;
    has: Record<string, boolean>;
    options: Record<string, Option> | null;
    cooperative: boolean;
}
/** The end of a sentence that begins with the value's name, if it is too large. */
export declare function excess(value: unknown, bytes: number): string | undefined;
export declare function within<T>(part: string, what: string, value: T, bytes: number): T;
export declare class CheckedRules {
    #private;
    readonly call: Host;
    readonly about: About;
    readonly seats: number[];
    constructor(rules: unknown, count: number | undefined);
    /** The state as this part has left it. */
    stateAfter(part: string): unknown;
    checkLog(part: string, { draws, lines }: Log): void;
    /** In order, and `undefined` if the game lacks the part. */
    seatsFrom(part: "toMove" | "mayMove" | "eliminated" | "winners"): number[] | undefined;
    teams(): number[][];
    phase(): Phase | null;
    scores(): number[];
    /** `undefined` if the game does not list its moves. It may list only `chosen`, if that is legal. */
    moves(seat: number, chosen?: unknown): unknown[] | undefined;
    view(seat: number | null): unknown;
    text(move: unknown): string;
    picture(part: "draw" | "svg", seat: number | null): string;
}
