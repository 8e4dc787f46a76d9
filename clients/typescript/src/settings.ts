// A game's name and plain options, as the API's messages.

import { fromJson, type JsonObject, type MessageInitShape } from "@bufbuild/protobuf";
import { BotLevel, type SeatRequestSchema, type Settings, SettingsSchema } from "./messages.js";
import type { Level } from "./rules.js";

export interface GameOptions {
  /** A custom game's options, or a built-in game's rules as JSON, such as `{ boardSize: 8 }`. */
  options?: JsonObject;
  /** In seconds. */
  clock?: {
    initial?: number;
    increment?: number;
    perMove?: number;
    onTimeout?: "forfeit" | "auto-move";
  };
  visibility?: "unlisted" | "public" | "private";
  rated?: boolean;
  firstSeat?: number;
  labels?: Record<string, string>;
  /** An open seat needs the game's `joinCode`, so its id only lets people watch. */
  joinByCode?: boolean;
}

/** This player, anyone, a bot of that level, or the invited player with that id. */
export type SeatChoice = "me" | "open" | Level | { invite: string };

const constant = (word: string): string => word.toUpperCase().replace("-", "_");
const duration = (seconds?: number) =>
  seconds === undefined ? undefined : `${Number(seconds).toFixed(3)}s`;

function rules(game: string | { ladder: string }, options: JsonObject = {}): JsonObject {
  if (typeof game === "object") {
    if (!game.ladder) throw new TypeError("a game is a name, or { ladder: name }");
    if (Object.keys(options).length > 0) throw new TypeError("a ladder has its own options");
    return { ladder: game.ladder };
  }
  if (game === "battleship") return { battleship: options };
  if (game === "salvo") return { battleship: { variant: "VARIANT_SALVO", ...options } };
  if (game === "blue-lagoon") return { blueLagoon: options };
  return { custom: { name: game, ...(Object.keys(options).length > 0 && { options }) } };
}

/** Also for calls such as `createTournament`. An unknown option is an error. */
export function settings(game: string | { ladder: string }, chosen: GameOptions = {}): Settings {
  const { options, clock, visibility, ...rest } = chosen;
  const json = {
    ...rest,
    ...rules(game, options),
    visibility: visibility && `VISIBILITY_${constant(visibility)}`,
    clock: clock && {
      ...clock,
      initial: duration(clock.initial),
      increment: duration(clock.increment),
      perMove: duration(clock.perMove),
      onTimeout: clock.onTimeout && `ON_TIMEOUT_${constant(clock.onTimeout)}`,
    },
  };
  // The round trip drops what is undefined.
  return fromJson(SettingsSchema, JSON.parse(JSON.stringify(json)) as JsonObject);
}

export function botLevel(name: unknown): BotLevel | undefined {
  const level = typeof name === "string" && BotLevel[constant(name) as keyof typeof BotLevel];
  return typeof level === "number" && level ? level : undefined;
}

export function seatRequest(seat: SeatChoice): MessageInitShape<typeof SeatRequestSchema> {
  if (seat === "open") return {};
  if (seat === "me") return { occupant: { case: "caller", value: true } };
  if (typeof seat === "object" && seat.invite) {
    return { occupant: { case: "invitedPlayerId", value: seat.invite } };
  }
  const level = botLevel(seat);
  if (level) return { occupant: { case: "bot", value: level } };
  const choices = '"me", "open", "random", "casual", "strong", "expert" or { invite: playerId }';
  throw new TypeError(`a seat is ${choices}, and not ${JSON.stringify(seat)}`);
}
