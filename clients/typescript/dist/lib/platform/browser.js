// What differs between browsers and Node. `imports` in package.json picks one of the two files.
export const defaultStorage = () => localStorage;
export function openWire(url, protocol, listener) {
    const socket = new WebSocket(url, protocol);
    socket.binaryType = "arraybuffer";
    socket.onopen = () => listener.opened();
    socket.onmessage = ({ data }) => listener.received(new Uint8Array(data));
    socket.onclose = () => listener.closed();
    return socket;
}
/** A browser does not tell a page which of the two it is. */
export const unreachableHint = () => `it is down, or was started without --cors-origin ${location.origin}`;
