// Runs a boardgame.io game, and its boards, on tidelog. docs/boardgame-io.md says what differs.
export { fromBoardgameIO } from "./rules/index.js";
export { TidelogTransport } from "./transport/index.js";
