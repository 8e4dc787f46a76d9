export { start, type GameEvent, type StartOptions, type TestGame } from "./game.js";
export { Refusal, RulesFault, type Line } from "./host.js";
export type { Outcome } from "./outcome.js";
