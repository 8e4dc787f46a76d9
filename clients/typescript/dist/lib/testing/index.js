// A game's rules under any test runner, with no server.
export { start } from "./game.js";
export { Refusal, RulesFault } from "./host.js";
