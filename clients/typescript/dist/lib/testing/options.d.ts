import type { Option } from "../rules.js";
type Schema = Pick<Option, "default"> & {
    type?: string;
    enum?: unknown[];
    minimum?: number;
    maximum?: number;
};
/** The `given` options, with the defaults of the others. A game without schemas takes any. */
export declare function completeOptions(schemas: Record<string, Schema> | null, given: object): object;
export {};
