/** Where tokens are kept. `localStorage` and `sessionStorage` fit. */
export interface TokenStorage {
    getItem(key: string): string | null;
    setItem(key: string, value: string): void;
    removeItem(key: string): void;
}
export interface Wire {
    send(bytes: Uint8Array<ArrayBuffer>): void;
    close(): void;
}
export interface WireListener {
    opened(): void;
    received(bytes: Uint8Array): void;
    closed(cause?: Error): void;
}
export declare const defaultStorage: () => TokenStorage;
export declare function openWire(url: string, protocol: string, listener: WireListener): Wire;
/** A browser does not tell a page which of the two it is. */
export declare const unreachableHint: () => string;
