import type { TokenStorage, Wire, WireListener } from "./browser.js";
/** A file for each token, which only the user can read, in the folder that the terminal uses. */
export declare function defaultStorage(): TokenStorage;
export declare function openWire(url: string, protocol: string, listener: WireListener): Wire;
export declare const unreachableHint: () => string;
