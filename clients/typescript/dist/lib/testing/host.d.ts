import type { Chance } from "./chance.js";
/** What the rules said. */
export interface Line {
    text: string;
    /** The seats that were told. Empty means everyone. */
    to: number[];
}
/** The chance that an event may draw from, and what it has drawn and said. */
export interface Log {
    chance: Chance;
    draws: number;
    lines: Line[];
}
/** Calls a part of the rules. */
export type Host = (part: string, given?: unknown[], log?: Log) => unknown;
/** The rules gave an answer that the server would not take. What they throw is passed on as it is. */
export declare class RulesFault extends Error {
    name: string;
    constructor(part: string, problem: string);
}
/** The rules say no. It is also a global, as on the server. */
export declare const Refusal: new (why: string) => Error;
/** JSON as the server writes it, which is with each object's keys in order. */
export declare function sortedJson(value: unknown): string;
/** It holds one state at a time, which the part "load" gives it. */
export declare function host(rules: unknown): Host;
