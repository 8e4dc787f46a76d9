export { fromBoardgameIO, type BoardgameOptions } from "./rules/index.js";
export type { Result } from "./rules/result.js";
export type { BoardgameMove, BoardgameView } from "./types.js";
