export * from "./messages.js";
export type { Game as GameRules, Level, Option, Phase, Random, Say, Start } from "./rules.js";
