/** Gives a whole number below `n`. */
export type Chance = (n: number) => number;
export declare function chance(seed: bigint, purpose: string, occasion: number): Chance;
