export { fromBoardgameIO, type BoardgameOptions } from "./rules/index.js";
export type { Result } from "./rules/result.js";
export type { BoardgameMove, BoardgameView } from "./types.js";
export { TidelogTransport } from "./transport/index.js";
export type { TransportOptions } from "./transport/session.js";
