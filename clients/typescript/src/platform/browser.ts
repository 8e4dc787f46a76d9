// What differs between browsers and Node. `imports` in package.json picks one of the two files.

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

export const defaultStorage = (): TokenStorage => localStorage;

export function openWire(url: string, protocol: string, listener: WireListener): Wire {
  const socket = new WebSocket(url, protocol);
  socket.binaryType = "arraybuffer";
  socket.onopen = () => listener.opened();
  socket.onmessage = ({ data }) => listener.received(new Uint8Array(data as ArrayBuffer));
  socket.onclose = () => listener.closed();
  return socket;
}

/** A browser does not tell a page which of the two it is. */
export const unreachableHint = (): string =>
  `it is down, or was started without --cors-origin ${location.origin}`;
